import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { execa } from 'execa';

import { installBuild } from '#support/cache/builds.js';
import { cacheFolder } from '#support/cache/folder.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const MAIN = join(ROOT, 'dist/support/cli/main.js');
/** Also run what takes too long for every change. */
export const WHOLE = process.env.LOCKSTEP_TEST_WHOLE === '1';
/** The options of a test that `npm test` leaves to `.ci/run`: a run of the suite, a whole search or an install. */
export const LONG = { skip: !WHOLE && process.env.LOCKSTEP_TEST_ALL !== '1' && 'long: LOCKSTEP_TEST_ALL=1 runs it' };
export const surroundings = { cwd: ROOT, env: process.env, cacheDir: cacheFolder(process.env), notify: () => {} };

/** The path of a real llama-server, installed into the cache on first use. */
export function serverPath(build = 'b9222') {
  if (process.env.npm_lifecycle_event === 'test:unit')
    throw new Error('A unit test needs no server. Rename this file.');
  return installBuild(build, surroundings).then(({ path }) => path);
}

const folders = [];
process.on('exit', () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A temporary folder that holds `files`, given by relative path. Those that start with #! are executable. */
export function scratch(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'lockstep-test-')));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, { mode: String(content).startsWith('#!') ? 0o755 : 0o644 });
  }
  return folder;
}

/** For a child that reaches a registry. The others go without, since Node takes longer to read these than to start. */
export const certificates = { NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS };
delete process.env.NODE_EXTRA_CA_CERTS;

/** The tests' own environment, less what would make a command act as a step of the CI job that runs them. */
export const plainEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(GITHUB_|LLAMA_|FORCE_COLOR$|NODE_TEST_CONTEXT$)/.test(name)),
);

/** Starts the command line, and returns execa's subprocess. */
export function startLockstep(args, { cwd = scratch(), env = {}, ...options } = {}) {
  return execa(process.execPath, [MAIN, ...args], {
    cwd,
    env: { ...plainEnv, ...env },
    extendEnv: false,
    reject: false,
    all: true,
    ...options,
  });
}

/** Runs the command line to its end. `run` is its run.json, and `scenarios` that run's results. */
export async function lockstep(args, { cwd = scratch(), ...options } = {}) {
  const { exitCode: code, stdout, stderr, all } = await startLockstep(args, { cwd, ...options });
  const named = args.includes('--out') ? args[args.indexOf('--out') + 1] : 'runs/latest';
  const given = named.startsWith('/') ? named : join(cwd, named);
  // These two leave the run that their bundle came from.
  const isBeside = ['replay', 'judge'].includes(args[0]) && existsSync(join(given, args[0]));
  const out = isBeside ? join(given, args[0]) : given;
  const run = existsSync(join(out, 'run.json')) ? readJson(join(out, 'run.json')) : undefined;
  return { code, stdout, stderr, all, cwd, out, run, scenarios: run?.scenarios };
}

/** Runs the text of a feature, as my.feature, on a real build or on the program at `server`. */
export async function runFeature(text, { build, server, args = [], files = {}, ...options } = {}) {
  const cwd = scratch({ 'my.feature': text, ...files });
  return lockstep(['run', 'my.feature', '--server', server ?? (await serverPath(build)), ...args], { cwd, ...options });
}

/** The same on a server that is already running. */
export function runOn(url, feature, args = [], env = {}) {
  return lockstep(['run', 'my.feature', '--url', url, '--rate', '1000', ...args], {
    cwd: scratch({ 'my.feature': feature }),
    env,
  });
}

/** The options that select just these scenarios. */
export function named(ids) {
  return ids.flatMap((id) => ['--name', `^${id.replaceAll('.', '\\.')}$`]);
}

/** A feature of one scenario, with these lines as its steps. The first stands on line 3. */
export function scenario(...steps) {
  return `Feature: Mine\n  Scenario: One\n${steps.map((step) => `    ${step}\n`).join('')}`;
}

export function readJson(path) {
  return JSON.parse(readFileSync(path, 'utf8'));
}
