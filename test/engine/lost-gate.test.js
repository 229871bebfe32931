import { test } from 'node:test';

import { expect } from 'chai';

import { faultyServer, plant } from '../helpers/faulty-server.js';
import { feature, GATED, SMALL } from '../helpers/features.js';
import { expectOutcome, playOne } from '../helpers/in-process.js';
import { runFeature, scenario } from '../helpers/lockstep.js';
import { NO_QUEUE_LINES, reworded } from '../helpers/wrappers.js';

const LONG = GATED.with(2, 'And 400 max tokens to predict').with(3, 'And 2 prompts "Hello"');
const LATE = [...LONG.slice(0, -2), 'And it arrives at decode step 3', LONG.at(-2)];

test('the run says once why it raced, and a late arrival is inconclusive whatever is checked', async () => {
  const text = feature({
    Plain: LONG,
    Late: [...LATE, 'Then every reply is whole'],
    Healthy: [...LATE, 'Then the server is healthy'],
  });
  const { code, all, run } = await runFeature(text, { server: await reworded(NO_QUEUE_LINES) });
  expect(
    run.scenarios.map(({ status }) => status),
    all,
  ).to.deep.equal(['passed', 'inconclusive', 'inconclusive']);
  expect(run.scenarios[1].reason).to.contain('needs the starting gate');
  expect(code).to.equal(3);
  expect(all.match(/does not show when a request is queued/g)).to.have.length(1);
  expect(run.notes).to.have.length(1);
});

test('a launch that refuses to save a slot races at once, and gives the refusal as the reason', async () => {
  const text = scenario(...LONG.toSpliced(1, 0, plant('no-saving')));
  const result = await playOne(text, { server: await faultyServer(), timeoutSeconds: 3600 });
  expectOutcome(result, 'passed');
  expect(result.start).to.equal('race');
  expect(result.gateLoss).to.contain('refuses to save a slot (501');
});

test('a line that fails to come in the middle of a wave costs the gate, and is no hang', async () => {
  // The trial's requests have one or two prompts.
  const server = await reworded(`/post: .*\\/3,/.test(line) ? undefined : line`);
  const three = 'And a request to "/completion" with {"prompt": ["a", "b", "c"]}';
  const steps = [SMALL, three, 'And a prompt "a"', 'When the requests start together', 'Then every reply is whole'];
  const result = await playOne(scenario(...steps), { server, timeoutSeconds: 6 });
  expect(result).to.include({ status: 'passed', start: 'race' });
  expect(result.gateLoss).to.contain('does not show');
});

test('drift fails a race that the scenario asks for, and not one that stands in for the gate', async () => {
  const server = await faultyServer();
  const run = (when, flags) => {
    const steps = [SMALL, plant('nudged-at-random'), ...LONG.slice(1, -2), when];
    return playOne(scenario(...steps, 'Then all token probabilities are equal'), { server, flags });
  };
  expectOutcome(await run('When the requests race', []), 'drift');
  const raced = await run('When the requests start together', ['--log-file', '/dev/null']);
  expectOutcome(raced, 'inconclusive');
  expect(raced.reason).to.contain('drifted in a race');
  expect(raced.gateLoss).to.contain('--log-file');
});
