import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { withValues } from '#support/backends/llama/options.js';
import { joinWords, splitWords } from '#support/core/shell.js';
import { tuningSchema } from '#support/core/own-requests.js';

import { faultyServer } from '../helpers/faulty-server.js';
import { lockstep, LONG, scratch, serverPath } from '../helpers/lockstep.js';
import { modelPath } from '../helpers/models.js';
import { startLlama } from '../helpers/running-servers.js';
import { chat, DRIFTING, linesOf, onRequests, plainTexts, prompts } from './requests.js';

test(
  'plain calls give one text under the flags that it picks, and several under those given',
  LONG,
  async (context) => {
    const requests = prompts(4, { n_predict: 32, temperature: 1 });
    const given = { ...DRIFTING, flags: [...DRIFTING.flags, ...'-fa off --no-repack -ctk f32 -ctv f32'.split(' ')] };
    const { code, all, stdout, report } = await onRequests('tune', [...requests, chat('No seed')], given);
    const { settings, choice, leftOut } = tuningSchema.parse(report);
    expect([code, choice?.stable, choice?.total, leftOut.map(({ id }) => id)], all).to.deep.equal([3, 4, 4, ['5']]);
    const speeds = settings.map(({ tokensPerSecond }) => tokensPerSecond);
    expect(speeds).to.deep.equal(speeds.toSorted((a, b) => b - a));
    expect(settings.find(({ serverFlags }) => serverFlags.length === 0).stable).to.be.below(4);
    expect(stdout).to.include(choice.commandLine);

    const most = [];
    for (const flags of [splitWords(choice.commandLine).slice(3), given.flags]) {
      const { url, stop } = await startLlama({ model: DRIFTING.model, flags });
      context.after(stop);
      const bodies = requests.map((body) => ({ ...body, ...choice.requestFields }));
      most.push(Math.max(...(await plainTexts(url, bodies)).map(({ size }) => size)));
    }
    expect(most[0]).to.equal(1);
    expect(most[1]).to.be.above(1);
  },
);

test('where one flag is enough, it picks that one', LONG, async () => {
  const request = chat('When is the boat?', { temperature: 0, max_tokens: 32 });
  const { code, all, report } = await onRequests('tune', [request], { model: 'Q4_0', flags: ['-np', '1'] });
  const { serverFlags, tokensPerSecond } = report.choice;
  const lone = report.settings.find((each) => each.serverFlags.join() === '--no-cache-prompt');
  expect([code, lone.stable], all).to.deep.equal([0, 1]);
  // A busy machine may make another setting the faster in every pass.
  if (withValues(serverFlags).length > 1) {
    expect(report.choice.passes, all).to.have.length.of.at.least(5);
    expect(tokensPerSecond, all).to.be.above(1.1 * lone.tokensPerSecond);
  }
});

test('with three of four requests refused, a confirmed choice is no pass', async () => {
  const refused = ['a', 'b', 'c'].map((text) => chat(text, { messages: text }));
  const flags = '-np 1 -kvu -fa off -ub 1 --no-repack --no-cache-prompt -ctk f32 -ctv f32'.split(' ');
  const { code, all, report } = await onRequests('tune', [...prompts(1), ...refused], { flags });
  expect([code, report.choice?.stable, report.leftOut.length], all).to.deep.equal([3, 1, 3]);
  expect(all).to.include('? As given, 1 of 4 requests kept their text');
});

test('where the seed is ignored, no setting is advised', async () => {
  const server = await faultyServer({ fault: 'seed-ignored' });
  const { code, all, report } = await onRequests('tune', prompts(1), {
    server,
    flags: ['-np', '1', '-fa', 'off', '-ub', '1', '--no-repack', '--no-cache-prompt'],
  });
  expect([code, report.choice, report.partial], all).to.deep.equal([1, undefined, false]);
  expect(all).to.include('No setting that was tried keeps every request stable');
});

test('when its time is up, it advises nothing that it has not confirmed', async () => {
  const { code, all, report } = await onRequests('tune', prompts(500, { n_predict: 64 }), {
    args: ['--minutes', '0.03'],
  });
  expect([code, report.choice, report.partial], all).to.deep.equal([3, undefined, true]);
});

test('a key in a command that is one quoted word is in no output', async () => {
  const key = 'sk-very-secret-123';
  const command = joinWords([
    await serverPath(),
    '-m',
    await modelPath('small'),
    '-t',
    '1',
    '-np',
    '1',
    '--api-key',
    key,
  ]);
  const cwd = scratch({ 'my.jsonl': linesOf(prompts(1)) });
  const { code, all, out } = await lockstep(['tune', 'my.jsonl', '--rounds', '2', '--', command], { cwd });
  expect(code, all).to.equal(0);
  expect(all + readFileSync(join(out, 'tune.json'), 'utf8'))
    .to.contain('--api-key')
    .and.not.contain(key);
});
