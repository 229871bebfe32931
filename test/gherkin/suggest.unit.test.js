import { test } from 'node:test';

import { expect } from 'chai';

import { loadLibrary } from '#support/gherkin/library.js';
import { PhraseIndex } from '#support/gherkin/suggest.js';

import { ROOT } from '../helpers/lockstep.js';

const { stepDefinitions } = await loadLibrary([], ROOT);
const index = new PhraseIndex(stepDefinitions);
const suggest = (step) => index.suggest(step.replace(/^\w+ /, ''), step.split(' ')[0]);

for (const [guess, meant] of [
  ['Given 4 slits', 'Given 4 slots'],
  ['Given I set the seed to 7', 'Given the seed is 7'],
  ['Given the sampling temp is 0.5', 'Given the temperature is 0.5'],
  ['Given a maximum of 32 tokens', 'Given 32 max tokens'],
  ['Given the server uses a batch size of 256', 'Given a batch size of 256'],
  ['Given I disable the prompt cache', 'Given the prompt cache is off'],
  ['Given I set "top_p" to 0.9', 'Given top_p is 0.9'],
  ['Given a promt “Count to 10”', 'Given a prompt "Count to 10"'],
  ['Given a user message "Hi"', 'Given a chat message "Hi"'],
  ['Given I pass "--mlock" to the server', 'Given the server flags "--mlock"'],
  ['When I fire the requests at the same time', 'When the requests start together'],
  ['When I send each prompt in order', 'When the requests are sent one after another'],
  ['When I repeat the request 5 times', 'When the request is sent 5 times concurrently'],
  ['When I stop and start the server', 'When the server restarts'],
  ['Then the cache was used', 'Then the cache was hit'],
  ['Then all completions match', 'Then all responses are identical'],
  ['Then all 7 responses are identical, drift aside', 'Then all responses are identical, drift aside'],
  ['Given I queue 3 prompts "Hi" using the seed 9', 'Given 3 prompts "Hi" with seed 9'],
  ['Given 7 requests for "Hi" with seed 9 and temperature 0.9', 'Given 7 prompts "Hi" with seed 9 and temperature 0.9'],
  ['Then every completion should be unique', 'Then the outputs differ'],
  ['Then there is no difference in logprobs', 'Then all token probabilities are equal'],
  ['Then none of the requests should fail', 'Then every reply is whole'],
  ['Then batching does not change any output', 'Then each answer is the same as alone, drift aside'],
  ['Then at least two outputs differ', 'Then the outputs are not all the same'],
  ['Then responses sharing a seed should match', 'Then answers with the same seed are identical'],
  ['Then each response should match its baseline', 'Then each answer is the same as alone, drift aside'],
  ['Then all responses have the same logprobs', 'Then all token probabilities are equal'],
  ['Then the completion includes the text "sea"', 'Then every text contains "sea"'],
]) {
  test(`${guess} is pointed to: ${meant}`, () => {
    const offered = suggest(guess);
    expect(offered[0]).to.equal(meant);
    expect(offered).to.have.length.within(1, 3);
  });
}

test('a step about something else is pointed to nothing', () => {
  expect(suggest('Given I have 3 cucumbers in my belly')).to.deep.equal([]);
});

test("a user's own step is offered too", () => {
  const own = { keyword: 'Given', pattern: 'our production settings', options: {}, expression: { match: () => null } };
  const [first] = new PhraseIndex([...stepDefinitions, own]).suggest('our prodution settings', 'Given');
  expect(first).to.equal('Given our production settings');
});

test('a search finds phrases by a synonym, and by a slip', () => {
  const examplesOf = (words) => index.search(words).flatMap(({ examples }) => examples);
  expect(examplesOf('lora')).to.include('the adapter A is loaded').and.not.include('4 slots');
  expect(examplesOf('temprature')).to.include('the temperature is 0');
  expect(examplesOf('cucumber')).to.deep.equal([]);
});

test('a search finds a word in any of its forms', () => {
  const forms = { cancel: 'cancelled', save: 'saved', restore: 'restored', restoring: 'restored', sampler: 'top_k' };
  for (const [word, form] of Object.entries(forms))
    expect(
      index
        .search(word)
        .flatMap(({ examples }) => examples)
        .join(),
      word,
    ).to.include(form);
});
