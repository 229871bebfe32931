// Runs features inside the test's own process, which spares each of them the start of the command line.
import { expect } from 'chai';

import { Launcher } from '#support/backends/llama/launcher.js';
import { RunContext } from '#support/engine/run-context.js';
import { Suite } from '#support/gherkin/suite.js';

import { scratch, serverPath, surroundings } from './lockstep.js';

const contexts = new Map();

/** One context for each program, so that its probes and references are paid for once. */
function contextFor(server) {
  if (!contexts.has(server)) contexts.set(server, freshContext(server));
  return contexts.get(server);
}

export async function freshContext(server, changes = {}) {
  return new RunContext(await Launcher.find(server, { ...surroundings, ...changes }));
}

/** Checks and selects scenarios, with no server. `files` is my.feature's content, or several files by name. */
export function load(files, options = {}) {
  const named = typeof files === 'string' || Buffer.isBuffer(files) ? { 'my.feature': files } : files;
  const cwd = scratch(named);
  return Suite.load({ features: Object.keys(named), steps: [], tags: [], names: [], cwd, ...options });
}

/** Each scenario's result in the order of the file, with its plan and its history. */
async function play(text, { build, server, context, known = [], repeat = 1, jobs = 1, ...overrides } = {}) {
  const suite = await load(text);
  const results = [];
  const session = {
    context: context ?? (await contextFor(server ?? (await serverPath(build)))),
    overrides: { flags: [], ...overrides },
    known,
    repeat,
    onEnd: async (result, plan, { history }) => void results.push({ ...result, plan, history }),
  };
  await suite.run(session, { least: jobs, most: jobs });
  return results.sort((a, b) => a.line - b.line);
}

export async function playOne(text, options) {
  const results = await play(text, options);
  expect(results).to.have.length(1);
  return results[0];
}

/** Asserts a result's kind of finding, or with no finding its status. A failure shows what was said. */
export function expectOutcome(result, outcome) {
  const { status, finding, reason } = result;
  const said = finding ? [finding.summary, ...finding.details].join(' ') : reason;
  expect(finding?.kind ?? status, said).to.equal(outcome);
}
