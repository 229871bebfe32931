// A scenario keeps every finding that it makes, and passes only what it saw.
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { faultyServer, plant } from '../helpers/faulty-server.js';
import { FAILING, PASSING, SMALL } from '../helpers/features.js';
import { expectOutcome, playOne } from '../helpers/in-process.js';
import { runFeature, scenario, scratch } from '../helpers/lockstep.js';
import { wrapper } from '../helpers/wrappers.js';

const SENT = 'When the request is sent';
const TWO_FAULTS = scenario(...FAILING, 'Given a prompt "a"', SENT, 'Then every answer has 9 tokens');
const entry = (kind) => ({ scenario: '*', kind, reason: 'Old.' });
const startsOnce = () => wrapper('mkdir "$here/started" && exec "$real" "$@"');

test('it goes on past a finding, and is known only if every finding is', async () => {
  const kindsWith = async (...known) => {
    const { status, finding, further } = await playOne(TWO_FAULTS, { known });
    return [status, finding.kind, ...further.map(({ kind }) => kind)];
  };
  expect(await kindsWith()).to.deep.equal(['failed', 'sampler', 'setting']);
  expect(await kindsWith(entry('sampler'))).to.deep.equal(['failed', 'setting', 'sampler']);
  expect(await kindsWith(entry('sampler'), entry('setting'))).to.deep.equal(['known', 'sampler', 'setting']);
});

test('checks in a row report a broken reply once', async () => {
  const steps = [...PASSING.toSpliced(1, 0, plant('dropped-id')), 'And every answer has 8 tokens'];
  const result = await playOne(scenario(...steps), { server: await faultyServer() });
  expectOutcome(result, 'delivery');
  expect(result.further).to.equal(undefined);
});

test('a finding outranks a repeat that cannot start, and keeps its bundle', async () => {
  const server = await wrapper(
    'case "$*" in *"-c 2048 -t 1"*) mkdir "$here/started" || exit 1 ;; esac; exec "$real" "$@"',
  );
  const { code, all, scenarios } = await runFeature(scenario(...FAILING), { server, args: ['--repeat', '2'] });
  expect(code, all).to.equal(1);
  expect(scenarios[0].bundle).to.be.a('string');
  expect(all).to.contain('Also error: The server ended');
});

test('a known finding does not hide the error after it', async () => {
  const text = scenario(...FAILING, 'When the server restarts', 'Then the server is healthy');
  expect((await playOne(text, { server: await startsOnce() })).status).to.equal('failed');
  expect((await playOne(text, { server: await startsOnce(), known: [entry('sampler')] })).status).to.equal('error');
});

test('"not supported" for a request that works alone is a finding', async () => {
  const steps = [SMALL, plant('not-supported@company'), 'And 2 slots', 'And 2 prompts "a"'];
  const text = scenario(...steps, 'When the requests start together', 'Then all answers are equal, drift aside');
  const server = await faultyServer();
  expectOutcome(await playOne(text, { server }), 'delivery');
  expectOutcome(await playOne(text.replace('@company', ''), { server }), 'unsupported');
});

test('"all slots are idle" passes on what the server shows, and is inconclusive where it shows nothing', async () => {
  const text = scenario(
    SMALL,
    'And the server flags "--no-slots"',
    'And a prompt "a"',
    SENT,
    'Then all slots are idle',
  );
  expect(await playOne(text)).to.deep.include({ status: 'passed', evidence: ['No slot is busy.'] });
  const server = await wrapper(
    'for word; do shift; [ "$word" = --metrics ] || set -- "$@" "$word"; done; exec "$real" "$@"',
  );
  expectOutcome(await playOne(text, { server }), 'inconclusive');
});

test('\\n and \\t mean in prompts and texts what they do in JSON', async () => {
  const grammar = String.raw`{"grammar": "root ::= \"a\\nb\\tc\""}`;
  const outcomeOf = async (check) => {
    const result = await playOne(scenario(SMALL, String.raw`And a prompt "x\ny\\n\frac" with ${grammar}`, SENT, check));
    expect(result.history.exchanges[0].body.prompt).to.equal('x\ny\\n\\frac');
    return result.status;
  };
  expect(await outcomeOf(String.raw`Then every text lacks "\n"`)).to.equal('failed');
  expect(await outcomeOf(String.raw`Then every text is "a\nb\t\u0063"`)).to.equal('passed');
  expect(await outcomeOf(String.raw`Then every text lacks "\\n"`)).to.equal('passed');
});

test('a server that dies of one model as it starts has crashed, and one that dies of any is an error', async () => {
  const text = scenario('Given the generated model "recurrent"', 'Then the server is healthy');
  const dying = (pattern) => wrapper(`case "$*" in ${pattern}) ulimit -c 0; kill -ABRT $$ ;; esac; exec "$real" "$@"`);
  expectOutcome(await playOne(text, { server: await dying('*mamba-*') }), 'crash');
  expectOutcome(await playOne(text, { server: await dying('*') }), 'error');
});

test('twelve jobs print no warning', async () => {
  const rows = Array.from({ length: 12 }, (_, row) => `|${row}|\n`).join('');
  const text = `${scenario(SMALL, 'And a prompt "<n>"', SENT, 'Then every reply is whole').replace('Scenario', 'Scenario Outline')}Examples:\n|n|\n${rows}`;
  const { code, stderr } = await runFeature(text, { args: ['--jobs', '12', '--out', join(scratch(), 'out')] });
  expect([code, stderr]).to.deep.equal([0, '']);
});
