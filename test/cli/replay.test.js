import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { SAVINGS } from '../helpers/editors.js';
import { faultyServer } from '../helpers/faulty-server.js';
import { SMALL } from '../helpers/features.js';
import { lockstep, LONG, readJson, runFeature, scenario, scratch, serverPath } from '../helpers/lockstep.js';
import { modelBytes } from '../helpers/models.js';

const faulty = await faultyServer({ fault: 'seed-constant' });
const sound = await serverPath();
const steps = [SMALL, 'And the prompt "Hello" with seeds 1 and 2', 'When the requests are sent one after another'];
const recorded = await runFeature(scenario(...steps, 'Then all predictions are different'), { server: faulty });
const [original] = recorded.scenarios;

/** Replays the bundle from a folder of its own, after `edit` has changed it. */
function replay(server, args = [], { edit = () => {}, save = (text) => text, files, env } = {}) {
  const bundle = readJson(join(recorded.out, original.bundle));
  edit(bundle);
  const cwd = scratch({ 'b.json': save(JSON.stringify(bundle, undefined, 1)), ...files });
  return lockstep(['replay', 'b.json', '--server', server, ...args], { cwd, env });
}

test('a bundle gives the same finding from an empty cache, even as an editor saved it', async () => {
  const { code, run, scenarios } = await replay(faulty, [], {
    save: SAVINGS['UTF-16LE'],
    env: { LOCKSTEP_CACHE: scratch() },
  });
  expect(code).to.equal(1);
  expect(scenarios[0]).to.deep.include({ id: original.id, finding: original.finding, outputHash: original.outputHash });
  expect(run.notes.join()).to.contain('showed again, with the same output').and.not.contain('differs');
});

test('a bundle is found by its id, and its run stays even if the id is mistyped', async () => {
  const id = original.bundle.slice(-13, -5);
  const cwd = scratch();
  for (const folder of ['runs/latest', 'other']) cpSync(recorded.out, join(cwd, folder), { recursive: true });
  const mistyped = await lockstep(['replay', '00000000', '--server', faulty], { cwd });
  expect([mistyped.code, mistyped.stderr]).to.deep.equal([
    2,
    "00000000: no bundle in runs/latest/bundles has this id. For a run in another folder, write FOLDER/00000000, or give the bundle's path.",
  ]);
  for (const args of [
    ['replay', id, '--server', faulty],
    ['judge', id],
    ['judge', `other/${id}`, '--out', 'other'],
  ]) {
    const { code, all } = await lockstep(args, { cwd });
    expect(code, all).to.equal(1);
  }
  for (const folder of ['runs/latest', 'other'])
    expect(readJson(join(cwd, folder, 'run.json')).command).to.equal('run');
  cpSync(join(recorded.out, original.bundle), join(cwd, `other/bundles/twin-${id}.json`));
  expect((await lockstep(['judge', `other/${id}`], { cwd })).stderr).to.include('several bundles have this id');
});

test('it says when the binary, the model or the CPU differ', async () => {
  const { code, stdout } = await replay(sound, ['--model', 'other.gguf'], {
    edit: (bundle) => (bundle.machine.fingerprint = 'another'),
    files: { 'other.gguf': await modelBytes('one-layer') },
  });
  expect(code).to.equal(0);
  for (const note of ['binary differs', 'model differs', 'CPU differs', 'did not show'])
    expect(stdout).to.contain(note);
});

test('--git-bisect exits 1 with the finding, 0 without, and 125 where a build cannot tell', LONG, async () => {
  const broken = join(scratch({ server: '#!/bin/sh\nexit 1\n' }), 'server');
  const codes = [];
  for (const server of [faulty, sound, broken, 'never/built'])
    codes.push((await replay(server, ['--git-bisect'])).code);
  expect(codes).to.deep.equal([1, 0, 125, 125]);
});

test("a bundle's unsafe flag is refused before any server starts", async () => {
  const { code, stderr, cwd } = await replay(sound, [], {
    edit: ({ plan }) => plan.flags.push('--log-file', 'written'),
  });
  expect(code).to.equal(2);
  expect(stderr).to.contain('--log-file');
  expect(existsSync(join(cwd, 'written'))).to.equal(false);
});

test('the server that a bundle names is never run', async () => {
  const { code, cwd } = await replay(sound, [], {
    edit: (bundle) => (bundle.server.name = './theirs'),
    files: { theirs: '#!/bin/sh\ntouch ran\n' },
  });
  expect([code, existsSync(join(cwd, 'ran'))]).to.deep.equal([0, false]);
});

test('a model file is found beside the bundle, and asked for where it is not', async () => {
  const edit = ({ plan }) => (plan.actions[0].server.model = { kind: 'file', path: '/elsewhere/tiny.gguf' });
  expect((await replay(sound, [], { edit, files: { 'tiny.gguf': await modelBytes() } })).code).to.equal(0);
  const { code, stderr } = await replay(sound, [], { edit });
  expect(code).to.equal(2);
  expect(stderr).to.contain('tiny.gguf').and.contain('--model');
});

test('a bundle that was cut short, or whose plan was emptied, cannot pass', async () => {
  const cut = await replay(sound, [], { save: (text) => text.slice(0, 500) });
  expect(cut.code).to.equal(2);
  expect(cut.stderr).to.match(/^b\.json:\d+: this is not valid JSON/);
  expect((await replay(sound, [], { edit: ({ plan }) => (plan.actions = []) })).code).to.equal(3);
});

test('a finding that only repeats showed is replayed with as many', LONG, async () => {
  const server = await faultyServer({ fault: 'seed-ignored' });
  const once = scenario(SMALL, 'And a prompt "Hello"', 'When the request is sent', 'Then every reply is whole');
  const { out, scenarios } = await runFeature(once, { server, args: ['--repeat', '2'] });
  const again = (on) => lockstep(['replay', join(out, scenarios[0].bundle), '--server', on, '--git-bisect']);
  expect([(await again(server)).code, (await again(sound)).code]).to.deep.equal([1, 0]);
});

test("a replay with another tolerance does not take the recorded bundle's name", LONG, async () => {
  const [same, other] = [await replay(faulty), await replay(faulty, ['--tolerance', '0.3'])];
  expect(same.scenarios[0].bundle).to.equal(original.bundle);
  expect(other.scenarios[0].bundle).to.be.a('string').and.not.equal(original.bundle);
});
