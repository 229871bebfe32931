// The shipped suite on real builds: b9222 always, and all twelve with LOCKSTEP_TEST_ALL=1.
// A build between the oldest and b9222 runs the scenarios that find a bug on it, or whose outcome is another on the
// build before or after it. LOCKSTEP_TEST_WHOLE=1 leaves out none. The generated scenarios run on b9222 alone.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import { execa } from 'execa';

import { recordedBackend } from '#support/backends/recorded.js';
import { findingsOf } from '#support/core/verdict.js';
import { rejudge } from '#support/engine/rejudge.js';
import { excuseFor } from '#support/runs/known.js';
import { readBundle } from '#support/store/read.js';

import { load } from '../helpers/in-process.js';
import { lockstep, plainEnv, readJson, ROOT, scratch, serverPath } from '../helpers/lockstep.js';

const PINNED = 'b9222';
const OUTCOMES = {
  '.': ['passed'],
  '~': ['passed', 'drift'],
  _: ['unsupported'],
  '?': ['inconclusive'],
  G: ['setting'],
  S: ['sampler'],
  T: ['state'],
  D: ['delivery'],
  H: ['hang'],
  C: ['crash'],
};

const tableIn = (file) =>
  readFileSync(new URL(file, import.meta.url), 'utf8')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => line.split(' '));
const [builds, ...rows] = tableIn('expected.txt');
const generatedRows = tableIn('generated.txt');

function rowsFor(build) {
  const whole = [builds[0], PINNED].includes(build) || process.env.LOCKSTEP_TEST_WHOLE === '1';
  const at = builds.indexOf(build);
  const matters = ([codes]) => /[A-Z]/.test(codes[at]) || new Set(codes.slice(at - 1, at + 2)).size > 1;
  return whole ? rows : rows.filter(matters);
}

function expectOutcomes(build, { scenarios }) {
  const expected = new Map(rowsFor(build).map(([codes, id]) => [id, OUTCOMES[codes[builds.indexOf(build)]]]));
  if (build === PINNED) {
    for (const { id, file } of scenarios) if (file.includes('generated')) expected.set(id, OUTCOMES['.']);
    for (const [code, id] of generatedRows) expected.set(id, OUTCOMES[code]);
  }
  expect(scenarios.map(({ id }) => id)).to.have.members([...expected.keys()]);
  const surprises = scenarios
    .filter(({ id, status, finding }) => !expected.get(id).includes(finding?.kind ?? status))
    .map(
      ({ id, status, finding, reason }) =>
        `${id}: ${finding?.kind ?? status}, not ${expected.get(id)}. ${finding?.summary ?? reason ?? ''}`,
    );
  expect(surprises, surprises.join('\n')).to.deep.equal([]);
  const withoutDecoys = scenarios.filter(({ status, caveats }) => status === 'passed' && /No decoys/.test(caveats));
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

test(`npm start passes on ${PINNED}, with every expected finding known and none to spare`, async () => {
  const out = scratch();
  const env = { ...plainEnv, LLAMA_SERVER_BIN_PATH: PINNED };
  const { exitCode, stdout } = await execa('npm', ['start', '--', '--out', out, '--keep-all'], {
    cwd: ROOT,
    env,
    extendEnv: false,
    reject: false,
  });
  const run = readJson(join(out, 'run.json'));
  expectOutcomes(PINNED, run);
  expect(exitCode, stdout).to.equal(0);
  await expectSameOffline(out, run);
  expect(run.fixed).to.deep.equal([]);
  expect(run.known).to.deep.equal(readJson(join(ROOT, 'fixtures/known.json')).known);
});

for (const build of builds.filter((name) => name !== PINNED)) {
  const skip = process.env.LOCKSTEP_TEST_ALL !== '1' && 'set LOCKSTEP_TEST_ALL=1 to run every build';
  test(`${rowsFor(build).length} scenarios have their expected outcomes on ${build}`, { skip }, async () => {
    const names = rowsFor(build).flatMap(([, id]) => ['--name', `^${id.replaceAll('.', '\\.')}$`]);
    const { run, code } = await lockstep(['run', '--strict', '--server', await serverPath(build), ...names]);
    expectOutcomes(build, run);
    expect(code).to.equal(1);
  });
}

test('the known list excuses drift in the @drift scenarios and no others, so that it holds on any device', async () => {
  const { known } = readJson(join(ROOT, 'fixtures/known.json'));
  const excused = rows.filter(([, id]) => excuseFor(known, id, 'drift')).map(([, id]) => id);
  const { scenarios } = await load({}, { tags: ['@drift'] });
  expect(excused).to.have.members(scenarios.map(({ id }) => id));
  expect(excused).to.include.members(rows.filter(([codes]) => codes.at(-1) === '~').map(([, id]) => id));
});

test('docs/findings.md names every scenario that finds a bug', () => {
  const page = readFileSync(join(ROOT, 'docs/findings.md'), 'utf8');
  const named = [...page.matchAll(/`([a-z]+\/[^`\s]+)`/g)].map(([, scenario]) => ({ scenario, kind: 'any' }));
  const missing = [...rows, ...generatedRows].filter(
    ([codes, id]) => /[A-Z]/.test(codes) && !excuseFor(named, id, 'any'),
  );
  expect(missing.map(([, id]) => id)).to.deep.equal([]);
});
