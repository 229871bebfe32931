import { execFileSync } from 'node:child_process';
import { test } from 'node:test';

import { expect } from 'chai';
import fc from 'fast-check';

import { SetupError } from '#support/core/errors.js';
import { commandLine, joinWords, splitWords } from '#support/core/shell.js';

import { holds, textOf } from '../helpers/properties.js';

const awkward = textOf('a', '-', ' ', '\t', '\n', "'", '"', '\\', '$', '%', '*', ';', '`', 'é', '😀', '\u00A0');

test('joined words split into the same words', () => {
  holds(fc.array(awkward), (words) => expect(splitWords(joinWords(words))).to.deep.equal(words));
});

test('a shell reads joined words as they were', () => {
  const words = fc.sample(awkward, { seed: 1, numRuns: 200 });
  const printed = execFileSync('sh', ['-c', `printf '%s\\0' ${joinWords(words)}`], { encoding: 'utf8' });
  expect(printed.split('\0').slice(0, -1)).to.deep.equal(words);
});

test('any line is split or refused for its open quote', () => {
  holds(awkward, (line) => {
    try {
      expect(splitWords(line)).to.be.an('array');
    } catch (error) {
      expect(error).to.be.instanceOf(SetupError).with.property('message').that.contains('closing quote');
    }
  });
});

test('quotes group, nothing expands, and a Windows path keeps its backslashes', () => {
  expect(splitWords(String.raw` -a  "b c" '{"d": 1}' $HOME C:\models\x.gguf e\ f ""`)).to.deep.equal([
    '-a',
    'b c',
    '{"d": 1}',
    '$HOME',
    String.raw`C:\models\x.gguf`,
    'e f',
    '',
  ]);
  expect(splitWords('-a "C:\\my slots\\"')).to.deep.equal(['-a', 'C:\\my slots\\']);
  expect(() => splitWords('-a "b')).to.throw(SetupError);
});

test('flags that were pasted with no-break spaces are split there', () => {
  expect(splitWords('-ub\u00A01')).to.deep.equal(['-ub', '1']);
});

test('a command for Windows is quoted as cmd and PowerShell both read it', () => {
  const words = ['lockstep', String.raw`build\bin\llama.exe`, 'my work\\', 'a&b', '{"a": 1}', ''];
  expect(commandLine(words, 'win32')).to.equal(
    String.raw`lockstep build\bin\llama.exe "my work\\" "a&b" "{\"a\": 1}" ""`,
  );
  expect(commandLine(words, 'darwin')).to.equal(joinWords(words));
});
