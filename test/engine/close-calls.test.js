import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { parseReply } from '#support/backends/llama/replies.js';

import { expectOutcome, playOne } from '../helpers/in-process.js';
import { LONG, runFeature, scenario, scratch } from '../helpers/lockstep.js';
import { wrapper } from '../helpers/wrappers.js';

const speculating = (model, fields) =>
  scenario(
    `Given the generated model "${model}"`,
    'And the model drafts up to 8 tokens for itself',
    'And the prompt cache is on',
    `And a prompt "hello" with ${JSON.stringify({ n_predict: 60, ...fields })}`,
    'When the request is sent',
    'Then each answer is the same as without speculation, drift aside',
  );
/** Wrong only where it speculates in a batch, so that no probability shows it and -ub 1 gives equal texts. */
const wrongWithDrafts = (flags) =>
  wrapper(`case " $* " in *" -ub 1 "*) ;; *" -md "*) exec "$real" "$@" ${flags} ;; esac\nexec "$real" "$@"`);
const penalised = await wrongWithDrafts('--presence-penalty 5');

const SAMPLERS = {
  greedy: { temperature: 0 },
  'greedy with a penalty and a grammar': { temperature: 0, repeat_penalty: 1.1, grammar: 'root ::= [a-z ]+' },
  sampled: { temperature: 0.8 },
};

for (const [name, fields] of Object.entries(SAMPLERS)) {
  test(`${name}: a token far from the reference's is a finding, with its margin`, async () => {
    const { finding, status } = await playOne(speculating('default', fields), { server: penalised });
    expect(finding?.cause ?? status).to.equal('other-token');
    expect(finding.details.join(' ')).to.contain('rounding cannot have picked').and.not.contain('-ub 1');
    expect(finding.difference.margin).to.be.above(0);
  });

  test(`${name}: tokens that a quantised model's drift tips are close calls`, LONG, async () => {
    const results = [];
    for (const prompt of ['Once upon a time', 'The tide came in', 'List three things']) {
      const wave = ['And 3 slots', `And every request has ${JSON.stringify(fields)}`, `And 3 prompts "${prompt}"`];
      const steps = ['Given the generated model "Q4_0"', ...wave, 'When the requests start together'];
      results.push(await playOne(scenario(...steps, 'Then each answer is the same as alone, drift aside')));
    }
    for (const result of results) expectOutcome(result, 'passed');
    expect(results.flatMap(({ caveats = [] }) => caveats)).to.include(
      'Float rounding changed the text, where two tokens were nearly tied.',
    );
  });
}

test('a far token is a finding on a quantised model too', LONG, async () => {
  expectOutcome(await playOne(speculating('Q4_0', SAMPLERS.greedy), { server: penalised }), 'state');
});

test('a changed token that cannot be measured is no pass', async () => {
  const result = await playOne(speculating('default', { temperature: 0.8, typical_p: 0.9 }), { server: penalised });
  expectOutcome(result, 'inconclusive');
  expect(result.reason).to.contain('could not be measured');
});

test('a control run that is wrong itself is a finding, and widens no tolerance', async () => {
  const server = await wrapper(
    'case " $* " in *" -ub 1 "*) exec "$real" "$@" --rope-freq-base 2 ;; esac\nexec "$real" "$@"',
  );
  const prompt = (text, scale) => `And a prompt "${text}" with {"lora": [{"id": 0, "scale": ${scale}}]}`;
  const feature = scenario(
    'Given the adapter A is loaded',
    'And the prompt cache is on',
    'And 8 max tokens to predict',
    prompt('Write a story about AI.', 1),
    prompt('The tide came in at noon', 0),
    prompt('Write a story about AI.', 0),
    'When the requests are sent one after another',
    'Then each answer is the same as alone, drift aside',
  );
  const { finding, further } = await playOne(feature, { server });
  expect([finding, ...further].map(({ cause }) => cause)).to.deep.equal(['leak', 'beyond-precision']);
  expect(finding.difference.tolerance).to.be.at.most(0.1);
});

test('the console shows a text that drift changed, in a pass and in known drift', LONG, async () => {
  const steps = [
    'Given the generated model "Q4_0"',
    'And 3 slots',
    'And 200 max tokens to predict',
    'And 3 prompts "Once upon a time"',
  ];
  const sent = [...steps, 'When the requests start together'];
  const passing = await runFeature(scenario(...sent, 'Then each answer is the same as alone, drift aside'));
  expect(passing.stdout).to.include('In 1 passing scenario: Float rounding changed the text');
  const known = {
    'known.json': JSON.stringify({ format: 1, known: [{ scenario: '*', kind: 'drift', reason: 'Sums.' }] }),
  };
  const excused = await runFeature(scenario(...sent, 'Then each answer is the same as alone, by text'), {
    args: ['--verbose', '--known', join(scratch(known), 'known.json')],
  });
  expect(excused.stdout)
    .to.contain('known drift, which changed the text')
    .and.contain('Float rounding, which the known list allows, changed the text in 1');
});

test('a chat stream that lacks its speculated entries is not compared out of step', async () => {
  const body = { messages: [{ role: 'user', content: 'Tell me a story' }], stream: true, n_predict: 24 };
  const { history } = await playOne(
    scenario(
      'Given the generated model "draft" drafts up to 4 tokens',
      'And 0 temperature',
      `And a request to "/v1/chat/completions" with ${JSON.stringify(body)}`,
      'When the request is sent',
      'Then drafts were accepted',
    ),
  );
  const [{ path: route, reply }] = history.exchanges;
  const [{ steps, text }] = parseReply({ route, body }, reply).answers;
  expect(
    steps
      .map((step) => step.text)
      .join('')
      .trim(),
  ).to.equal(text.trim());
});
