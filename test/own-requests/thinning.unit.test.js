import { test } from 'node:test';

import { expect } from 'chai';

import { thinned } from '#support/own-requests/thinning.js';

import { chat } from './requests.js';

const entryOf = (body, id) => ({ id, request: { route: '/v1/chat/completions', body } });
const RARE = {
  tools: chat('Where is order 1?', { tools: [{ type: 'function' }] }),
  japanese: chat('注文はどこですか'),
  long: chat('Where is my order? '.repeat(100)),
  system: { ...chat(''), messages: [{ role: 'system', content: 'Be brief.' }, ...chat('Where is order 1?').messages] },
};
const ALIKE = Array.from({ length: 200 }, (_, index) =>
  entryOf(chat(`Where is order ${index}?`, { seed: index }), index),
);
const ALL = [...ALIKE, ...Object.entries(RARE).map(([id, body]) => entryOf(body, id))];

test('a sample has each rare kind, and one of the many that are alike', () => {
  const { entries, notes } = thinned(ALL, 5);
  expect(entries.map(({ id }) => id)).to.deep.equal([0, ...Object.keys(RARE)]);
  expect(notes.join()).to.include('5 of 204 requests, which cover all their');
});

test('a sample that is too small says how much it lacks, and a short file is sent whole', () => {
  expect(thinned(ALL, 2).notes.join()).to.match(/all but \d+ of/);
  expect(thinned(ALL, 204)).to.deep.equal({ entries: ALL, notes: [] });
});
