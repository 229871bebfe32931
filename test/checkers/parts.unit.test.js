import { test } from 'node:test';

import { expect } from 'chai';

import { hasSameOutput } from '#support/runs/compare.js';
import { joined } from '#support/core/parts.js';
import { accountHashOf, outputHashOf } from '#support/checkers/output-hash.js';

import { exchange, expectVerdict, verdictOn } from './made-up.js';

const call = (name, city, id = 'a') => ({ id, name, arguments: JSON.stringify({ city, days: 1 }) });
const [PARIS, ROME] = [call('weather', 'Paris'), call('delete', 'Rome', 'b')];
const SAID = { thought: 'Hm.', content: 'Wait.', calls: [PARIS, ROME], ending: 'calls' };

/** A reply on a route that gives no probabilities. */
function chat(changes = {}, { answer, body, route = '/v1/messages' } = {}) {
  const parts = { ...SAID, ...changes };
  const finish = parts.ending === 'limit' ? 'limit' : 'stop';
  const request = { route, body: { messages: [{ role: 'user', content: 'Hi' }], temperature: 0, ...body } };
  const given = { index: 0, text: joined(parts), steps: [], parts, finish, generated: 9, promptTokens: 30, ...answer };
  return exchange({}, { request, answers: [given] });
}

/** With no probabilities, nothing tells another call from a close one. */
const UNLIKE = {
  'a thought that became content': [{ thought: '', content: 'Hm.Wait.' }, 'delivery/other-thought', 'thought'],
  'content that lost its end': [{ content: 'Wait' }, 'delivery/other-content', 'content'],
  'a lost call': [{ calls: [PARIS] }, 'delivery/other-calls', 'calls'],
  'another tool': [{ calls: [{ ...PARIS, name: 'delete' }, ROME] }, 'drift', 'calls'],
  'other arguments': [{ calls: [call('weather', 'Rome'), ROME] }, 'drift', 'calls'],
  'another order of calls': [{ calls: [ROME, PARIS] }, 'drift', 'calls'],
  'another ending': [{ ending: 'stop' }, 'delivery/finish'],
  'another count of tokens': [{}, 'delivery/token-count', undefined, { generated: 8 }],
  'another length of prompt': [{}, 'setting/other-prompt', undefined, { promptTokens: 31 }],
};

for (const [name, [changes, outcome, part, answer]] of Object.entries(UNLIKE)) {
  const replies = [chat(), chat(changes, { answer })];
  test(`${name} makes two replies unequal`, () => {
    const verdict = verdictOn({ type: 'equal', by: 'text' }, replies, { meet: () => [] });
    expectVerdict(verdict, outcome);
    expect(verdict.finding.difference?.part).to.equal(part);
    const aside = verdictOn({ type: 'equal', by: 'close' }, replies, { meet: () => [] });
    expectVerdict(aside, outcome === 'drift' ? 'inconclusive' : outcome);
  });

  test(`${name} changes a run's hashes`, () => {
    const [a, b] = replies.map((one) => ({ outputHash: outputHashOf([one]), accountHash: accountHashOf([one]) }));
    expect([hasSameOutput(a, a), hasSameOutput(a, b)]).to.deep.equal([true, false]);
  });
}

test('ids, spacing and the order of keys are no difference', () => {
  const respelt = { id: 'z', name: 'weather', arguments: '{ "days": 1, "city": "P\\u0061ris" }' };
  expectVerdict(verdictOn({ type: 'equal', by: 'close' }, [chat(), chat({ calls: [respelt, ROME] })]), 'passed');
  expect(outputHashOf([chat({ calls: [{ ...PARIS, id: 'z' }, ROME] })])).to.equal(outputHashOf([chat()]));
});

test('replies that differ only in their calls are different', () => {
  const seeded = (seed, calls) => chat({ calls }, { body: { seed, temperature: 1 } });
  expectVerdict(verdictOn({ type: 'different' }, [seeded(1, [PARIS]), seeded(2, [ROME])]), 'passed');
});

test('a result that was stored with no hash of its accounts is compared by its output', () => {
  expect(hasSameOutput({ outputHash: 'a' }, { outputHash: 'a', accountHash: 'b' })).to.equal(true);
});

test('answers are compared within each token limit, and not across them', () => {
  const cut = (max_tokens, thought) =>
    chat(
      { thought, content: '', calls: [], ending: 'limit' },
      { body: { max_tokens }, answer: { generated: max_tokens } },
    );
  const judged = (...replies) => verdictOn({ type: 'equal', by: 'close', among: 'limit' }, replies, { meet: () => [] });
  expectVerdict(judged(cut(2, 'H'), cut(2, 'H'), cut(3, 'Hm'), cut(3, 'Hm')), 'passed');
  expectVerdict(judged(cut(2, 'H'), cut(2, 'H'), cut(3, 'Hm'), cut(3, 'H')), 'delivery');
  expectVerdict(judged(cut(2, 'H'), cut(3, 'Hm')), 'inconclusive');
});

const due = (...calls) => ({
  type: 'calls',
  calls: calls.map(({ name, arguments: given }) => ({ name, arguments: JSON.parse(given) })),
});
const FORBIDDEN = { body: { tools: [{}], tool_choice: 'none' } };

for (const [name, check, reply, outcome] of [
  ['the calls', due(PARIS, ROME), chat(), 'passed'],
  ['calls in another order', due(ROME, PARIS), chat(), 'delivery/other-calls'],
  ['other arguments', due(call('weather', 'Oslo'), ROME), chat(), 'delivery/other-calls'],
  [
    'arguments that were lost',
    due(PARIS),
    chat({ calls: [{ ...PARIS, arguments: '{}', asObject: true }] }),
    'delivery',
  ],
  ['no call', due(), chat({ calls: [] }), 'passed'],
  ['a forbidden call', due(), chat({}, FORBIDDEN), 'setting/no-effect'],
  ['no call, outside chat', due(), exchange(), 'inconclusive'],
  ['the ending', { type: 'ending', is: 'calls' }, chat(), 'passed'],
  ['another ending', { type: 'ending', is: 'limit' }, chat(), 'delivery/finish'],
  [
    'no ending',
    { type: 'ending', is: 'stop' },
    chat({ ending: undefined }, { answer: { finish: undefined } }),
    'inconclusive',
  ],
  ['the thought', { type: 'text', part: 'thought', holds: 'is', text: 'Hm.' }, chat(), 'passed'],
  ['a misfiled thought', { type: 'text', part: 'content', holds: 'contains', text: 'Hm.' }, chat(), 'delivery'],
  ['a thought too long', { type: 'text', part: 'thought', holds: 'lacks', text: 'Hm' }, chat(), 'setting'],
  ['a thought, outside chat', { type: 'text', part: 'thought', holds: 'is', text: '' }, exchange(), 'inconclusive'],
  ["the prompt's length", { type: 'length', of: 'prompt', tokens: 30 }, chat(), 'passed'],
  ['another length', { type: 'length', of: 'prompt', tokens: 9 }, chat(), 'setting/length'],
  ['a thought as evidence', { type: 'evidence', of: 'thought' }, chat(), 'passed'],
  ['no thought as evidence', { type: 'evidence', of: 'thought' }, chat({ thought: '' }), 'inconclusive'],
  ['a call as evidence', { type: 'evidence', of: 'tool call' }, chat(), 'passed'],
  ['no call as evidence', { type: 'evidence', of: 'tool call' }, chat({ calls: [] }), 'inconclusive'],
]) {
  test(`expecting ${JSON.stringify(name)}`, () => expectVerdict(verdictOn(check, [reply]), outcome));
}
