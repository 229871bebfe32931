import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { loggedDevices } from '#support/backends/llama/devices.js';
import { Launcher } from '#support/backends/llama/launcher.js';
import { jobsFor } from '#support/cli/target.js';

import { PASSING, SMALL } from '../helpers/features.js';
import { expectOutcome, freshContext, playOne } from '../helpers/in-process.js';
import { lockstep, runFeature, scenario, scratch, serverPath, surroundings } from '../helpers/lockstep.js';
import { modelPath } from '../helpers/models.js';
import { wrapper } from '../helpers/wrappers.js';

const TEXT = scenario(...PASSING);
const argsOf = ({ history }) => history.launches[0].args.join(' ');
const withDevice = (name) =>
  wrapper('exec "$real" "$@"', {
    answers: `[ "$1" != --list-devices ] || exec printf 'Available devices:\\n  CUDA0: ${name} (81080 MiB, %s MiB free)\\n  BLAS: MKL (0 MiB, 0 MiB free)\\n' $RANDOM`,
  });

test('a run records the version, the backend and the variables that reached the server', async () => {
  const env = {
    GGML_CPU_DISABLE_FUSION: '1',
    LLAMA_GRAPH_REUSE_DISABLE: '1',
    LLAMA_ARG_CTX_SIZE: '9',
    LLAMA_X_TOKEN: 'secret',
  };
  const { run, out } = await runFeature(TEXT, { env });
  expect(run.server.version).to.equal('1 (3c585b3)');
  expect(run.server.variables).to.deep.equal({
    GGML_CPU_DISABLE_FUSION: '1',
    LLAMA_GRAPH_REUSE_DISABLE: '1',
    LLAMA_X_TOKEN: 'REDACTED',
  });
  expect(run.machine).to.deep.include({ backend: 'CPU', devices: [] });
  expect(readFileSync(join(out, 'report.html'), 'utf8')).to.contain('GGML_CPU_DISABLE_FUSION=1');
});

test("default jobs fit the free memory of the devices in use, and the user's number stands", async () => {
  const listing = 'CUDA0: Small (8000 MiB, 2000 MiB free)\\n  CUDA1: Middling (8000 MiB, 7900 MiB free)';
  const server = await wrapper('exec "$real" "$@"', {
    answers: `[ "$1" != --list-devices ] || exec printf 'Available devices:\\n  ${listing}\\n'`,
  });
  const target = await Launcher.find(server, surroundings);
  const jobsWith = (flags, more) => jobsFor(target, { flags, ...more });
  expect(await jobsWith([])).to.deep.equal({ least: 1, most: 1 });
  expect((await jobsWith(['-dev', 'CUDA1'])).most).to.equal(3);
  expect((await jobsWith(['-dev', 'none'])).most).to.be.at.least(8);
  expect(await jobsWith([], { jobs: 6 })).to.deep.equal({ least: 6, most: 6 });
  expect(await jobsWith(['-dev', 'none'], { model: 'own.gguf' })).to.deep.equal({ least: 1, most: 1 });
});

test('a device is recorded, and makes another machine unless the flags leave it out', async () => {
  const machineOn = async (server, args) => (await runFeature(TEXT, { server, args })).run.machine;
  const h100 = await withDevice('NVIDIA H100');
  const [first, again, other, none] = [
    await machineOn(h100),
    await machineOn(h100),
    await machineOn(await withDevice('NVIDIA A10')),
    await machineOn(h100, ['--', '-dev', 'none']),
  ];
  expect(first).to.deep.include({ backend: 'CUDA', devices: ['CUDA0: NVIDIA H100'], fingerprint: again.fingerprint });
  expect(new Set([first, other, none].map(({ fingerprint }) => fingerprint)).size).to.equal(3);
  expect(none).to.deep.equal(await machineOn(undefined));
});

test('a server that cannot list its devices has them read from its log', () => {
  const log = 'ggml_cuda_init: found 1 CUDA devices:\n  Device 0: NVIDIA H100, compute capability 9.0, VMM: yes\n';
  expect(loggedDevices(log)).to.deep.equal(['CUDA0: NVIDIA H100']);
});

test('an installed build stays on the CPU unless a flag or N_GPU_LAYERS asks otherwise', async () => {
  const context = await freshContext(await serverPath(), { env: { ...process.env, N_GPU_LAYERS: '0' } });
  expect(argsOf(await playOne(TEXT))).to.contain('-dev none');
  for (const options of [{ flags: ['-ngl', '0'] }, { context }, { server: await wrapper('exec "$real" "$@"') }]) {
    expect(argsOf(await playOne(TEXT, options))).not.to.contain('-dev');
  }
});

test('the model that -m names among the flags is the one recorded', async () => {
  const path = await modelPath('one-layer');
  const [flagged, named] = [
    await playOne(TEXT, { flags: ['-m', path] }),
    await playOne(TEXT.replace('small', 'one-layer')),
  ];
  expect(flagged.outputHash).to.equal(named.outputHash);
  expect(flagged.models.map(({ fingerprint }) => fingerprint)).to.deep.equal([named.models[0].fingerprint]);
});

test("the user's config.ini is out of the server's sight, and the system's is refused", async () => {
  const reading = await wrapper(`file=\${XDG_CONFIG_HOME:-$HOME/.config}/llama.cpp/config.ini
    [ ! -e "$file" ] || set -- "$@" --top-k 1
    exec "$real" "$@"`);
  const home = scratch({ '.config/llama.cpp/config.ini': '[*]\ntop-k = 1\n' });
  for (const XDG_CONFIG_HOME of ['', join(home, '.config')]) {
    const context = await freshContext(reading, { env: { ...process.env, HOME: home, XDG_CONFIG_HOME } });
    expect((await playOne(TEXT, { context })).outputHash).to.equal((await playOne(TEXT)).outputHash);
  }
  const server = await wrapper('echo "using config file: /etc/llama.cpp/config.ini" >&2; exec "$real" "$@"');
  const { code, stderr } = await runFeature(TEXT, { server });
  expect(code).to.equal(2);
  expect(stderr).to.match(/^\/etc\/llama\.cpp\/config\.ini: .*Move it away/m);
});

test('adapters load from a folder whose name holds a colon and a comma', async () => {
  const steps = ['And the adapter A is loaded at scale 0.5', 'And the adapter B is loaded'];
  const text = scenario(SMALL, ...steps, ...PASSING.slice(1), 'And the answer would change without adapters');
  const plain = await playOne(text);
  expectOutcome(plain, 'passed');
  const [folder, temporary] = [join(scratch({ 'C:a,b/my.feature': text }), 'C:a,b'), scratch()];
  // From inside the folder, a relative path will do. From elsewhere it takes copies.
  for (const cwd of [folder, scratch()]) {
    const env = { LOCKSTEP_CACHE: folder, TMPDIR: temporary, NODE_DISABLE_COMPILE_CACHE: '1' };
    const { scenarios, all } = await lockstep(['run', join(folder, 'my.feature'), '--server', await serverPath()], {
      cwd,
      env,
    });
    expect(scenarios[0], all).to.include({ status: 'passed', outputHash: plain.outputHash });
    expect(readdirSync(temporary)).to.deep.equal([]);
  }
});
