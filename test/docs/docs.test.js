import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { splitWords } from '#support/core/shell.js';
import { loadLibrary } from '#support/gherkin/library.js';

import { lockstep, LONG, ROOT, runFeature, scenario, scratch, serverPath } from '../helpers/lockstep.js';
import { modelBytes } from '../helpers/models.js';

const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (page) => readFileSync(join(ROOT, page), 'utf8');
const blocksOf = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\`$`, 'gm'))].map(([, text]) => text);
const featuresOf = (page) => blocksOf(page, 'gherkin').filter((text) => /^Feature:/m.test(text));

const commands = blocksOf('README.md', 'sh')
  .flatMap((block) => block.trim().split(/\n| && /))
  .map((line) => splitWords(line.replace(/ +#.*/, '')));
const [ownBuild, ownRequests, init, runOwn, search, first, ...others] = commands.flatMap(([name, ...words]) =>
  name === 'lockstep' ? [words] : [],
);

test("the README's first commands work for a maintainer and for a user", LONG, async () => {
  // `npm start` has a test of its own, as has installing, and `npm test` is running now.
  const rest = commands.filter(([name]) => name !== 'lockstep').map((words) => words.slice(0, 2).join(' '));
  expect([...new Set(rest)]).to.have.members(['npm start', 'npm test', 'npm install']);
  const cwd = scratch({
    'build/bin/.keep': '',
    'model.gguf': await modelBytes(),
    'requests.jsonl': JSON.stringify({ prompt: 'Once upon a time', n_predict: 4, temperature: 0 }),
  });
  symlinkSync(await serverPath(), join(cwd, 'build/bin/llama-server'));
  const built = await lockstep(ownBuild, { cwd });
  expect(built.code, built.all).to.equal(0);
  const features = new Set(built.scenarios.map(({ file }) => file));
  expect(built.stdout.match(/^✓ \S+: /gm), 'a line a feature').to.have.length(features.size);
  const checked = await lockstep(ownRequests, { cwd, env: { PATH: `${join(cwd, 'build/bin')}:${process.env.PATH}` } });
  expect(checked.scenarios?.[0].request.verdict, checked.all).to.equal('stable');
  expect(blocksOf('README.md', 'yaml')[0]).to.equal(blocksOf('docs/ci.md', 'yaml')[0]);
});

test("the README's first feature passes, and each phrase that it names is a step", async () => {
  const cwd = scratch({ 'features/seeds.feature': featuresOf('README.md')[0] });
  for (const args of [init, runOwn, search]) {
    const { code, all } = await lockstep(args, { cwd, env: { LLAMA_SERVER_BIN_PATH: await serverPath() } });
    expect(code, all).to.equal(0);
  }
  const { stepDefinitions } = await loadLibrary([], ROOT);
  const rows = read('README.md').match(/^\| (Set up|Queue|Send|Compare) .*/gm);
  const phrases = rows.flatMap((row) => row.match(/`[^`]+`/g)).filter((phrase) => phrase.includes(' '));
  expect(phrases).to.have.length.above(15);
  for (const phrase of phrases)
    expect(
      stepDefinitions.filter(({ expression }) => expression.match(phrase.slice(1, -1))),
      phrase,
    ).to.have.length(1);
});

test("the README's second feature fails as it shows, and its other commands run", LONG, async () => {
  const cwd = scratch({ 'adapter.feature': featuresOf('README.md')[1] });
  const env = { LLAMA_SERVER_BIN_PATH: 'b9222' };
  const {
    code,
    scenarios: [found],
  } = await lockstep(first, { cwd, env });
  const [id, kind] = /^✗ (\S+) +(\w+)/.exec(blocksOf('README.md', 'text')[0]).slice(1);
  expect([code, found.id, found.finding.kind]).to.deep.equal([1, id, kind]);
  expect(others.map(([command]) => command)).to.deep.equal(['explain', 'compare']);
  for (const args of others) {
    const result = await lockstep(
      args.map((word) => (word === 'BUNDLE' ? `runs/latest/${found.bundle}` : word)),
      { cwd, env },
    );
    expect(result.code, `${args.join(' ')}\n${result.all}`).to.equal(args[0] === 'compare' ? 1 : 0);
  }
});

const STATUSES = { 'docs/features.md': 'passed', 'docs/chat.md': 'passed', 'docs/reproducing.md': 'failed' };

for (const page of PAGES.slice(1).filter((name) => featuresOf(name).length > 0)) {
  test(`the features in ${page} give what the page shows`, async () => {
    for (const feature of featuresOf(page)) {
      const { all, scenarios } = await runFeature(feature, {
        build: STATUSES[page] === 'failed' ? 'b6999' : undefined,
      });
      expect([...new Set(scenarios.map(({ status }) => status))], all).to.deep.equal([STATUSES[page]]);
    }
  });
}

test('the step file in docs/features.md works, and its assertion can fail', async () => {
  const files = { 'steps.mjs': blocksOf('docs/features.md', 'js')[0] };
  const codes = [];
  for (const least of [5, 5000]) {
    const feature = scenario(
      'Given our production settings',
      'And a prompt "Hello"',
      'When the request is sent',
      `Then no answer is shorter than ${least} characters`,
    );
    codes.push((await runFeature(feature, { files, args: ['--steps', 'steps.mjs'] })).code);
  }
  expect(codes).to.deep.equal([0, 1]);
});

test('docs/steps.md is up to date; `npm run generate` writes it', async () => {
  expect(read('docs/steps.md').trim()).to.equal((await lockstep(['steps', '--markdown'])).stdout.trim());
});

test('every link leads somewhere, and the README lists every page', () => {
  for (const page of PAGES) {
    for (const [, file, anchor] of read(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)) {
      const target = file === '' ? page : join(dirname(page), file);
      expect(existsSync(join(ROOT, target)), `${page}: ${file}`).to.equal(true);
      if (!anchor) continue;
      const headings = read(target)
        .match(/^#+ .*/gm)
        .map((line) =>
          line
            .replace(/^#+ /, '')
            .toLowerCase()
            .replaceAll(/[^\w -]/g, '')
            .replaceAll(' ', '-'),
        );
      expect(headings, page).to.include(anchor);
    }
  }
  for (const page of PAGES.slice(1)) expect(read('README.md')).to.include(`(${page})`);
});
