import { test } from 'node:test';

import { expect } from 'chai';

import { SMALL } from '../helpers/features.js';
import { expectOutcome, freshContext, playOne } from '../helpers/in-process.js';
import { scenario, serverPath } from '../helpers/lockstep.js';

const ONE = [
  'And 8 max tokens to predict',
  'And a prompt "Hello"',
  'When the request is sent',
  'Then every reply is whole',
];
const withFlags = (flags, options) => playOne(scenario(SMALL, `And the server flags "${flags}"`, ...ONE), options);

test('one slot means one slot, even on a build that turns -np 1 into four', async () => {
  const result = await playOne(scenario(SMALL, 'And 1 slots', ...ONE), { build: 'b6999' });
  expectOutcome(result, 'passed');
  expect(result.history.launches[0]).to.include({ slots: 1 }).and.have.property('args').that.includes('-kvu');
  expect(result.notes.join()).to.contain('-kvu');
});

test("the user's own -np 1 is never corrected", async () => {
  const text = scenario(SMALL, 'And the server flags "-np 1"', 'Then the server has 1 slot');
  const result = await playOne(text, { build: 'b6999' });
  expectOutcome(result, 'setting');
  expect(result.history.launches[0].args).not.to.include('-kvu');
  expectOutcome(await withFlags('-np 1', { build: 'b6999' }), 'inconclusive');
});

test("flags follow the settings as written, the command line's last, and the address stays on loopback", async () => {
  const { history } = await withFlags("-ub 7 --alias 'two words'", { flags: ['-ub', '9'] });
  const args = history.launches[0].args.join('|');
  expect(args)
    .to.contain('|-ub|7|--alias|two words|-ub|9|')
    .and.match(/\|--host\|127\.0\.0\.1\|--port\|\d+$/);
});

test('a flag that this build lacks is unsupported, and one that no build has is an error', async () => {
  expectOutcome(await withFlags('--cache-ram 0', { build: 'b5649' }), 'unsupported');
  const mistyped = await withFlags('--cache-rum 0');
  expectOutcome(mistyped, 'error');
  expect(mistyped.reason).to.contain('--cache-rum');
});

test("llama.cpp's variables in the environment change nothing", async () => {
  const hidden = { LLAMA_ARG_CACHE_TYPE_K: 'q8_0', LLAMA_ARG_ENDPOINT_PROPS: 'x', LLAMA_API_KEY: 'secret' };
  const context = await freshContext(await serverPath(), { env: { ...process.env, ...hidden } });
  const [plain, surrounded, flagged] = await Promise.all([
    withFlags(''),
    withFlags('', { context }),
    withFlags('-ctk q8_0'),
  ]);
  expect(surrounded).to.include({ status: 'passed', outputHash: plain.outputHash });
  expect(flagged.outputHash, 'the setting would have shown').not.to.equal(plain.outputHash);
});

test('a restart is a new process, which gives the same answer', async () => {
  const again = ['When the server restarts', 'And the same request again', 'And the request is sent'];
  const result = await playOne(
    scenario(SMALL, ...ONE.slice(0, -1), ...again, 'Then all token probabilities are equal'),
  );
  expectOutcome(result, 'passed');
  expect(result.history.exchanges.map(({ launch }) => launch)).to.deep.equal([0, 1]);
});

test('a wave that follows a check is gated all the same', async () => {
  const wave = ['Given 2 prompts "a"', 'When the requests start together', 'Then every reply is whole'];
  expect(await playOne(scenario(SMALL, 'And 2 slots', ...ONE, ...wave))).to.include({
    status: 'passed',
    start: 'gate',
  });
});
