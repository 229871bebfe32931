// A small piece of work for each command that starts servers. With no fault, each exits 0.
import { join } from 'node:path';

import { SMALL } from '../helpers/features.js';
import { readJson, runFeature, scenario, scratch } from '../helpers/lockstep.js';
import { modelPath } from '../helpers/models.js';
import { linesOf, prompts } from '../own-requests/requests.js';
import { proxiedServer } from '../helpers/switchboard.js';

const LONE = [SMALL, 'And 4 max tokens to predict', 'And a prompt "Once upon a time"', 'When the request is sent'];
const SAME = 'Then each answer is the same as alone, bit for bit';
/** Its second wave needs the gate, so the plan starts again. */
const IN_COMPANY = [
  'Given 2 slots',
  ...LONE,
  SAME,
  'Given a prompt "The tide came in"',
  'And a prompt "A list of things to pack"',
  'When the requests start together',
  'Then each answer is the same as alone, drift aside',
];
/** With these, `tune` has one other setting to try. */
const TUNED = '-np 1 -kvu -fa off -ub 1 --no-repack --no-cache-prompt -ctk f32 -ctv f32'.split(' ');

const [server, other, greedy] = await Promise.all([
  proxiedServer('head'),
  proxiedServer('base'),
  proxiedServer('greedy', '--top-k 1'),
]);
const featureOf = (steps) => join(scratch({ 'my.feature': scenario(...steps) }), 'my.feature');
async function ownRequests(...flags) {
  const file = join(scratch({ 'my.jsonl': linesOf(prompts(1, { n_predict: 4 })) }), 'my.jsonl');
  const model = await modelPath('small');
  return [file, '--rounds', '2', '--server', server, '--model', model, '--', '-t', '1', '-c', '512', ...flags];
}

async function recorded(steps, ...flags) {
  const { out, scenarios } = await runFeature(scenario(...steps), { args: ['--keep-all', '--', ...flags] });
  return { bundle: join(out, scenarios[0].bundle), text: scenarios[0].traces[0].text };
}

/** A finding that a server has only if it was started with `--top-k 1`. */
async function bundleOfGreed() {
  const steps = [...LONE, `Then every text is "${(await recorded([...LONE, SAME])).text}"`];
  const { bundle } = await recorded(steps, '--top-k', '1');
  const record = readJson(bundle);
  const files = { 'greed.json': JSON.stringify({ ...record, plan: { ...record.plan, flags: [] } }) };
  return join(scratch(files), 'greed.json');
}

/** The arguments of each. */
export const COMMANDS = {
  run: () => [featureOf(IN_COMPANY), '--server', server],
  compare: () => [featureOf([...LONE, SAME]), '--base', other, '--head', server],
  check: () => ownRequests('-np', '2'),
  tune: () => ownRequests(...TUNED),
  hunt: () => ['--seed', '4', '--plans', '1', '--jobs', '1', '--server', server],
  replay: async () => [(await recorded([...LONE, SAME])).bundle, '--server', server],
  explain: async () => [await bundleOfGreed(), '--server', greedy],
  bisect: async () => [await bundleOfGreed(), '--builds', [other, server, greedy].join()],
};
