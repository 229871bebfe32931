// Files of requests, and the commands that take them.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { lockstep, readJson, scratch, serverPath } from '../helpers/lockstep.js';
import { modelPath } from '../helpers/models.js';

export const linesOf = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');

export const chat = (content, fields) => ({ messages: [{ role: 'user', content }], max_tokens: 12, ...fields });

/** Seeded prompts of unequal length, which share their start. */
export function prompts(amount, fields = {}) {
  return Array.from({ length: amount }, (_, index) => ({
    prompt: `The tide came in at noon, ${'and went out again '.repeat(index % 5)}on day ${index}`,
    n_predict: 12,
    seed: index + 1,
    ...fields,
  }));
}

/** On a quantised model in a unified cache, company changes most long texts. */
export const DRIFTING = { model: 'Q4_0', flags: ['-np', '4', '-kvu'] };

/** Runs `check` or `tune` on these requests. `report` is its check.json or tune.json. */
export async function onRequests(command, requests, options = {}) {
  const {
    server,
    model = 'small',
    flags = ['-np', '2'],
    url,
    args = [],
    env,
    cwd = scratch({ 'my.jsonl': linesOf(requests) }),
  } = options;
  const launch = async () => [
    '--server',
    server ?? (await serverPath()),
    '--model',
    await modelPath(model),
    '--',
    '-t',
    '1',
    '-c',
    '2048',
    ...flags,
  ];
  const where = url ? ['--url', url, '--rate', '1000'] : await launch();
  const result = await lockstep([command, 'my.jsonl', '--rounds', '2', ...args, ...where], { cwd, env });
  const path = join(result.out, `${command}.json`);
  return { ...result, report: existsSync(path) ? readJson(path) : undefined };
}

export const verdictsOf = ({ report }) => report.requests.map(({ verdict }) => verdict);

export const pinsIn = (folder, name = 'answers.jsonl') =>
  readFileSync(join(folder, name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** The texts that each request gives in plain calls: alone, and at each place in one call with the others' prompts. */
export async function plainTexts(url, requests) {
  const prompts = requests.map(({ prompt }) => prompt);
  const orders = prompts.map((_, first) => [...prompts.slice(first), ...prompts.slice(0, first)]);
  const texts = requests.map(() => new Set());
  for (const [place, body] of requests.entries()) {
    for (const prompt of [[body.prompt], ...orders]) {
      const init = { method: 'POST', headers: { connection: 'close' }, body: JSON.stringify({ ...body, prompt }) };
      const answers = [await (await fetch(`${url}/completion`, init)).json()].flat();
      texts[place].add(answers[prompt.indexOf(body.prompt)].content);
    }
  }
  return texts;
}
