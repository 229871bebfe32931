// Just enough of a CI runner to run the scripts of the action and the examples as they are written.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

import { execa } from 'execa';
import { parse } from 'yaml';

import { ROOT, plainEnv, scratch, surroundings } from '../helpers/lockstep.js';

export const readYaml = (path) => parse(readFileSync(join(ROOT, path), 'utf8'));
export const action = readYaml('action.yml');

/** With an npm that does nothing, the scripts use this checkout as it is built, and leave it alone. */
export const withoutNpm = { PATH: `${scratch({ npm: '#!/bin/sh\n' })}${delimiter}${process.env.PATH}` };

export function bash(script, cwd, env = {}) {
  const options = { cwd, env: { ...plainEnv, LOCKSTEP_CACHE: surroundings.cacheDir, ...env } };
  return execa('bash', ['-eo', 'pipefail', '-c', script], { ...options, extendEnv: false, reject: false, all: true });
}

/** Runs the action's scripts until one fails. `outputs` holds what each step wrote, by its id. */
export async function runAction(given, cwd, env = withoutNpm) {
  const temporary = scratch({ summary: '' });
  const values = Object.fromEntries(
    Object.entries(action.inputs).map(([name, input]) => [`inputs.${name}`, given[name] ?? input.default ?? '']),
  );
  const runner = {
    GITHUB_ACTIONS: 'true',
    GITHUB_ACTION_PATH: ROOT,
    GITHUB_WORKSPACE: cwd,
    GITHUB_OUTPUT: join(temporary, 'output'),
    GITHUB_STEP_SUMMARY: join(temporary, 'summary'),
    RUNNER_TEMP: temporary,
    RUNNER_OS: 'Linux',
    RUNNER_ARCH: 'X64',
  };
  const outputs = {};
  let last;
  for (const step of action.runs.steps.filter(({ run }) => run !== undefined)) {
    writeFileSync(runner.GITHUB_OUTPUT, '');
    last = await bash(step.run, cwd, { ...runner, ...env, ...evaluate(step.env, values) });
    const lines = readFileSync(runner.GITHUB_OUTPUT, 'utf8').matchAll(/^(.+?)=(.*)$/gm);
    outputs[step.id] = Object.fromEntries([...lines].map(([, name, value]) => [name, value]));
    if (last.exitCode !== 0) break;
  }
  const summary = readFileSync(runner.GITHUB_STEP_SUMMARY, 'utf8');
  return { code: last.exitCode, all: last.all, outputs, summary, out: join(cwd, values['inputs.out']) };
}

/**
 * Runs one job of a workflow, and gives the outcome of its last step. `artifacts` maps names to folders, and its
 * "checkout" is the repository.
 */
export async function runJob({ steps }, artifacts, values = {}) {
  const cwd = scratch();
  let outcome;
  for (const step of steps) {
    const inputs = evaluate(step.with, values);
    if (step.run !== undefined) {
      const { exitCode, all } = await bash(step.run, cwd);
      if (exitCode !== 0) throw new Error(all);
    } else if (step.uses.startsWith('actions/download-artifact@')) download(inputs, artifacts, cwd);
    else if (step.uses.startsWith('actions/checkout@')) download({ name: 'checkout', path: '.' }, artifacts, cwd);
    else if (step.uses.startsWith('actions/upload-artifact@')) artifacts.set(inputs.name, join(cwd, inputs.path));
    else {
      outcome = await runAction(inputs, cwd);
      const { artifact } = outcome.outputs.lockstep;
      if (artifact !== undefined) artifacts.set(artifact, outcome.out);
    }
  }
  return outcome;
}

function download({ name, pattern, path }, artifacts, cwd) {
  if (name !== undefined) return cpSync(artifacts.get(name), join(cwd, path), { recursive: true });
  for (const [each, folder] of artifacts) {
    if (each.startsWith(pattern.replace(/\*$/, ''))) cpSync(folder, join(cwd, path, each), { recursive: true });
  }
}

function evaluate(fields, values) {
  const valueOf = (_match, expression) => {
    if (expression in values) return values[expression];
    throw new Error(`The test gives no value for ${expression}.`);
  };
  return Object.fromEntries(
    Object.entries(fields ?? {}).map(([name, text]) => [name, String(text).replace(/\$\{\{ (.*?) \}\}/g, valueOf)]),
  );
}
