import { test } from 'node:test';

import { expect } from 'chai';

import { faultyServer, plant } from '../helpers/faulty-server.js';
import { feature, SMALL } from '../helpers/features.js';
import { runFeature } from '../helpers/lockstep.js';

const WAVE = [
  'And 2 slots',
  'And 8 max tokens to predict',
  'And 2 prompts "Hello"',
  'When the requests start together',
  'Then every reply is whole',
];
/** It also bounds the server's start, so it must leave room for a loaded machine. */
const LIMIT = 'And a time limit of 15 seconds';

test('a server that misbehaves costs one scenario, and the run goes on within bounded memory', async () => {
  const scenarios = {
    hang: [SMALL, plant('hang'), LIMIT, ...WAVE],
    freeze: [SMALL, plant('freeze'), LIMIT, ...WAVE],
    trickle: [SMALL, plant('endless-trickle'), LIMIT, ...WAVE],
    torrent: [SMALL, plant('endless-torrent'), ...WAVE],
    death: [SMALL, plant('death'), ...WAVE],
    garbage: [SMALL, plant('garbage'), ...WAVE],
    flood: [SMALL, plant('flood'), ...WAVE],
    sound: [SMALL, ...WAVE],
  };
  const { code, run, all } = await runFeature(feature(scenarios), {
    server: await faultyServer(),
    args: ['--jobs', '4'],
    env: { NODE_OPTIONS: '--max-old-space-size=200' },
  });
  expect(code, all).to.equal(1);
  expect(run.partial).to.equal(false);
  const outcomes = run.scenarios.map(({ name, status, finding }) => [name, finding?.kind ?? status]);
  expect(Object.fromEntries(outcomes), all).to.deep.equal({
    hang: 'hang',
    freeze: 'hang',
    trickle: 'hang',
    torrent: 'delivery',
    death: 'crash',
    garbage: 'delivery',
    flood: 'passed',
    sound: 'passed',
  });
  expect(all, "a server's escape codes reach no terminal").not.to.contain('\u001B');
});
