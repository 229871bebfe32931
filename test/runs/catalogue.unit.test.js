import { test } from 'node:test';

import { expect } from 'chai';

import { buildIn } from '#support/backends/llama/origin.js';
import { renderHtml } from '#support/report/html/page.js';
import { renderMarkdown } from '#support/report/markdown.js';
import { renderResult, renderVerdict } from '#support/report/terminal.js';
import { bugsIn, knownOn, obstaclesOn } from '#support/runs/catalogue.js';
import { excuseFor, withKnown } from '#support/runs/known.js';

import { llama } from '../builds/tables.js';
import { failureOf, resultOf, runOf } from '../report/samples.js';

/** In b5649 to b9222. */
const FIXED = ['settings/a-sampling-flag-has-the-effect-of-its-field/token-bias', 'setting'];
/** From b6999 on. */
const OPEN = ['adapters/a-prompt-that-comes-back-after-another-does-not-bring-its-old-adapters-state', 'state'];

for (const [build, fixed, open] of [
  ['b6441', true, false],
  ['b6700', true, true],
  ['b9222', true, true],
  ['b10000', true, true],
  ['b10587', false, true],
  ['b12359', false, true],
  ['b1', false, true],
  ['b4000', false, true],
  [undefined, false, true],
]) {
  test(`${build ?? 'a build with no number'} has the bugs of the tried builds beside it, or else the open ones`, () => {
    const known = knownOn(llama(build));
    expect([FIXED, OPEN].map((finding) => excuseFor(known, ...finding) !== undefined)).to.deep.equal([fixed, open]);
    expect(excuseFor(known, OPEN[0], 'crash')).to.equal(undefined);
  });
}

test("no bug of llama.cpp's excuses another server, or is named for it", () => {
  const server = { dialect: 'vLLM' };
  expect(new Set(knownOn(server).map(({ kind }) => kind))).to.deep.equal(new Set(['drift']));
  expect(bugsIn(failureOf(...OPEN), server)).to.deep.equal([]);
});

test('the build number is read from each form of version, and from the commit of a package', () => {
  const versions = ['9000 (abc1234)', '1.0.0-dev (build 12359, commit b1b770d90)', 'b12359-b1b770d90', '1 (3c585b3)'];
  expect(versions.map((version) => buildIn(version))).to.deep.equal([9000, 12359, 12359, 9222]);
  for (const version of ['0.2.0-dev (build 0, commit unknown)', '0.24.0', undefined])
    expect(buildIn(version)).to.equal(undefined);
});

function metOn(build, ...findings) {
  const server = llama(build);
  const results = findings.map((finding) => withKnown(failureOf(...finding), knownOn(server)));
  const run = runOf(results.map((result) => ({ ...result, bugs: bugsIn(result, server) })));
  return { ...run, server: { ...run.server, ...server } };
}

test('a fixed bug that comes back fails, and every report names it before it counts scenarios', () => {
  const run = metOn('b12359', FIXED, OPEN);
  expect(run.scenarios.map(({ status }) => status)).to.deep.equal(['failed', 'known']);
  expect(renderResult(run.scenarios[0], { folder: '.' })).to.contain(
    'A fixed bug seems to be back: `--logit-bias` has no effect (llama.cpp #13605). b10587 does not have it.',
  );
  for (const report of [renderVerdict(run, { folder: '.' }), renderMarkdown(run), renderHtml(run)]) {
    expect(report).to.match(
      /seems to be back.*#13605[^]*1 known bug of this build showed, in 1 scenario\.[^]*1 failed, 1 known/,
    );
    expect(report).not.to.contain('no usable build number');
  }
  for (const report of [renderMarkdown(run), renderHtml(run)])
    expect(report).to.match(/Bugs \(2\)[^]*#26207[^]*adapters\//);
  expect(renderVerdict(metOn(undefined, FIXED), { folder: '.' })).to.contain('no usable build number');
});

test('a bug that shows on a build from before it is not called fixed', () => {
  const [result] = metOn('b6441', OPEN).scenarios;
  expect(result.status).to.equal('failed');
  expect(renderResult(result, { folder: '.' })).to.match(/It looks like a bug that other builds show here.*#26207/);
});

test('a shipped scenario that is known to miss its subject is unsupported, on those builds alone', () => {
  const open = resultOf('embeddings/inputs-of-one-request-not-normalised/an-encoder', 'inconclusive', {
    reason: 'No effect.',
    shipped: true,
  });
  const on = (build, result = open) => withKnown(result, obstaclesOn(llama(build)));
  expect(on('b5649')).to.include({ status: 'unsupported', reason: 'This build ignores `embd_normalize`. No effect.' });
  expect([on('b9222'), on('b5649', { ...open, shipped: undefined })].map(({ status }) => status)).to.deep.equal([
    'inconclusive',
    'inconclusive',
  ]);
});
