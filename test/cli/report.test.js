import { existsSync, readFileSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { lockstep, LONG, readJson, runFeature, scratch, serverPath } from '../helpers/lockstep.js';
import { browserProgram, launchBrowser, openReport } from '../report/browser.js';
import { OLD_FAULT, SEEDS, featureOf } from '../helpers/features.js';
import { activeMarkdownOf, commandsIn, readJunit, xmllint } from '../report/readers.js';
import { UNPRINTABLE, failureOf, runOf } from '../report/samples.js';

const server = await serverPath();
const read = (...path) => readFileSync(join(...path), 'utf8');
const essenceOf = ({ scenarios }) => scenarios.map(({ id, status, outputHash }) => ({ id, status, outputHash }));

async function runShards(cwd, total, args) {
  const names = Array.from({ length: total }, (_, index) => `shard-${index + 1}`);
  for (const [index, name] of names.entries()) {
    await lockstep([...args, 'my.feature', '--shard', `${index + 1}/${total}`, '--out', name], { cwd });
  }
  return names;
}

test('four shards merge to the statuses and hashes of one unsharded run', LONG, async (context) => {
  const cwd = scratch({ 'my.feature': featureOf(SEEDS, OLD_FAULT) });
  const whole = await lockstep(['run', 'my.feature', '--server', server, '--jobs', '1', '--out', 'whole'], { cwd });
  const shards = await runShards(cwd, 4, ['run', '--server', server, '--jobs', '2']);
  const merged = await lockstep(['report', ...shards.toReversed(), '--out', 'merged'], { cwd });
  expect(essenceOf(merged)).to.have.length(6).and.deep.equal(essenceOf(whole));
  expect([whole.code, merged.code]).to.deep.equal([1, 1]);
  expect(readJson(join(merged.out, merged.scenarios[5].bundle)).result.id).to.equal(merged.scenarios[5].id);

  await context.test('and a set that is not whole is refused', async () => {
    const refusals = {
      'shard 1 of 4 is missing': shards.slice(1),
      'shard 1 is given twice': [...shards, 'shard-1/run.json'],
      'not a shard': [...shards, 'whole'],
      'would overwrite': [...shards, '--out', 'shard-2'],
    };
    for (const [message, args] of Object.entries(refusals)) {
      const { code, stderr } = await lockstep(['report', ...args], { cwd });
      expect(code, message).to.equal(2);
      expect(stderr).to.include(message);
    }
  });

  await context.test('and one run is rendered again in place, byte for byte', async () => {
    const names = ['junit.xml', 'summary.md', 'report.html'];
    const before = names.map((name) => read(whole.out, name));
    for (const name of names) rmSync(join(whole.out, name));
    expect((await lockstep(['report', 'whole'], { cwd })).code).to.equal(1);
    expect(names.map((name) => read(whole.out, name))).to.deep.equal(before);
  });
});

test('the shards of a comparison merge to a comparison, in which an old fault is still not red', LONG, async () => {
  const cwd = scratch({ 'my.feature': featureOf(SEEDS, OLD_FAULT) });
  for (const [base, out] of [
    [server, 'live'],
    ['live/base', 'saved'],
  ]) {
    const shards = await runShards(cwd, 2, ['compare', '--base', base, '--head', server, '--same-output']);
    const merged = await lockstep(['report', ...shards, '--out', out], { cwd });
    expect(merged.code, merged.all).to.equal(0);
    expect(readJson(join(merged.out, 'compare.json'))).to.deep.include({ compared: 6, sameOutput: true, warnings: [] });
  }
});

test("a run's bundle cannot bring in a file from outside its folder", async () => {
  const runWith = (bundle) => JSON.stringify(runOf([failureOf('a', 'state', { bundle })]));
  const cwd = scratch({
    'private.json': '{}',
    'path/run.json': runWith('../private.json'),
    'link/run.json': runWith('bundles/a.json'),
    'link/bundles/other.json': '{}',
  });
  symlinkSync(join(cwd, 'private.json'), join(cwd, 'link/bundles/a.json'));
  const byPath = await lockstep(['report', 'path', '--out', 'out'], { cwd });
  expect(byPath.code).to.equal(2);
  expect(byPath.stderr).to.include('not a file in bundles/');
  const byLink = await lockstep(['report', 'link', '--out', 'out'], { cwd });
  expect(byLink.scenarios[0].bundle).to.equal(null);
  expect(byLink.stdout).to.include('1 bundle could not be found');
  expect(existsSync(join(cwd, 'out/bundles'))).to.equal(false);
});

test('a hostile prompt, echoed by the model, leaves every report valid and inert', async (context) => {
  const pieces = [
    '</script><script>window.x=1</script>',
    ']]>```\n```',
    '\n::error::injected\n##[error]x',
    '\x07\b\x1b[31m\r',
  ];
  // A grammar makes the model say each piece, and two beginnings make a finding that quotes it.
  const requestOf = (start, piece) => {
    const grammar = `root ::= "${[...Buffer.from(start + piece)].map((byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('')}"`;
    return `    * a request to "/completion" with ${JSON.stringify({ prompt: pieces.join(''), grammar, seed: 1 })}\n`;
  };
  const scenarios = pieces.map(
    (piece, index) =>
      `  Scenario: ${index} </script> ]]> \` ##[error]\n${requestOf('a', piece)}${requestOf('b', piece)}` +
      '    When the requests are sent one after another\n    Then all predictions are equal\n',
  );
  const key = 'a-key-that-no-file-may-hold';
  const options = { args: ['--', '--api-key', key], env: { GITHUB_ACTIONS: 'true' } };
  const { code, all, out, scenarios: results } = await runFeature(featureOf(...scenarios), options);
  expect(code, all).to.equal(1);
  expect(results.map(({ finding }) => finding.difference.actual.tokens.join(''))).to.deep.equal(
    pieces.map((piece) => `b${piece}`),
  );

  expect(all).not.to.match(UNPRINTABLE);
  expect(commandsIn(all).map((line) => line.split(',')[0])).to.deep.equal(Array(4).fill('::error file=my.feature'));
  expect(activeMarkdownOf(read(out, 'summary.md'))).to.deep.equal([]);
  const files = readdirSync(out, { recursive: true }).filter((name) => name.includes('.'));
  expect(files.filter((name) => read(out, name).includes(key))).to.deep.equal([]);

  await context.test('junit.xml', { skip: xmllint.skip }, () => {
    expect(readJunit(read(out, 'junit.xml'))('count(//failure)')).to.equal('4');
  });
  await context.test('report.html', { skip: browserProgram.skip }, async (inner) => {
    const browser = await launchBrowser();
    inner.after(() => browser.close());
    const { page, troubles } = await openReport(browser, join(out, 'report.html'));
    expect(await page.locator('.actual .text').first().textContent()).to.equal(`b${pieces[0]}`);
    expect(await page.locator('script').count()).to.equal(1);
    expect(troubles).to.deep.equal([]);
  });
});
