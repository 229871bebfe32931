import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import { z } from 'zod';

import { curesFor } from '#support/backends/llama/cures.js';
import { Help } from '#support/backends/llama/help.js';
import { flagValue, isKept, optionOf, OPTIONS, SCENES, withoutFlags } from '#support/backends/llama/options.js';
import { flagsFor } from '#support/backends/llama/spelling.js';
import { serverSchema } from '#support/core/plan.js';
import { generated } from '#support/model/catalogue.js';

import { ROOT } from '../helpers/lockstep.js';
import { planOf } from '../search/stand-ins.js';

const flags = z.array(z.string().regex(/^--?[a-zA-Z][a-z\d.-]*$/)).min(1);
const listed = z.string().refine(optionOf);
const yes = z.literal(true);
const cure = z.strictObject({
  try: z.array(z.union([z.string(), z.record(listed, z.json())])).min(1),
  when: z.array(listed).optional(),
  specialMemory: yes.optional(),
  cautious: yes.optional(),
});
const row = z
  .strictObject({
    flags,
    formerly: flags,
    off: flags,
    fields: z.array(z.string().regex(/^[a-z_.]+$/)).min(1),
    bundle: z.boolean(),
    secret: yes,
    class: z.enum(['neutral', 'shaping', 'untested']),
    why: z.string().regex(/^[A-Z].*\.$/),
    feature: z.string(),
    setting: serverSchema.keyof(),
    valued: yes,
    widened: yes,
    optional: z.array(z.enum(['on', 'off'])),
    values: z.array(z.json()).min(1),
    with: listed,
    edges: z.array(z.json()).min(1),
    idle: z.array(z.json()).min(1),
    limit: z.union([z.strictObject({ on: z.string(), at: z.number() }), z.string().regex(/^[A-Z].*\.$/)]),
    default: z.json(),
    like: z.array(z.tuple([z.json(), z.record(listed, z.json())])),
    wrong: z.array(z.json()).min(1),
    beside: z.record(listed, z.json()),
    flagsBeside: z.string(),
    scene: z.enum(SCENES),
    group: z.enum(['batches', 'layout', 'kernels', 'caches', 'replies', 'loading']),
    recent: yes,
    removed: yes,
    hidesDraws: yes,
    spoil: yes,
    keep: z.union([yes, listed]),
    schedules: yes,
    records: yes,
    cures: z.array(cure),
  })
  .partial()
  .required({ class: true });

test('every row has the documented shape, and says of its flags whether a bundle may carry them', () => {
  for (const option of OPTIONS) {
    expect(row.safeParse(option).error?.message, JSON.stringify(option)).to.equal(undefined);
    expect('bundle' in option, JSON.stringify(option)).to.equal('flags' in option);
  }
});

test('every row has values to generate scenarios from, a feature that uses it, or a reason to have neither', () => {
  /** The words of the step that gives each of these. */
  const phrases = {
    '-m': 'the generated model',
    '--context-shift': 'context shift is on',
    '--lora-scaled': 'is loaded at scale',
    '--slot-save-path': 'is saved as',
    filename: 'is saved as',
    '-md': 'drafts up to',
    '-mm': 'projector is loaded',
    '--jinja': 'model "thinker"',
    '--models-dir': 'in its folder',
    '--models-preset': 'with a preset',
    stream_options: 'also queued as a stream',
    return_tokens: 'comes with its id',
    post_sampling_probs: 'same random numbers',
    prompt: 'prompts "',
  };
  const unproven = OPTIONS.filter(({ flags = [], fields = [], values, edges, feature, why, class: claim }) => {
    if (claim === 'untested' || !feature) return claim === 'untested' ? !why : !(values ?? edges);
    const text = readFileSync(join(ROOT, `features/${feature}.feature`), 'utf8');
    const signs = [
      phrases[flags[0] ?? fields[0]] ?? [],
      flags.filter((flag) => flag.startsWith('--')),
      fields.map((field) => (field.includes('.') ? field : `"${field}"`)),
    ];
    return !signs.flat().some((sign) => text.includes(sign));
  });
  expect(unproven).to.deep.equal([]);
});

test('every size, count and threshold says how it is crossed', () => {
  const isLimit =
    /size|ctx-|-n$|_n$|n_[a-z]+$|max|min|every|ram$|reuse|keep|threshold|length|similarity|budget$|top-[kp]/;
  const uncrossed = OPTIONS.filter(
    ({ flags = [], fields = [], class: claim, limit, values = [], edges = [] }) =>
      claim !== 'untested' &&
      [...values, ...edges].some((value) => typeof value === 'number') &&
      [...flags, ...fields].some((name) => isLimit.test(name)) &&
      !limit,
  );
  expect(uncrossed.map(({ flags, fields }) => (flags ?? fields)[0])).to.deep.equal([]);
});

test('a flag goes by a former name only where the scenario allows it and the build lacks the new one', () => {
  const flags = ['--spec-ngram-mod-n-max', '4', '--spec-draft-n-max', '3'];
  const help = new Help('-m FILE\n--draft-max N\n--spec-draft-n-max N');
  expect(flagsFor({ flags, formerNames: true }, help)).to.deep.equal(['--draft-max', '4', '--spec-draft-n-max', '3']);
  expect(flagsFor({ flags }, help)).to.deep.equal(flags);
  expect(optionOf('--draft-max')).to.equal(optionOf('--spec-draft-n-max'));
});

test("no present name stands in two rows, or is another row's former one", () => {
  const formerly = new Set(OPTIONS.flatMap((option) => option.formerly ?? []));
  const names = OPTIONS.flatMap(({ flags = [], off = [], fields = [] }) => [...flags, ...off, ...fields]);
  expect(names.filter((name, place) => names.indexOf(name) !== place || formerly.has(name))).to.deep.equal([]);
});

test('the last spelling of a flag wins, as it does for the server, and its opposite is another flag', () => {
  expect(flagValue(['-ub', '1', '--ubatch_size', '2'], '-ub')).to.equal('2');
  expect(flagValue(['--draft-max', '3'], '--spec-draft-n-max')).to.equal('3');
  expect(flagValue(['-b', '1', '-no-kvu'], '-kvu')).to.equal(undefined);
  expect(withoutFlags(['--flash-attn', 'on', '--cache-ram', '-1'], '-fa')).to.deep.equal(['--cache-ram', '-1']);
});

test('shrinking keeps a whole row, or the one spelling that it names', () => {
  const names = ['-s', 'seed', 'max_tokens', '--top_k', 'top_k', '--no-context-shift', '--context-shift', '--unknown'];
  expect(names.filter(isKept)).to.deep.equal(['-s', 'seed', 'max_tokens', '--top_k', '--no-context-shift']);
});

test('a cure is offered where it applies, and is not yet in force', () => {
  const offered = (plan, args) =>
    curesFor(plan, args.split(' ')).map(
      ({ spellings: [first] }) => first.serverFlags.join(' ') || Object.keys(first.requestFields)[0],
    );
  expect(offered(planOf([{}]), '-t 1').join(', ')).to.equal(
    '-ub 1, -fa off, -fa on, -kvu, cache_prompt, --cache-ram 0, -ctk f32 -ctv f32',
  );
  const plan = planOf([{ cache_prompt: false, backend_sampling: true }], { model: generated('recurrent') });
  expect(offered(plan, '--ubatch-size 1 -fa on --kv-unified -cram 0 -t 1 -tb 2 -md d').join(', ')).to.equal(
    '-fa off, -no-kvu, --swa-full, --ctx-checkpoints 0, -ctk f32 -ctv f32, -t 1 -tb 1, --draft-max 0, backend_sampling',
  );
});
