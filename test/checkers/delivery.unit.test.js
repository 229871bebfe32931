import { test } from 'node:test';

import { expect } from 'chai';

import { checkRequirement } from '#support/checkers/preparation.js';

import { answerOf, drive, embedding, exchange, expectVerdict, launchOf, refusedWith, verdictOn } from './made-up.js';

const WHOLE = { type: 'whole' };
const [sound] = exchange().answers;
const having = (answer) => exchange({}, { answer });
const short = answerOf(sound.steps.slice(1));
const echoing = (fields, echo) => exchange(fields, { answer: { echo: { settings: [], ...echo } } });

for (const [name, outcome, ...wave] of [
  ['a sound reply', 'passed', exchange()],
  ['a broken connection', 'delivery/cut', exchange({}, { reply: { status: 200, body: '', cut: 'connection' } })],
  ['an endless reply', 'delivery/oversized', exchange({}, { reply: { status: 200, body: '', cut: 'size' } })],
  ['an unreadable reply', 'delivery/malformed', exchange({}, { malformed: 'is not JSON' })],
  ['a missing choice', 'delivery/answer-count', exchange({ n: 2 })],
  ['a repeated index', 'delivery/indexes', exchange({ n: 2 }, { answers: [sound, sound] })],
  ['NaN', 'delivery/not-a-number', having({ steps: sound.steps.with(3, { ...sound.steps[3], logprob: NaN }) })],
  ['no output', 'delivery/empty', having(answerOf([]))],
  [
    'no output, and no count of its own, at the end token',
    'passed',
    having(answerOf([], { generated: undefined, finish: 'stop' })),
  ],
  [
    'no output, no count and no ending',
    'delivery/empty',
    having(answerOf([], { generated: undefined, finish: undefined })),
  ],
  ['no output and a count of 0, at the end token', 'delivery/empty', having(answerOf([], { finish: 'stop' }))],
  ['a missing id', 'delivery/token-count', having({ tokens: sound.tokens.slice(1) })],
  ['text that its tokens do not spell', 'delivery/text-mismatch', having({ text: sound.text.slice(0, -1) })],
  ['an end before the limit', 'delivery/short', having(short)],
  ['an early end at a full context', 'passed', having({ ...short, truncated: true })],
  ['an early end at the end token', 'passed', having({ ...short, finish: 'end' })],
  ['an early end under -n', 'passed', exchange({}, { answer: short, launch: launchOf({ args: ['-n', '23'] }) })],
  ['an all-zero vector', 'delivery/empty', embedding([0, 0])],
  ['NaN in a vector', 'delivery/not-a-number', embedding([1, NaN])],
  [
    "another's prompt",
    'delivery/misrouted',
    echoing({ prompt: 'One' }, { prompt: '<s> Two' }),
    exchange({ prompt: 'Two' }),
  ],
  ["each other's seed", 'delivery/misrouted', echoing({ seed: 1 }, { seed: 2 }), echoing({ seed: 2 }, { seed: 1 })],
  ['a build that echoes no real seed', 'passed', ...[1, 2].map((seed) => echoing({ seed }, { seed: 2 ** 32 - 1 }))],
  ['an internal error', 'delivery/refused', refusedWith(500, 'Oops')],
  ['a refused neighbour', 'passed', exchange(), refusedWith(500, 'Oops', { request: { role: 'neighbour' } })],
  ['silence', 'hang', exchange({}, { answers: [], reply: { body: '', cut: 'timeout' } })],
  [
    "a neighbour's silence",
    'hang',
    exchange(),
    exchange({}, { request: { role: 'neighbour' }, reply: { body: '', cut: 'timeout' } }),
  ],
]) {
  test([name, outcome].map(String).join(': '), () => expectVerdict(verdictOn(WHOLE, wave), outcome));
}

test('a request that no server takes is inconclusive, unless the scenario says that its reply is whole', () => {
  const refused = refusedWith(400, 'The prompt is empty.');
  expectVerdict(verdictOn({ type: 'different' }, [refused], { meet: () => [refused] }), 'inconclusive');
  expectVerdict(verdictOn(WHOLE, [refused], { meet: () => [refused] }), 'delivery/refused');
  expectVerdict(verdictOn({ type: 'different' }, [refused]), 'delivery/refused');
});

test('a route or a feature is missing only if a fresh server lacks it too', () => {
  for (const refused of [
    refusedWith(404, 'Not Found'),
    refusedWith(500, 'Only one completion choice is allowed'),
    refusedWith(500, 'Assistant response prefill is incompatible with enable_thinking.'),
  ]) {
    expectVerdict(verdictOn(WHOLE, [refused], { meet: () => [refused] }), 'unsupported');
    expectVerdict(verdictOn(WHOLE, [refused]), 'delivery/refused');
  }
});

test('a crash names its assertion, by a cause that line numbers and paths do not change', () => {
  const [first, second] = ['/a/server.cpp:10', '/b/server.cpp:99'].map((place) => {
    const launch = launchOf({ death: 'SIGABRT', log: `loading\n${place}: GGML_ASSERT(task) failed\n` });
    return verdictOn(WHOLE, [exchange({}, { launch, reply: { body: '', cut: 'connection' } })]).finding;
  });
  expect(first).to.include({ kind: 'crash', cause: second.cause });
  expect(first.summary).to.contain('SIGABRT').and.contain('GGML_ASSERT(task)');
  expect(first.log).to.include('loading');
});

test('a reply that is cut while a feature is asked after is a finding', () => {
  const cut = exchange({}, { reply: { status: 200, body: '', cut: 'connection' } });
  const [verdict] = drive(checkRequirement({ request: cut.request }, cut.server), () => [cut]);
  expectVerdict(verdict, 'delivery/cut');
});
