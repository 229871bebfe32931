// Characters that span several tokens get the margins and verdicts that others get.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { expect } from 'chai';
import stringWidth from 'string-width';

import { runOn, scenario } from '../helpers/lockstep.js';
import { forward, startLlama, startStandIn } from '../helpers/running-servers.js';
import { chat, onRequests } from './requests.js';

const WIDE = { model: 'multi-byte', flags: ['-np', '1', '--no-cache-prompt'] };
const FIRST_BYTE_TOKEN = 3;
const real = await startLlama(WIDE);
after(real.stop);

const post = async (path, body) => JSON.parse((await forward(real.url, { path, text: JSON.stringify(body) })).body);

/** By plain calls: a greedy request whose closest call is the first byte of a character, with that token and its lead. */
async function findCase() {
  for (let day = 0; day < 2000; day++) {
    const body = { prompt: `On day ${day}`, temperature: 0, n_predict: 8 };
    const {
      tokens,
      completion_probabilities: entries,
      content,
    } = await post('/completion', { ...body, n_probs: 2, return_tokens: true });
    const place = tokens.findIndex((id, at) => id !== entries[at]?.id);
    if (entries.length !== tokens.length - 1 || content.includes('\ufffd') || place > 5) continue;
    const prompt = (await post('/tokenize', { content: body.prompt, add_special: true })).tokens;
    const leads = [];
    for (const at of tokens.keys()) {
      // A reply lists nothing for a part of a character, so another token is forced.
      const next = { prompt: [...prompt, ...tokens.slice(0, at)], n_predict: 1, n_probs: 2, grammar: 'root ::= "a"' };
      const [best, rival] = (await post('/completion', next)).completion_probabilities[0].top_logprobs;
      leads.push(best.logprob - rival.logprob);
    }
    if (leads[place] === Math.min(...leads) && leads[place] > 0.05)
      return { body, token: tokens[place], lead: leads[place] };
  }
  return expect.fail('No prompt gave such a text.');
}
const { body, token, lead } = await findCase();

test('the closest call is found at a token that no reply lists', async () => {
  expect(token - FIRST_BYTE_TOKEN).to.be.within(0xc2, 0xf4);
  const { report, all } = await onRequests('check', [body], WIDE);
  expect(report.requests[0].verdict, all).to.equal('stable');
  expect(report.requests[0].closestCall.margin).to.be.closeTo(lead, 1e-3);
});

for (const [share, outcome] of [
  [0.5, 'failed'],
  [2, 'passed'],
]) {
  test(`a feature whose texts part inside a character has ${outcome}, if drift spans ${share} of that lead`, async (context) => {
    const front = await startStandIn((call) => {
      const parts = call.body?.prompt === body.prompt && call.body.user === 'second';
      const text = parts ? JSON.stringify({ ...call.body, logit_bias: [[token, false]] }) : call.text;
      return forward(real.url, { ...call, text });
    });
    context.after(front.stop);
    const steps = ['first', 'second'].map(
      (user) => `* a request to "/v1/completions" with ${JSON.stringify({ ...body, user })}`,
    );
    const feature = scenario(
      ...steps,
      'When the requests are sent one after another',
      'Then all answers are equal, drift aside',
    );
    const { scenarios, all } = await runOn(front.url, feature, ['--tolerance', String(share * lead)]);
    expect(scenarios[0].status, all).to.equal(outcome);
  });
}

test('a table lines up whatever its ids, and they stay readable in file names', async () => {
  const ids = ['plain', '首都の質問', '🙂 smile'];
  const requests = ids.map((id) => ({ custom_id: id, body: chat(id, { max_tokens: 2 }) }));
  const { stdout, report, out } = await onRequests('check', requests);
  const starts = stdout.match(/^✗ .* (?=unseeded +\S+ +\S+ )/gm).map((start) => stringWidth(start));
  expect(starts).to.deep.equal(Array(3).fill(starts[0]));
  const bundles = report.requests.map(({ bundle }) => bundle);
  expect(bundles.map((path) => /bundles\/(.*)-\w+\.json/.exec(path)[1])).to.deep.equal([
    'plain',
    '首都の質問',
    '🙂-smile',
  ]);
  for (const path of bundles) expect(existsSync(join(out, path))).to.equal(true);
});
