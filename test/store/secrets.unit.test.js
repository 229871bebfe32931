import { test } from 'node:test';

import { expect } from 'chai';
import fc from 'fast-check';

import { joinWords } from '#support/core/shell.js';
import { redact, secretsAmong, secretsIn } from '#support/store/secrets.js';

import { holds, textOf } from '../helpers/properties.js';

test('a key is masked in flags, in commands and wherever a log repeats it', () => {
  const keys = textOf('k', '9', '-', '$&', '"', '\\', ' ', "'").map((rest) => `sk-123${rest}z`);
  holds(keys, fc.constantFrom('--api-key', '--api_key', '--hf-token', '-hft'), (key, flag) => {
    const args = ['-np', '2', flag, key];
    const masked = redact({ args, log: `got ${key}.`, command: joinWords(args) }, secretsAmong(args));
    expect(masked.args).to.deep.equal(['-np', '2', flag, 'REDACTED']);
    expect(masked.log).to.equal('got REDACTED.');
    expect(masked.command).to.equal(`-np 2 ${flag} REDACTED`);
  });
});

test('each key of a list is masked', () => {
  expect(redact('second-key', secretsAmong(['--api-key', 'first-key,second-key']))).to.equal('REDACTED');
});

test('a short key is masked after its flag, and does not spoil other text', () => {
  const args = ['--api-key', 'a'];
  expect(redact({ args, text: 'a cat' }, secretsAmong(args))).to.deep.equal({
    args: ['--api-key', 'REDACTED'],
    text: 'a cat',
  });
});

test('a short key is masked in text, whatever stands before its flag and whatever it starts with', () => {
  const texts = ['--alias "--api-key abc', '--api_key --ab', '--hf-token abc --top-k 1'];
  expect(redact(texts, ['abc', '--ab'])).to.deep.equal([
    '--alias "--api-key REDACTED',
    '--api_key REDACTED',
    '--hf-token REDACTED --top-k 1',
  ]);
});

test('a key in a header or in a preset is a secret, and another header is not', () => {
  const headers = { authorization: 'Bearer first-key', 'x-api-key': 'second-key', 'x-conversation-id': 'a-story' };
  const router = { flags: [], models: [{ flags: ['--api-key', 'third-key'] }] };
  const actions = [
    { do: 'launch', server: { flags: [], router } },
    { do: 'send', requests: [{ headers }] },
  ];
  expect([...new Set(secretsIn({ flags: [], actions }))]).to.have.members(['first-key', 'second-key', 'third-key']);
});
