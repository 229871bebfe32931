// A finding says only what was shown.
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { SMALL } from '../helpers/features.js';
import { expectOutcome, playOne } from '../helpers/in-process.js';
import { scenario, scratch } from '../helpers/lockstep.js';

const SERIAL = 'When the requests are sent one after another';
const saidBy = async (...steps) => {
  const { finding } = await playOne(scenario(SMALL, ...steps));
  return [finding.summary, ...finding.details].join(' ');
};

test('another model, or other settings for a lone request, is not called a leak', async () => {
  const first = ['And a prompt "hello"', 'When the request is sent'];
  const then = (setting) => [
    ...first,
    `Given ${setting}`,
    'And the same request again',
    first[1],
    'Then all predictions are equal',
  ];
  expect(await saidBy(...then('the generated model "default"')))
    .to.contain('different models')
    .and.not.match(/leak|cache/);
  expect(await saidBy(...then('the server flags "--rope-freq-base 2"')))
    .to.contain("the two servers' settings differ")
    .and.contain('no other request is the cause');
});

test('the seed is blamed only where one seed was sent', async () => {
  const prompts = (...seeds) => seeds.map((seed) => `And a prompt "hello" with {"seed": ${seed}, "temperature": 1}`);
  const unseeded = ['And a prompt "hello"', 'And it has {"seed": null}', 'And it is queued 2 times'];
  for (const check of ['Then all predictions are equal', 'Then all draw the same random numbers']) {
    expect(await saidBy(...unseeded, SERIAL, check))
      .to.contain('no seed was sent')
      .and.not.contain('honoured');
    expect(await saidBy(...prompts(1, 2), SERIAL, check))
      .to.contain('different seeds')
      .and.not.contain('honoured');
  }
});

test("a stream that loses some tokens' chunks is a fault of delivery, and not of state", async () => {
  // The server knows a template that thinks by these markers.
  const template =
    "{% for m in messages %}{{ '<|im_start|>' + m.role + '\\n' + m.content + '<|im_end|>\\n' }}{% endfor %}" +
    "{% if add_generation_prompt %}{{ '<|im_start|>assistant\\n' }}{% endif %}{# <tool_call> <think> #}";
  const path = join(scratch({ 'think.jinja': template }), 'think.jinja');
  const body = { messages: [{ role: 'user', content: 'Hello' }], grammar: 'root ::= "<think>bade</think>yes"' };
  const feature = scenario(
    `Given the server flags "--jinja --chat-template-file ${path}"`,
    `And every request has ${JSON.stringify(body)}`,
    'And a request to "/v1/chat/completions" with {}',
    'And a request to "/v1/chat/completions" with {"stream": true}',
    SERIAL,
    'Then all predictions are equal',
  );
  expectOutcome(await playOne(feature, { build: 'b6441' }), 'delivery');
});

test('draws that cannot be read are not called a fault of the seed, by field or by flag', async () => {
  for (const setting of [
    'every request has {"backend_sampling": true}',
    'the server flags "-bs"',
    'the server flags "--mirostat 2"',
  ]) {
    const prompts = ['And a prompt "Once upon a time"', 'And a prompt "The tide came in"'];
    const result = await playOne(
      scenario(SMALL, `And ${setting}`, ...prompts, SERIAL, 'Then all draw the same random numbers'),
    );
    expectOutcome(result, 'inconclusive');
  }
});
