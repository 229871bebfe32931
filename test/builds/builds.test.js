// The shipped suite on real builds. The generated scenarios run on b9222 alone.
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import { execa } from 'execa';

import { recordedBackend } from '#support/backends/recorded.js';
import { findingsOf } from '#support/core/verdict.js';
import { rejudge } from '#support/engine/rejudge.js';
import { knownOn } from '#support/runs/catalogue.js';
import { names } from '#support/runs/known.js';
import { readBundle } from '#support/store/read.js';

import { load } from '../helpers/in-process.js';
import { lockstep, LONG, named, plainEnv, readJson, ROOT, scratch, serverPath, WHOLE } from '../helpers/lockstep.js';
import { builds, generatedRows, KINDS, llama, rows } from './tables.js';

const PINNED = 'b9222';
const SHARE = 10;
const known = knownOn(llama(PINNED));
const OUTCOMES = {
  ...Object.fromEntries(Object.entries(KINDS).map(([code, kind]) => [code, [kind]])),
  '.': ['passed'],
  '~': ['passed', 'drift'],
  _: ['unsupported'],
  '?': ['unsupported'],
};

/** An older build usually runs each scenario whose finding it is the last to have, or the first to be rid of. */
function codesOn(build) {
  const at = builds.indexOf(build);
  const endsAt = (codes, place) => /[A-Z]/.test(codes[place] ?? '') && codes[place + 1] !== codes[place];
  const run = rows.filter(([codes]) => WHOLE || build === PINNED || endsAt(codes, at) || endsAt(codes, at - 1));
  return new Map(run.map(([codes, id]) => [id, codes[at]]));
}

/** The pinned build usually runs each scenario that is listed or does not simply pass, and a share of the rest. */
async function codesOnPinned() {
  const { scenarios } = await load({});
  const generated = scenarios.filter(({ file }) => file.includes('generated')).map(({ id }) => [id, '.']);
  const all = new Map([...codesOn(PINNED), ...generated, ...generatedRows.map(([code, id]) => [id, code])]);
  expect([...all.keys()]).to.have.members(scenarios.map(({ id }) => id));
  const isListed = (id) => known.some((entry) => names(entry, id));
  return new Map([...all].filter(([id, code], place) => WHOLE || code !== '.' || isListed(id) || place % SHARE === 0));
}

function expectOutcomes(codes, { scenarios }) {
  const expected = new Map([...codes].map(([id, code]) => [id, OUTCOMES[code]]));
  expect(scenarios.map(({ id }) => id)).to.have.members([...expected.keys()]);
  const surprises = scenarios
    .filter(({ id, status, finding }) => !expected.get(id).includes(finding?.kind ?? status))
    .map(
      ({ id, status, finding, reason }) =>
        `${id}: ${finding?.kind ?? status}, not ${expected.get(id)}. ${finding?.summary ?? reason ?? ''}`,
    );
  expect(surprises, surprises.join('\n')).to.deep.equal([]);
  const withoutDecoys = scenarios.filter(
    ({ status, caveats }) => status === 'passed' && /check for leaks between requests was left out/.test(caveats),
  );
  // The first two are refused requests for several answers. Some builds answer the third with no tokens.
  const unfit = /one-bad-prompt-of-2$|more-choices-than-slots$|no-tokens-in-the-prompt$/;
  expect(withoutDecoys.map(({ id }) => id).filter((id) => !unfit.test(id))).to.deep.equal([]);
}

/** Every history, judged with no server, gives what the run gave. */
async function expectSameOffline(out, { scenarios }) {
  for (const { id, bundle: path, finding, further = [], outputHash } of scenarios) {
    const bundle = await readBundle(join(out, path));
    const outcome = await rejudge(bundle, recordedBackend(bundle.server, path));
    const said = (findings) => findings.map(({ summary, details }) => [summary, ...details].join(' ')).sort();
    expect(said(findingsOf(outcome.verdict)), id).to.deep.equal(said(finding ? [finding, ...further] : []));
    expect([outcome.verdict.status, outcome.outputHash], id).to.deep.equal([
      finding ? 'failed' : bundle.result.status,
      outputHash,
    ]);
  }
}

test(`npm start passes on ${PINNED}, with every expected finding known and none to spare`, LONG, async () => {
  const out = scratch();
  const env = { ...plainEnv, LLAMA_SERVER_BIN_PATH: PINNED };
  const codes = await codesOnPinned();
  const chosen = WHOLE ? [] : named([...codes.keys()]);
  const { exitCode, stdout } = await execa('npm', ['start', '--', '--out', out, '--keep-all', ...chosen], {
    cwd: ROOT,
    env,
    extendEnv: false,
    reject: false,
  });
  const run = readJson(join(out, 'run.json'));
  expectOutcomes(codes, run);
  expect(exitCode, stdout).to.equal(0);
  await expectSameOffline(out, run);
  expect(run.fixed).to.deep.equal([]);
  expect(run.known).to.deep.equal(known.filter((entry) => [...codes.keys()].some((id) => names(entry, id))));
});

for (const build of builds.filter((name) => name !== PINNED)) {
  const codes = codesOn(build);
  test(`${codes.size} scenarios have their expected outcomes on ${build}, all of them known`, LONG, async () => {
    const { run, code } = await lockstep(['run', '--server', await serverPath(build), ...named([...codes.keys()])]);
    expectOutcomes(codes, run);
    expect(code).to.equal(0);
  });
}
