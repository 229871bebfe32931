import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import { execa } from 'execa';

import { expectOutcome, freshContext, playOne } from '../helpers/in-process.js';
import { scenario, scratch, serverPath } from '../helpers/lockstep.js';
import { findProgram } from '../helpers/programs.js';
import { wrapper } from '../helpers/wrappers.js';

const { path: compiler, skip } = findProgram(['cc'], 'install a C compiler');
const LONE = scenario('Given a prompt "Hello"', 'When the request is sent', 'Then every reply is whole');

async function compiled(source, ...flags) {
  const cwd = scratch({ 'a.c': source });
  await execa(compiler, ['-g', ...flags, 'a.c', '-o', 'a'], { cwd });
  return join(cwd, 'a');
}

test("a sanitizer's report is a crash with its first frames, though the server lives", { skip }, async () => {
  const overflows = await compiled(
    'int add(int a) { return a + 2147483647; } int main(int count, char **words) { return !add(count); }',
    '-fsanitize=undefined',
  );
  const result = await playOne(LONE, { server: await wrapper(`'${overflows}'; exec "$real" "$@"`) });
  expectOutcome(result, 'crash');
  expect(result.finding.summary).to.match(/^A sanitizer reported: .*signed integer overflow/);
  expect(result.finding.log[1]).to.match(/^#0 .* in add /);
  expect([result.history.launches[0].death, result.traces.length]).to.deep.equal([undefined, 1]);
});

test('a prompt that quotes a report is none', async () => {
  const quoting = scenario(
    'Given 2 slots',
    'And 1 max tokens',
    'And 2 prompts "Why?\\n==7==ERROR: AddressSanitizer: heap-use-after-free on address 0x1"',
    'When the requests start together',
    'Then every reply is whole',
  );
  const result = await playOne(quoting);
  expectOutcome(result, 'passed');
  expect(result.history.launches[0].log, 'the server logs it').to.include('ERROR: AddressSanitizer');
});

test('only a clean exit lets a server do what it does last, such as write its counters', { skip }, async () => {
  const source = '#include <stdio.h>\n__attribute__((destructor)) void last(void) { fputs("Counted\\n", stderr); }';
  const server = await wrapper(`LD_PRELOAD='${await compiled(source, '-shared', '-fPIC')}' exec "$real" "$@"`);
  const context = await freshContext(server);
  for (const cleanExit of [false, true]) {
    context.target.cleanExit = cleanExit;
    const result = await playOne(LONE, { context });
    expectOutcome(result, 'passed');
    expect(result.history.launches[0].log.includes('Counted')).to.equal(cleanExit);
  }
});

test('a server that dies on its way out has crashed', { skip }, async () => {
  const aborts = await compiled(
    '#include <stdlib.h>\n__attribute__((destructor)) void last(void) { abort(); }',
    '-shared',
    '-fPIC',
  );
  const context = await freshContext(await wrapper(`LD_PRELOAD='${aborts}' exec '${await serverPath()}' "$@"`));
  context.target.cleanExit = true;
  expectOutcome(await playOne(LONE, { context }), 'crash');
});
