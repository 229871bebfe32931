import { test } from 'node:test';

import { expect } from 'chai';

import { requestsOf } from '#support/core/actions.js';
import { PlanBuilder } from '#support/plan/builder.js';
import { contentOf } from '#support/plan/edits.js';
import { fillerRanges } from '#support/plan/filler.js';

test('a seed between a prompt and its copies is the seed of them all', () => {
  const builder = new PlanBuilder({ flags: [] });
  builder.queue({ route: '/completion', body: { prompt: 'Hello' } });
  builder.requests.seedNext(7);
  builder.requests.repeatLast(3);
  builder.send('serial');
  expect(requestsOf(builder.plan).map(({ body }) => body.seed)).to.deep.equal([7, 7, 7]);
});

test('reading a route and posting to it do not ask the same', () => {
  const request = { route: '/props', body: {} };
  expect(contentOf({ ...request, method: 'GET' })).not.to.equal(contentOf(request));
});

test("both ends of a range count against a prompt's limit", () => {
  expect(fillerRanges('1-600000 1-400000')).to.have.length(1_000_000);
  expect(() => fillerRanges('1-600000 1-400001')).to.throw(/at most 1000000 tokens/);
});
