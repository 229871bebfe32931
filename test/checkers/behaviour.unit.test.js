import { test } from 'node:test';

import { expect } from 'chai';

import { LAUNCHED } from '#support/backends/llama/launcher.js';
import { parseReply } from '#support/backends/llama/replies.js';
import { sortBehaviour } from '#support/checkers/behaviour/behaviour.js';
import { isMended } from '#support/checkers/behaviour/mending.js';
import { differsByChance, driftBetween } from '#support/checkers/behaviour/twins.js';
import { tracesOf } from '#support/checkers/traces.js';
import { generated } from '#support/model/catalogue.js';

const candidate = (id, logprob) => ({ id, token: `t${id}`, logprob });

/** A native reply, in which token 1 is always the likeliest and token 2 trails it by `lead`. */
function replyOf({ tokens = [1, 1, 1], moved = 0, lead = 1, cached = 10, accepted, blind, third = -9, ...fields }) {
  const top = [candidate(1, -1 - moved), candidate(2, -1 - lead - moved), candidate(3, third)];
  const entries = tokens.map((id) => ({ ...(top[id - 1] ?? candidate(id, -12)), top_logprobs: top }));
  return {
    content: tokens.map((id) => `t${id}`).join(''),
    tokens,
    tokens_predicted: tokens.length,
    stop_type: 'limit',
    timings: { cache_n: cached, prompt_n: 30 - cached, prompt_ms: Math.random(), draft_n_accepted: accepted },
    completion_probabilities: blind ? undefined : entries,
    ...fields,
  };
}

function traced(replies, { model = 'small', body = {} } = {}) {
  const observed = replies.map(({ status = 200, turn, ...fields }, place) => {
    const request = { route: '/completion', body: { prompt: `p${place}`, seed: 1, return_tokens: true, ...body } };
    const reply = { status, body: JSON.stringify(status === 200 ? replyOf(fields) : { error: fields }) };
    const [server, launch] = [{ model: generated(model), flags: [] }, { precision: 'generated float' }];
    const asked = LAUNCHED.askedOf(request, []);
    return {
      label: `request ${place + 1}`,
      request,
      reply,
      server,
      launch,
      asked,
      turn,
      ...parseReply(request, reply),
    };
  });
  return tracesOf(observed, LAUNCHED);
}

function sorted(base, head, { elsewhere = 0, ...options } = {}) {
  const both = { base: traced(base, options), head: traced(head, options) };
  const other = { base: traced([{}]), head: traced([{ moved: elsewhere }]) };
  return sortBehaviour(both, driftBetween([both, other]).isGeneral);
}

const FLIP = { tokens: [1, 2, 1] };
const MOVED = { moved: 0.003 };
const greedy = { body: { temperature: 0 } };
const many = (reply) => Array.from({ length: 6 }, (_, place) => ({ ...reply, tokens: [10 + place, ...reply.tokens] }));

/** @type {[name: string, base: object[], head: object[], symptom?: string, options?: object][]} */
const CASES = [
  ['the same reply, in another time', [{}], [{}]],
  ['another token from the same logprobs', [{}], [FLIP], 'a different token'],
  ['another token with no probabilities', [{ blind: true }], [{ ...FLIP, blind: true }], 'a different token'],
  [
    'the same, where the arithmetic moved',
    [{ blind: true }],
    [{ ...FLIP, blind: true }],
    undefined,
    { elsewhere: 0.003 },
  ],
  ['drift', [{}], [MOVED]],
  ['a flip under drift', [{}], [{ ...FLIP, ...MOVED }]],
  ['more flips than drift explains', many({ tokens: [1] }), many({ tokens: [2], moved: 1e-5 }), 'a different token'],
  ['a greedy flip to a token far behind', [{}], [{ ...FLIP, ...MOVED }], 'a different token', greedy],
  ['a greedy flip to a near token', [{ lead: 0.002 }], [{ ...FLIP, ...MOVED, lead: 0.002 }], undefined, greedy],
  ['logprobs beyond drift', [{}], [{ moved: 0.3 }], 'different probabilities'],
  ['a later candidate alone', [{}], [{ third: -8 }], 'different probabilities'],
  ['another ending', [{}], [{ ...MOVED, stop_type: 'eos' }], 'a different "stop_type"'],
  ['other text from the same tokens', [{}], [{ ...MOVED, content: 't1' }], 'a different "content"'],
  ['a field that is gone', [{ truncated: false }], [{}], 'a different "truncated"'],
  ['a new field', [{}], [{ truncated: false }]],
  ['a refusal', [{}], [{ ...MOVED, status: 400 }], 'a different HTTP status'],
  ['another status of a refusal', [{ status: 400 }], [{ status: 500 }], 'a different HTTP status'],
  ['other words in a refusal', [{ status: 400, message: 'No' }], [{ status: 400, message: 'Never' }]],
  ['more prompt tokens computed', [{}], [{ cached: 9 }], 'more prompt tokens computed'],
  ['more work under drift', [MOVED, {}], [{}, { cached: 9 }], 'more prompt tokens computed'],
  ['another order of service', [{ turn: 0 }], [{ turn: 1 }], 'a different "place in the order of service"'],
  ['less work', [{}], [{ cached: 11 }]],
  [
    'a cache that was turned off',
    [{ cached: 0 }],
    [{}],
    'a different "timings.cache_n"',
    { body: { cache_prompt: false } },
  ],
  [
    'fewer drafts, with the drift that they cause',
    [{ accepted: 2 }],
    [{ ...MOVED, accepted: 1 }],
    'fewer draft tokens accepted',
  ],
  ['fewer drafts, where the arithmetic moved', [{ accepted: 2 }], [{ accepted: 1 }], undefined, { elsewhere: 0.003 }],
  ['drafts that stop', [{ accepted: 20 }], [{}], 'fewer draft tokens accepted', { elsewhere: 0.003 }],
  ['moved checkpoints', [{}], [{ ...MOVED, cached: 4 }], 'more prompt tokens computed', { model: 'hybrid' }],
  ['the same, with other batches everywhere', [{}], [{ cached: 4 }], undefined, { model: 'hybrid', elsewhere: 0.003 }],
  [
    'other work after a close call',
    [{}, {}],
    [
      { ...FLIP, ...MOVED },
      { cached: 9, moved: 0.3 },
    ],
  ],
  [
    'a cold request after one',
    [{}, { cached: 0 }],
    [
      { ...MOVED, tokens: [2] },
      { cached: 0, moved: 0.3 },
    ],
    'different probabilities',
  ],
  [
    'a first token from a checkpoint that moved',
    [{}, { cached: 0 }],
    [{ cached: 4 }, { cached: 1, moved: 0.3 }],
    undefined,
    { model: 'hybrid', elsewhere: 0.003 },
  ],
];

for (const [name, base, head, symptom, options] of CASES) {
  test(`${name}: ${symptom ?? 'no change of behaviour'}`, () => {
    const { change } = sorted(base, head, options);
    expect(change?.symptom, change?.reason).to.equal(symptom);
  });
}

test('close calls, what they left uncompared, and saved work are counted', () => {
  const head = [{ cached: 13 }, { ...FLIP, ...MOVED }, { cached: 9, moved: 0.3 }];
  expect(sorted([{}, {}, {}], head, { elsewhere: 0.003 })).to.deep.include({ closeCalls: 1, uncompared: 1, saved: 3 });
});

test('a change is a fix only if the base, and not the head, differs from the request alone', () => {
  const [right, wrong, worse] = [{}, { moved: 0.5 }, { moved: 1 }].map((reply) => traced([reply]));
  const pairs = [
    [wrong, right],
    [right, wrong],
    [wrong, worse],
  ];
  expect(pairs.map(([base, head]) => isMended('request 1', { base, head }, right))).to.deep.equal([true, false, false]);
});

test('what differs only after a stream that both broke off is chance, and shows no drift', () => {
  const streamed = (replies) => traced(replies, { body: { stream: true } });
  const [same, broken] = [{ status: 400 }, { status: 500 }];
  const both = { base: streamed([same, broken, {}]), head: streamed([same, broken, MOVED]) };
  expect([differsByChance(both), driftBetween([both]).size]).to.deep.equal([true, 0]);
  expect(differsByChance({ base: streamed([{}, broken]), head: streamed([MOVED, broken]) })).to.equal(false);
  expect(differsByChance({ base: streamed([same, {}]), head: streamed([same, MOVED]) })).to.equal(false);
});

test('drift in a few plans explains no flip in the others', () => {
  const pairOf = (base, head) => ({ base: traced([base]), head: traced([head]) });
  const flipped = pairOf({ blind: true }, { ...FLIP, blind: true });
  const symptomAmong = (moved) => {
    const others = Array.from({ length: 40 }, (_, place) => pairOf({}, place < moved ? MOVED : {}));
    return sortBehaviour(flipped, driftBetween([flipped, ...others]).isGeneral).change?.symptom;
  };
  expect([1, 10].map(symptomAmong)).to.deep.equal(['a different token', undefined]);
});

test('work is not compared once the two were sent other requests', () => {
  const both = { base: traced([{}, {}]), head: traced([{}, { cached: 9 }]) };
  both.head.replies[0].request = 'another';
  expect(sortBehaviour(both).change).to.equal(undefined);
});
