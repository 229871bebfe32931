import { test } from 'node:test';

import { exchange, expectVerdict, launchOf, refusedWith, verdictOn } from './made-up.js';

const EQUAL = { type: 'equal', by: 'text' };
const having = (answer) => exchange({}, { answer });
const neighbour = { request: { role: 'neighbour' } };

for (const { of, witness } of [
  { of: 'cache hit', witness: having({ cachedTokens: 3 }) },
  { of: 'accepted drafts', witness: having({ acceptedDrafts: 1 }) },
  { of: 'drafts', witness: having({ drafts: 1 }) },
  { of: 'context shift', witness: having({ promptTokens: 2040 }) },
  {
    of: 'full context',
    witness: exchange({ n_predict: 40 }, { served: { n_predict: 24 }, answer: { truncated: true } }),
  },
  { of: 'end token', witness: having({ finish: 'end' }) },
  { of: 'stop word', witness: having({ finish: 'word' }) },
  { of: 'multi-byte text', witness: having({ text: '€' }) },
  { of: 'refused neighbour', witness: refusedWith(400, 'No.', neighbour) },
  { of: 'heard neighbour', witness: exchange({}, neighbour) },
  { of: 'drafting neighbour', witness: exchange({}, { ...neighbour, answer: { drafts: 1 } }) },
  {
    of: 'cancelled neighbour',
    witness: exchange({}, { ...neighbour, reply: { status: 200, body: '', cut: 'cancelled' } }),
  },
]) {
  test(`${of}: inconclusive until some exchange shows it`, () => {
    const plain = having({ cachedTokens: 1 });
    expectVerdict(verdictOn({ type: 'evidence', of }, [plain]), 'inconclusive');
    expectVerdict(verdictOn({ type: 'evidence', of }, [plain, witness]), 'passed');
  });
}

/** Requests that one server answered in turn. */
function inTurn(...requests) {
  const arranged = { launch: launchOf(), wave: { start: 'serial' } };
  return requests.map(([answer, fields], earlier) => exchange(fields, { ...arranged, earlier, answer }));
}

test('one request that drafted does not speak for another that had room to', () => {
  const judged = (each, fields) =>
    verdictOn({ type: 'evidence', of: 'drafts', each }, inTurn([{ drafts: 4 }], [{}, fields]));
  expectVerdict(judged(true), 'inconclusive');
  expectVerdict(judged(true, { n_predict: 2 }), 'passed');
  expectVerdict(judged(false), 'passed');
});

test('each request that starts like an earlier one must hit the cache, or miss it', () => {
  const judged = (of, second, third, fields) =>
    verdictOn(
      { type: 'evidence', of, each: true },
      inTurn([{ cachedTokens: 0 }], [{ cachedTokens: second }], [{ cachedTokens: third }, fields]),
    );
  expectVerdict(judged('cache hit', 3, 3), 'passed');
  expectVerdict(judged('cache hit', 3, 0), 'inconclusive');
  expectVerdict(judged('cache hit', 3, 0, { prompt: 'Another' }), 'passed');
  expectVerdict(judged('cache hit', 3, 0, { cache_prompt: false }), 'passed');
  expectVerdict(judged('cache miss', 0, 0), 'passed');
  expectVerdict(judged('cache miss', 0, 3), 'inconclusive');
});

test('where nothing was kept, a fresh server must show that the cache is on', () => {
  const judged = (cachedTokens) =>
    verdictOn({ type: 'evidence', of: 'working cache' }, [having({ cachedTokens: 0 })], {
      meet: () => [having({ cachedTokens })],
    });
  expectVerdict(judged(8), 'passed');
  expectVerdict(judged(0), 'inconclusive');
});

test('a client that left cancelled nothing if the server went on to the limit', () => {
  const left = { request: { role: 'neighbour', cancelAfter: 2 }, reply: { status: 200, body: '', cut: 'cancelled' } };
  const judged = (decodes) =>
    verdictOn({ type: 'evidence', of: 'cancelled neighbour', each: true }, [
      exchange(),
      exchange({}, { ...left, wave: { start: 'serial', decodes } }),
    ]);
  expectVerdict(judged(23), 'passed');
  expectVerdict(judged(24), 'inconclusive');
});

test('a slot counts as used only after an earlier request on that launch, and if the server says what it kept', () => {
  const launch = launchOf({ slots: 2 });
  const judged = (answer, second = launch) =>
    verdictOn({ type: 'evidence', of: 'used slot' }, [
      exchange({}, { launch, answer: { slot: 0 } }),
      exchange({}, { launch: second, answer }),
    ]);
  expectVerdict(judged({ slot: 0, cachedTokens: 0 }), 'passed');
  expectVerdict(judged({ slot: 1, cachedTokens: 0 }), 'inconclusive');
  expectVerdict(judged({ slot: 0 }), 'inconclusive');
  expectVerdict(judged({ slot: 0, cachedTokens: 0 }, { ...launch }), 'inconclusive');
});

test('a server that does not report its cache is unsupported', () => {
  expectVerdict(verdictOn({ type: 'evidence', of: 'cache hit' }, [exchange()]), 'unsupported');
});

test('equal answers prove nothing on another number of slots than was asked', () => {
  const launch = launchOf({ slots: 4, slotsAsked: 1 });
  expectVerdict(verdictOn(EQUAL, [exchange({}, { launch }), exchange({}, { launch })]), 'inconclusive');
});

test('overlap is asked only of requests sent at once to several slots', () => {
  const judged = (slots, wave, second) => {
    const arranged = { launch: launchOf({ slots }), wave };
    return verdictOn(EQUAL, [exchange({}, arranged), exchange({}, { ...arranged, ...second })]);
  };
  expectVerdict(judged(2, { start: 'gate' }), 'inconclusive');
  expectVerdict(judged(2, { start: 'race' }), 'inconclusive');
  expectVerdict(judged(2, { start: 'gate', overlap: 'They shared decodes.' }), 'passed');
  expectVerdict(judged(1, { start: 'gate' }), 'passed');
  expectVerdict(judged(2, { start: 'serial' }), 'passed');
  expectVerdict(judged(2, { start: 'gate' }, { served: { seed: 1 } }), 'sampler');
});
