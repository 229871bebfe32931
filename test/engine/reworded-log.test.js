import { test } from 'node:test';

import { expect } from 'chai';

import { GATED, SMALL } from '../helpers/features.js';
import { expectOutcome, freshContext, playOne } from '../helpers/in-process.js';
import { scenario } from '../helpers/lockstep.js';
import { reworded, SCRAMBLED, wrapper } from '../helpers/wrappers.js';

const WAVE = scenario(
  'Given the generated model "Q4_0"',
  'And 4 slots',
  'And a prompt "Once upon a time" with {"n_predict": 20}',
  'And a request to "/completion" with {"prompt": ["a", "The tide came in"], "n_predict": 9}',
  'And a prompt "List three things that" with {"n_predict": 6}',
  'And it arrives at decode step 5',
  'When the requests start together',
  'Then every reply is whole',
);
const spansOf = ({ history }) => history.waves[0].spans;

for (const [build, name, expression] of [
  ['b9222', 'no word left', SCRAMBLED],
  ['b5649', 'no word left', SCRAMBLED],
  // It posts a request's tasks in reverse.
  ['b7700', 'no word left', SCRAMBLED],
  ['b9222', 'other fields', `'[' + Date.now() + '] ' + line.replaceAll(' = ', ':').replace('|', 'of') + ' (end)'`],
]) {
  test(`${build}, behind a log with ${name}, gives the same output and the same schedule`, async () => {
    const plain = await playOne(WAVE, { build });
    const result = await playOne(WAVE, { server: await reworded(expression, { build }) });
    expectOutcome(result, 'passed');
    expect(result).to.include({ start: 'gate', outputHash: plain.outputHash });
    expect(spansOf(result)).to.deep.equal(spansOf(plain));
    expect(spansOf(result).find(({ request }) => request === 2).firstDecode).to.equal(5);
  });
}

test('a decode is counted though a setting changes the look of the first line that marks it', async () => {
  // As on b10470, where that line prints the adapters' address, or "(nil)".
  const server = await reworded(`line.includes('decoding batch') ? undefined : line`);
  const result = await playOne(scenario(...GATED.toSpliced(1, 0, 'And the adapter A is loaded')), { server });
  expect(result.evidence).to.include('The requests ran side by side for 8 of 16 decodes.');
});

test('with no line about slots the gate still holds, and the decode counter shows the overlap', async () => {
  const text = scenario(...GATED);
  const result = await playOne(text, { server: await reworded(`/ slot /.test(line) ? undefined : line`) });
  expect(result).to.include({ status: 'passed', start: 'gate', outputHash: (await playOne(text)).outputHash });
  expect(result.evidence.join()).to.contain('24 tokens in 16 decodes');
});

for (const flags of [
  ['--no-log-prefix', '--no-log-timestamps'],
  ['--log-colors', 'on'],
]) {
  test(`${flags.join(' ')} keeps the gate`, async () => {
    expect(await playOne(scenario(...GATED), { flags })).to.include({ status: 'passed', start: 'gate' });
  });
}

test("a server that stalls for five seconds in the gate's trial is gated all the same", async () => {
  // The first launch is the trial. It is stopped once the trial has made its first mark.
  const stalling = await wrapper(`if mkdir "$here/tried" 2>/dev/null; then
    for word; do [ "$last" = --slot-save-path ] && folder=$word; last=$word; done
    (until compgen -G "$folder*mark*" >/dev/null; do :; done; kill -STOP $$; touch "$here/stalled"; sleep 5; kill -CONT $$) &
  elif [ ! -e "$here/stalled" ]; then exit 1; fi
  exec "$real" "$@"`);
  expect(await playOne(scenario(...GATED), { server: stalling })).to.include({ status: 'passed', start: 'gate' });
});

test('a trial that a short time limit ended is made again for a scenario with a longer one', async () => {
  const context = await freshContext(await wrapper('sleep 1; exec "$real" "$@"'));
  expectOutcome(await playOne(scenario(...GATED), { context, timeoutSeconds: 0.3 }), 'error');
  expect(await playOne(scenario(...GATED), { context })).to.include({ status: 'passed', start: 'gate' });
});

test('an old build is ready only after its first idle pass, whatever its log calls that', async () => {
  const steps = ['And the prompt cache is on', 'And 2 prompts "Once upon a time"'];
  const checks = ['When the requests are sent one after another', 'Then every reply is whole', 'And the cache was hit'];
  const server = await reworded(SCRAMBLED, { build: 'b5649' });
  expectOutcome(await playOne(scenario(SMALL, ...steps, ...checks), { server }), 'passed');
});
