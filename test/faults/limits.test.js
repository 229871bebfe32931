import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { LIMITS } from '#support/core/limits.js';

import { lockstep, scenario, scratch } from '../helpers/lockstep.js';

const CAPPED = { NODE_OPTIONS: '--max-old-space-size=192' };
const ENDING = ['When the requests start together', 'Then every reply is whole'];
const times = (count, line) => Array.from({ length: count }, () => line);
const outline = (rows, prompt) =>
  `${scenario(`Given a prompt "${prompt}"`, ...ENDING).replace('Scenario', 'Scenario Outline')}Examples:\n|n|\n${'|1|\n'.repeat(rows)}`;

/** Each file's content, and what its refusal says. */
const FEATURES = {
  examples: [outline(LIMITS.scenarios + 1, '<n>'), 'at most 20000 scenarios'],
  rows: [outline(1e6, '<n>'), 'lines and table cells'],
  cells: [`${outline(1, '<n>')}${'|'.repeat(4e6)}`, 'lines and table cells'],
  expansion: [outline(10_000, 'a'.repeat(1e5)), 'would expand past'],
  substitution: [outline(1, '<n>'.repeat(2e4)).replace('|1|', `|${'a'.repeat(2e4)}|`), 'would expand past'],
  nesting: [
    scenario('Given a request to "/completion":', '"""', '['.repeat(1e6), '"""', ...ENDING),
    'nested more than',
  ],
  wave: [scenario('Given 2000000000 prompts "a"', ...ENDING), 'at most 1024 requests'],
  repeats: [
    scenario('Given 1024 prompts "a"', ENDING[0], ...times(2, 'And the same requests again'), ...ENDING),
    'at most 1024 requests',
  ],
  slots: [scenario('Given 257 slots', 'And a prompt "a"', ...ENDING), 'from 1 to 256'],
  prompt: [scenario('Given a prompt of 2000000000 tokens', ...ENDING), 'from 1 to 1000000 tokens'],
  prompts: [scenario(...times(500, 'Given a prompt of 1000000 tokens'), ...ENDING), 'MiB in all'],
  actions: [scenario(...times(LIMITS.planActions, ['Given a prompt "a"', ...ENDING]).flat()), 'actions. Split it'],
  quotes: [scenario(`Given a prompt "${'\\"'.repeat(2e5)}`, ...ENDING), 'no step is defined'],
  digits: [scenario(`Given ${'1'.repeat(2e5)}x slots`, ...ENDING), 'no step is defined'],
};

test('features past a limit are each refused once, under a cap on memory', async () => {
  const files = Object.entries(FEATURES).map(([name, [text]]) => [`${name}.feature`, text]);
  const { code, stderr } = await lockstep(['run', '.'], { cwd: scratch(Object.fromEntries(files)), env: CAPPED });
  expect(code, stderr).to.equal(2);
  for (const [name, [, message]] of Object.entries(FEATURES)) {
    expect(stderr.match(new RegExp(`^${name}\\.feature:\\d+: .*${message}`, 'gm')), name).to.have.length(1);
  }
});

for (const [name, args, start, bytes, message] of [
  ['a huge feature', ['run', 'big'], 'Feature: F\n', 2 ** 31, 'larger than the limit'],
  ['a huge known list', ['run', 'my.feature', '--known', 'big'], '{', 2 ** 23, 'larger than the limit'],
  ['a bundle too large for the heap', ['replay', 'big'], '{', 200 * 2 ** 20, 'larger than the limit'],
  ['a model given as a bundle', ['replay', 'big'], Buffer.from('GGUF\xFF', 'latin1'), 2 ** 24, 'not a text file'],
  ['a deeply nested bundle', ['replay', 'big'], '['.repeat(1e6), 1e6, 'nested more than'],
]) {
  test(`${String(name)} is refused, under a cap on memory`, async () => {
    const cwd = scratch({ big: start, 'my.feature': scenario('Given a prompt "a"', ...ENDING) });
    truncateSync(join(cwd, 'big'), bytes);
    const { code, stderr } = await lockstep(args, { cwd, env: CAPPED });
    expect(code, stderr).to.equal(2);
    expect(stderr).to.match(/^big:/).and.contain(message);
  });
}
