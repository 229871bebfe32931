import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { Launcher } from '#support/backends/llama/launcher.js';
import { Suite } from '#support/gherkin/suite.js';
import { KeptResults } from '#support/store/kept-results.js';
import { runKey, scenarioKeys } from '#support/store/result-keys.js';

import { lockstep, LONG, plainEnv, readJson, scratch, serverPath } from '../helpers/lockstep.js';
import { modelBytes } from '../helpers/models.js';
import { wrapper } from '../helpers/wrappers.js';
import { featureOf, OLD_FAULT, REFUSED_NEIGHBOUR, SEEDS } from '../helpers/features.js';

const [good, broken] = await Promise.all(['b6441', 'b6999'].map(serverPath));
const ONE = OLD_FAULT.replace('An old fault', 'One').replace(/every text is .*/, 'every reply is whole');
const folderWith = (scenarios, files) => scratch({ 'my.feature': featureOf(...scenarios), ...files });

/** With a cache of its own. `kept` is how many of the base's results it took from there. */
async function compare(cwd, { base = good, head = good, args = [], env } = {}) {
  const words = ['compare', 'my.feature', '--base', base, '--head', head, ...args];
  const outcome = await lockstep(words, { cwd, env: { LOCKSTEP_CACHE: join(cwd, 'cache'), ...env } });
  const [comparison, before] = ['compare.json', 'base/run.json'].map((name) => readJson(join(outcome.out, name)));
  return { ...outcome, comparison, before, kept: Number(/^Using (\d+) result/m.exec(outcome.stdout)?.[1] ?? 0) };
}

function entriesIn(cwd) {
  const names = readdirSync(join(cwd, 'cache/results'), { recursive: true });
  return names.filter((name) => /^\w{32}.*json$/.test(name)).map((name) => join(cwd, 'cache/results', name));
}

test('a base that was seen before is not run again, and gives the same results and bundles', LONG, async () => {
  const cwd = folderWith([OLD_FAULT, SEEDS]);
  const first = await compare(cwd, { head: broken, args: ['--out', 'first'] });
  const again = await compare(cwd, { head: broken, args: ['--out', 'again'] });
  expect([first.kept, again.kept, again.code], again.all).to.deep.equal([0, 6, 0]);
  expect(again.stdout).not.to.include('on the base');
  expect(again.comparison).to.deep.equal(first.comparison);
  expect(again.before.scenarios).to.deep.equal(first.before.scenarios);
  expect(again.before.machine).to.deep.equal(first.before.machine);
  const bundles = [first, again].map(({ out, before }) => readJson(join(out, 'base', before.scenarios[0].bundle)));
  expect(bundles[1]).to.deep.equal(bundles[0]);
  expect((await compare(cwd, { base: broken })).kept, "today's head is tomorrow's base").to.equal(6);
});

test('a result is not used once anything that decides it has changed', LONG, async () => {
  const own = ONE.replace('One', 'Own').replace('Given 8', 'Given a model file own.gguf\n And 8');
  const flagged = ONE.replace('One', 'Flagged').replace('Given 8', 'Given the server flags "--grammar-file g"\n And 8');
  const files = { 'own.gguf': await modelBytes(), g: 'root ::= [a-z ]+\n', 'steps.mjs': '' };
  const cwd = folderWith([ONE, own, flagged], files);
  const keptWith = async (options) => (await compare(cwd, options)).kept;
  expect([await keptWith(), await keptWith()]).to.deep.equal([0, 3]);
  appendFileSync(join(cwd, 'own.gguf'), Buffer.alloc(32));
  appendFileSync(join(cwd, 'g'), '\n');
  expect(await keptWith(), 'two files').to.equal(1);
  writeFileSync(join(cwd, 'my.feature'), featureOf(ONE.replace('Once', 'Twice')));
  expect(await keptWith(), 'a step').to.equal(0);
  const changes = [
    { args: ['--fresh-base'] },
    { args: ['--keep-all'] },
    { args: ['--steps', 'steps.mjs'] },
    { args: ['--', '-ub', '8'] },
    { env: { GGML_CPU_DISABLE_FUSION: '1' } },
    { base: broken },
  ];
  for (const change of changes) expect(await keptWith(change), JSON.stringify(change)).to.equal(0);
  const script = await wrapper('exec "$real" "$@"');
  expect([await keptWith({ base: script }), await keptWith({ base: script })], 'a script').to.deep.equal([0, 0]);
});

test('a damaged result is run again, and a raced one is not kept', LONG, async () => {
  const race = SEEDS.replace('are sent one after another', 'race').replace(/(\s+\| [2-5] +\|)+/, '');
  const cwd = folderWith([ONE, race]);
  const { scenarios } = await compare(cwd);
  expect(scenarios.map(({ start }) => start)).to.deep.equal(['serial', 'race']);
  expect((await compare(cwd)).kept).to.equal(1);
  for (const path of entriesIn(cwd)) writeFileSync(path, readFileSync(path, 'utf8').replace('passed', 'failed'));
  expect(await compare(cwd)).to.include({ kept: 0, code: 0 });
});

test('a kept result that has gone stale unseen does not fail the head', async () => {
  const cwd = folderWith([ONE]);
  await compare(cwd);
  const surroundings = { cwd, env: plainEnv, cacheDir: join(cwd, 'cache'), notify: () => {} };
  const launcher = await Launcher.find(good, surroundings);
  const kept = await KeptResults.open(
    surroundings.cacheDir,
    await runKey(launcher, { flags: [], repeat: 1 }, surroundings),
  );
  const suite = await Suite.load({ features: ['my.feature'], tags: [], names: [], steps: [], cwd });
  const [key] = (await scenarioKeys(suite, launcher, surroundings)).values();
  const entry = await kept.get(key);
  await kept.put(key, { ...entry, result: { ...entry.result, outputHash: 'stale' } });

  const { code, stdout, before, scenarios } = await compare(cwd, { args: ['--same-output'] });
  expect(code, stdout).to.equal(0);
  expect(stdout).to.include('Using 1 result').and.include('Running 1 scenario on the base again');
  expect(before.scenarios.map(({ outputHash }) => outputHash)).to.deep.equal([scenarios[0].outputHash]);
});

test('--fail-fast stops at the first regression, which is run first the next time', LONG, async () => {
  const later = ONE.replace('One', 'Later');
  const cwd = folderWith([ONE, REFUSED_NEIGHBOUR, later]);
  const options = { head: broken, args: ['--fail-fast', '--jobs', '1'] };
  const ran = ({ scenarios }) => scenarios.map(({ name }) => name);
  const first = await compare(cwd, options);
  expect([first.code, first.run.partial], first.all).to.deep.equal([1, true]);
  expect(ran(first)).to.deep.equal(['One', 'A refused request spares its neighbour']);
  expect(first.stdout).to.include('--fail-fast stopped it');

  const again = await compare(cwd, { ...options, args: [...options.args, '--fresh-base'] });
  expect([again.code, ran(again), ran(again.before)]).to.deep.equal([1, [ran(first)[1]], [ran(first)[1]]]);
  expect((await lockstep(['report', 'runs/latest'], { cwd })).code).to.equal(1);

  const mended = await compare(cwd, { args: options.args });
  expect([mended.code, mended.run.partial, mended.comparison.compared], mended.all).to.deep.equal([0, false, 3]);
  expect(mended.stdout).to.include('Of those, 0 failed again');
  expect((await compare(cwd)).stdout).not.to.include('last time');
});
