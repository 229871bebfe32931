import { copyFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { splitWords } from '#support/core/shell.js';
import { loadLibrary } from '#support/gherkin/library.js';

import { commandLinePage } from '../../dist/generator/command-line.js';
import { lockstep, LONG, ROOT, runFeature, scenario, scratch, serverPath } from '../helpers/lockstep.js';
import { modelBytes } from '../helpers/models.js';

const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (page) => readFileSync(join(ROOT, page), 'utf8');
const blocksOf = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\`$`, 'gm'))].map(([, text]) => text);
const featuresOf = (page) => blocksOf(page, 'gherkin').filter((text) => /^Feature:/m.test(text));

/** The arguments of each `lockstep` command in a page's shell blocks. */
const commandsOf = (page) =>
  [...read(page).matchAll(/^(?:\$ )?lockstep (.*?)(?: +#.*)?$/gm)].map(([, line]) => splitWords(line));
const guide = (name) => `docs/guides/${name}.md`;
const onPath = async () => ({ PATH: `${dirname(await serverPath())}:${process.env.PATH}` });

test("the README's first feature is the example, and prints what the README shows", async () => {
  expect(featuresOf('README.md')).to.deep.equal([read('examples/seeds.feature')]);
  const [command, ...shown] = blocksOf('README.md', 'console')[0].trim().split('\n');
  expect(command).to.equal('$ npm start -- examples/seeds.feature');
  const cwd = scratch({ 'examples/seeds.feature': read('examples/seeds.feature') });
  const { stdout } = await lockstep(['run', 'examples/seeds.feature', '--server', 'b9222'], { cwd });
  const timeless = (lines) => lines.map((line) => line.replace(/ in [\d.]+ s/, '')).filter(Boolean);
  expect(timeless(stdout.split('\n'))).to.deep.equal(timeless(shown));
});

test('the quick tier passes, with a line for each feature', LONG, async () => {
  const { code, all, stdout, scenarios } = await lockstep(['run', '--quick', '--server', await serverPath()]);
  expect(code, all).to.equal(0);
  expect(stdout.match(/^✓ \S+: /gm)).to.have.length(new Set(scenarios.map(({ file }) => file)).size);
});

test('the tiers have the sizes that docs/suite.md gives', LONG, async () => {
  const tiers = { Quick: ['--quick'], Default: [], Exhaustive: ['--tags', '@exhaustive'] };
  for (const [tier, args] of Object.entries(tiers)) {
    const size = new RegExp(`^\\| ${tier} .*?\\| ([\\d,]+) `, 'm').exec(read('docs/suite.md'))[1];
    const { stdout } = await lockstep(['run', '--list', ...args]);
    expect(stdout.split('\n'), tier).to.have.length(Number(size.replace(',', '')));
  }
});

test('every option in a command that the manual shows belongs to that command', () => {
  const page = read('docs/command-line.md');
  const shown = PAGES.flatMap(commandsOf);
  expect(shown).to.have.length.above(25);
  for (const [command, ...words] of shown) {
    expect(page).to.match(new RegExp(`^\\| \`${command}[ \`]`, 'm'));
    const own = words.includes('--') ? words.slice(0, words.indexOf('--')) : words;
    for (const option of own.filter((word) => word.startsWith('--')))
      expect(page).to.match(new RegExp(`^\\| \`${option}[ \`][^|]*\\|[^|]*\\b${command}\\b`, 'm'));
  }
});

test('the guide to features: its commands run, its change fails, and each phrase is a step', async () => {
  const page = guide('write-a-feature');
  const [first] = featuresOf(page);
  const env = await onPath();
  for (const args of commandsOf(page)) {
    const { code, all } = await lockstep(args, { cwd: scratch({ 'seeds.feature': first }), env });
    expect(code, all).to.equal(0);
  }
  expect((await runFeature(first.replace('with seed 42', 'with different seeds'))).code).to.equal(1);
  const { stepDefinitions } = await loadLibrary([], ROOT);
  const rows = read(page).match(/^\| (Set up|Queue|Send|Compare) .*/gm);
  const phrases = rows.flatMap((row) => row.match(/`[^`]+`/g));
  expect(phrases).to.have.length.above(15);
  for (const phrase of phrases)
    expect(
      stepDefinitions.filter(({ expression }) => expression.match(phrase.slice(1, -1))),
      phrase,
    ).to.have.length(1);
});

test("the guide to a bug's cause leads from its feature to the build that it names", LONG, async () => {
  const page = guide('find-a-bugs-cause');
  const [run, [, shownId, ...explain], bisect] = commandsOf(page);
  const options = { cwd: scratch({ 'adapters.feature': featuresOf(page)[0] }), env: await onPath() };
  const found = await lockstep(run, options);
  const [, id] = /lockstep explain (\w+)/.exec(found.stdout);
  expect([found.code, id.length], found.all).to.deep.equal([1, shownId.length]);
  const explained = await lockstep(['explain', id, ...explain], options);
  const bisected = await lockstep(bisect, options);
  const printed = [found, explained, bisected].map(({ stdout }) => stdout).join('\n');
  const shown = read(page).match(/^(✗ |  Answers |  Cured by |The finding came ).*/gm);
  expect(shown).to.have.length(5);
  for (const line of shown) expect(printed).to.include(line);
});

test('the guide to stable answers: its pins hold', LONG, async () => {
  const page = guide('keep-answers-stable');
  const cwd = scratch({ 'requests.jsonl': blocksOf(page, 'jsonl')[0], 'model.gguf': await modelBytes() });
  const [pin, against] = commandsOf(page).slice(-2);
  const env = await onPath();
  await lockstep(pin, { cwd, env });
  copyFileSync(join(cwd, 'runs/latest/answers.jsonl'), join(cwd, 'answers.jsonl'));
  const { all, scenarios } = await lockstep(against, { cwd, env });
  expect(
    scenarios.map(({ request }) => request.pinned),
    all,
  ).to.deep.equal(['same', 'same']);
});

const PASSING = PAGES.filter((page) => !['README.md', guide('find-a-bugs-cause')].includes(page));

for (const page of PASSING.filter((name) => featuresOf(name).length > 0)) {
  test(`the features in ${page} pass`, async () => {
    for (const feature of featuresOf(page)) {
      const { all, scenarios } = await runFeature(feature);
      expect([...new Set(scenarios.map(({ status }) => status))], all).to.deep.equal(['passed']);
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

test('the generated pages are up to date; `npm run generate` writes them', async () => {
  expect(read('docs/command-line.md')).to.equal(commandLinePage());
  expect(read('docs/steps.md').trim()).to.equal((await lockstep(['steps', '--markdown'])).stdout.trim());
});

test('every link leads somewhere, and the README lists every page', () => {
  for (const page of [...PAGES, 'CHANGELOG.md']) {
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
