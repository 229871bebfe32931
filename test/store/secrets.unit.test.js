// Secrets belong to the process, so each test here has its own.
import { test } from 'node:test';

import { expect } from 'chai';
import fc from 'fast-check';

import { noteSecretsIn } from '#support/backends/llama/secrets.js';
import { masked } from '#support/core/secrets.js';
import { joinWords, splitWords } from '#support/core/shell.js';
import { shorten } from '#support/core/wording.js';

import { holds, textOf } from '../helpers/properties.js';

function maskedAfterNoting(source, value = source) {
  noteSecretsIn(source);
  return masked(value);
}

test('a key is masked in flags, in commands and wherever a log repeats it', () => {
  const keys = textOf('k', '9', '-', '$&', '"', '\\', ' ', "'").map((rest) => `sk-123${rest}z`);
  holds(keys, fc.constantFrom('--api-key', '--api_key', '--hf-token', '-hft'), (key, flag) => {
    const args = ['-np', '2', flag, key];
    const shown = maskedAfterNoting(args, { args, log: `got ${key}.`, command: joinWords(args) });
    expect(shown.args).to.deep.equal(['-np', '2', flag, 'REDACTED']);
    expect(shown.log).to.equal('got REDACTED.');
    expect(splitWords(shown.command)).to.deep.equal(shown.args);
  });
});

test('each key of a list is masked', () => {
  expect(maskedAfterNoting(['--api-key', 'first-key,second-key'], 'second-key')).to.equal('REDACTED');
});

test('a short key is masked after its flag, and does not spoil other text', () => {
  const args = ['--api-key', 'a'];
  expect(maskedAfterNoting(args, { args, text: 'a cat' })).to.deep.equal({
    args: ['--api-key', 'REDACTED'],
    text: 'a cat',
  });
});

test('a short key is masked in text, whatever stands before its flag and whatever it starts with', () => {
  const texts = ['--alias "--api-key abc', '--api_key --ab', '--hf-token abc --top-k 1', '/v1/models?key=xy&n=1'];
  expect(maskedAfterNoting(texts)).to.deep.equal([
    '--alias "--api-key REDACTED',
    '--api_key REDACTED',
    '--hf-token REDACTED --top-k 1',
    '/v1/models?key=REDACTED&n=1',
  ]);
});

test('a key in a header or in a preset is a secret, and another header is not', () => {
  const headers = { authorization: 'Bearer third-key', 'x-api-key': 'fourth-key', 'x-conversation-id': 'a-story' };
  const router = { flags: [], models: [{ flags: ['--api-key', 'fifth-key'] }] };
  const actions = [
    { do: 'launch', server: { flags: [], router } },
    { do: 'send', requests: [{ headers }] },
  ];
  expect(maskedAfterNoting({ actions }, 'third-key fourth-key fifth-key a-story')).to.equal(
    'REDACTED REDACTED REDACTED a-story',
  );
});

test('what is meant for the model is no secret, so that a bundle replays it', () => {
  const messages = [{ role: 'user', content: 'Parse {"password": "swordfish"} from /a?key=marlin' }];
  const body = { messages, max_tokens: 100_000, prompt_cache_key: 'customer', stop: ['</token>'] };
  expect(maskedAfterNoting(body)).to.deep.equal(body);
});

test('a text is masked before it is shortened', () => {
  noteSecretsIn({ api_key: 'sixth-key-of-some-length' });
  expect(shorten('Bad key sixth-key-of-some-length, try again', 20)).to.equal('Bad key REDACTED, t…');
});
