import { SetupError } from '../support/core/errors.js';
import { Given } from '../support/gherkin/authoring.js';
import { topic } from '../support/gherkin/phrases.js';
import type { World } from '../support/gherkin/world.js';
import { TOKEN_LIMIT } from '../support/plan/settings.js';
import { settingNamed, type Settings, valueOf } from './settings.js';

const about = topic('Settings for requests');

Given(
  '(a )(the )(fixed )seed (of )(is )(set to ){seed}',
  about('For each request that names none. The default is 42.', 'the seed is 42'),
  setSeed,
);

Given('{seed} as server seed', about('The same.', '42 as server seed'), setSeed);

Given('{seed} as seed', about('For the next prompt only.', '7 as seed'), function (seed: number) {
  this.plan.requests.seedNext(seed);
});

Given(
  '(a )(the )temperature (of )(is )(set to ){number}',
  about('The default is 0.8. At 0, sampling is greedy.', 'the temperature is 0'),
  setTemperature,
);

Given('{number} temperature', about('The same.', '1.0 temperature'), setTemperature);

Given('greedy decoding/sampling', about('The temperature is 0.', 'greedy decoding'), function () {
  this.plan.requests.set({ temperature: 0 });
});

Given(
  '{limit} max tokens( to predict)',
  about('The token limit of an answer: n_predict, or max_tokens. The default is 64.', '16 max tokens'),
  setTokenLimit,
);

Given(
  '(a )(the )token/max limit/tokens (of )(is )(are )(set to ){limit}',
  about('The same.', 'the token limit is 128'),
  setTokenLimit,
);

Given(
  '(the )prompt cache/caching is {switch}',
  about(
    'cache_prompt. By default it is off for prompts, and left to the server for JSON requests.',
    'the prompt cache is on',
  ),
  function (on: boolean) {
    this.plan.requests.set({ cache_prompt: on });
  },
);

Given(
  '(a )(the ){field} is/of (set to ){word}',
  about('Any other field of a request or its sampler, such as top_p, min_p or repeat_penalty.', 'top_k is 40'),
  function (written: string, value: string) {
    const name = settingNamed(written, this.plan.requests);
    this.plan.requests.set({ [name]: valueOf(name, value) });
  },
);

Given(
  'every/each/all request(s) has/have/uses/use {settings}',
  about('For each generating request that lacks them.', 'every request has {"top_k": 5}'),
  function ({ shared, varied, json }: Settings) {
    if (varied) {
      throw new SetupError(
        'this step gives all requests the same value. For one each, write it after them, as in: And they have different seeds',
      );
    }
    this.plan.requests.setForEvery({ ...shared, ...json });
  },
);

Given(
  'a server that knows the field {string}',
  about('For a field of a fork or of a newer build.', 'a server that knows the field "top_a"'),
  function (field: string) {
    this.plan.requests.vouchedFor.add(field);
  },
);

Given('requests are sent exactly as written', about('Adds no default, and asks for no probabilities.'), function () {
  this.plan.requests.verbatim = true;
});

function setSeed(this: World, seed: number): void {
  this.plan.requests.set({ seed });
}

function setTemperature(this: World, temperature: number): void {
  this.plan.requests.set({ temperature });
}

function setTokenLimit(this: World, tokens: number): void {
  this.plan.requests.set({ [TOKEN_LIMIT]: tokens });
}
