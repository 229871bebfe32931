import { join } from 'node:path';
import { test } from 'node:test';

import { AstBuilder, compile, GherkinClassicTokenMatcher, Parser } from '@cucumber/gherkin';
import { expect } from 'chai';
import fc from 'fast-check';

import { normaliseFeature } from '#support/gherkin/feature-text.js';
import { loadLibrary } from '#support/gherkin/library.js';
import { World } from '#support/gherkin/world.js';
import { adapterRecipeOf } from '#support/model/catalogue.js';
import { generated } from '#support/model/catalogue.js';
import { featureText, withFlagsInLaunches } from '#support/reproduce/feature.js';
import { workloadAt } from '#support/search/workload/workload.js';
import { readText } from '#support/store/text-file.js';

import { load } from '../helpers/in-process.js';
import { ROOT, scratch } from '../helpers/lockstep.js';
import { textOf } from '../helpers/properties.js';

const HEADING = { feature: 'F', scenario: 'S', comments: [] };
const library = await loadLibrary([], ROOT);

const hostile = fc.oneof(
  textOf('a', ' ', '"', "'", '<x>', '|', '#', '{', '}', '€', ' with ', '$&'),
  textOf(
    'a',
    '  ',
    '"',
    '"""',
    '\\',
    '\\"',
    '```',
    '\n',
    '\r',
    '\t',
    '\0',
    '\u001b',
    '\u00a0',
    '\u200b',
    '\u2028',
    '\ud800',
  ),
);
const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const merged = (...parts) => fc.tuple(...parts).map((objects) => Object.assign({}, ...objects));
const small = fc.integer({ min: 1, max: 9 });
const fields = fc.dictionary(hostile, fc.oneof(hostile, small, fc.array(hostile, { maxLength: 2 })), { maxKeys: 3 });
const flags = fc.array(hostile, { maxLength: 2 });

const model = fc.oneof(
  fc.constantFrom(generated('default'), generated('small'), { ...generated('small'), name: 'default' }),
  fc.record({ kind: fc.constant('file'), path: hostile }),
  fc.record({ kind: fc.constant('hub'), repo: hostile, file: hostile }),
);
const server = merged(
  fc.record({ model, flags }),
  some({
    slots: small,
    microBatch: small,
    context: small,
    flashAttention: fc.boolean(),
    unifiedKv: fc.boolean(),
    formerNames: fc.constant(true),
    continuousBatching: fc.boolean(),
    adapters: fc.constantFrom('A', 'mine').map((name) => [{ name, recipe: adapterRecipeOf('A'), scale: 0.5 }]),
    speculation: merged(fc.record({ kind: fc.constantFrom('draft', 'ngram-mod'), maxTokens: small }), some({ model })),
  }),
);
const request = merged(
  fc.record({
    route: fc.constantFrom('/completion', '/a"b\\<x>|'),
    body: merged(fields, some({ seed: fc.constantFrom(1, -1, '7') })),
  }),
  fc.oneof(
    some({ role: fc.constantFrom('neighbour', 'setup') }),
    some({ role: fc.constant('neighbour'), body: fc.constant({}), rawBody: hostile, method: fc.constant('GET') }),
    some({ role: fc.constant('neighbour'), leavesAfter: fc.constantFrom(0.5, 2) }),
    some({ arrivesAt: small, cancelAfter: small, renderChat: fc.constant(true) }),
  ),
);
const variation = some({
  fields,
  server: fc.oneof(some({ flags }), some({ slots: small, adapters: fc.constant(null) })),
});
const by = fc.constantFrom('text', 'bits', 'close');
const check = fc.oneof(
  merged(fc.record({ type: fc.constant('alone'), by }), some({ vary: variation, split: fc.constant(true) })),
  fc.record({ type: fc.constant('matters'), between: fc.tuple(variation, variation) }),
  fc.record({ type: fc.constant('text'), holds: fc.constantFrom('is', 'lacks'), text: hostile }),
  fc.record({
    type: fc.constant('work'),
    that: fc.constantFrom('computes', 'drafts'),
    bound: fc.constantFrom('exactly', 'at least', 'at most'),
    tokens: fc.oneof(small, variation),
  }),
  fc.constantFrom({ type: 'order', overtakers: 0 }, { type: 'order', overtakers: 1 }, { type: 'prefill', at: [1, 2] }),
  fc.constantFrom({ type: 'evidence', of: 'cache hit' }, { type: 'different' }, { type: 'server', is: 'healthy' }),
);
const how = fc.constantFrom('serial', 'together', 'race');
const round = fc
  .tuple(server, how, fc.array(request, { minLength: 1, maxLength: 2 }), check)
  .map(([spec, way, requests, judged]) => [
    { do: 'launch', server: spec },
    { do: 'send', how: way, requests },
    { do: 'check', check: judged },
  ]);

test('a feature builds the plan that it was written from, whatever text is in it', async () => {
  const plans = fc.record({
    actions: fc.array(round, { minLength: 1, maxLength: 2 }).map((each) => each.flat()),
    flags,
  });
  await fc.assert(
    fc.asyncProperty(plans, hostile, async (plan, title) => {
      const text = featureText(plan, { feature: title, scenario: title, comments: [title] });
      expect(essence(await planOf(text)), text).to.deep.equal(essence(plan));
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("the hunt's plans are said in ordinary phrases, and pass the check that every feature gets", async () => {
  const files = {};
  for (let index = 0; index < 120; index++) {
    const plan = workloadAt(index, { seed: 3, flags: [], timeoutSeconds: 7 });
    const text = (files[`${index}.feature`] = featureText(plan, HEADING));
    expect(essence(await planOf(text)), text).to.deep.equal(essence(plan));
  }
  const plain = Object.values(files).filter((text) => !text.includes('the plan goes on with'));
  expect(plain.length).to.be.above(100);
  expect((await load(files)).scenarios).to.have.length(120);
});

test('a feature that is written from a feature keeps its phrases', async () => {
  const steps = [
    'When slot 0 is saved as "story"',
    'And the last 10 bytes of "story" are lost',
    'And the server restarts',
    'And a client tries to restore slot 0 from "story"',
    'And the adapter scales are set to 1 and 0.5',
    'Then the flags have the effect of {"top_k": 2}',
    'And each answer is the same as without adapters, with {"lora": null}, drift aside',
  ].map((step) => `    ${step}\n`);
  const text = `Feature: F\n\n  Scenario: S\n    Given requests are sent exactly as written\n${steps.join('')}`;
  expect(featureText(await planOf(text), HEADING)).to.equal(text);
});

/** Reads a feature as a run does, with no server. */
async function planOf(written) {
  let ids = 0;
  const text = normaliseFeature(await readText(join(scratch({ 'my.feature': written }), 'my.feature'), 2 ** 24));
  const document = new Parser(new AstBuilder(() => `${ids++}`), new GherkinClassicTokenMatcher()).parse(text);
  const world = new World();
  for (const step of compile(document, 'f', () => `${ids++}`)[0].steps) {
    const matching = library.stepDefinitions.filter(({ expression }) => expression.match(step.text));
    expect(matching, step.text).to.have.length(1);
    const values = await Promise.all(matching[0].expression.match(step.text).map((value) => value.getValue(world)));
    await matching[0].unwrappedCode.call(world, ...values, step.argument?.docString?.content);
  }
  return world.plan.plan;
}

/** Without what changes nothing that is sent: labels, and variations that vary nothing. */
function essence(plan) {
  const isEmpty = (value) => Object.values(value).every((part) => part === undefined);
  const kept = (key, value) => {
    if (key === 'label' || key === 'specialModel') return undefined;
    if (key !== 'server' && key !== 'vary') return value;
    const inner = JSON.parse(JSON.stringify({ ...value }, kept));
    return isEmpty(inner) ? undefined : inner;
  };
  const { tolerance, timeoutSeconds } = plan;
  return JSON.parse(JSON.stringify({ actions: withFlagsInLaunches(plan), tolerance, timeoutSeconds }, kept));
}
