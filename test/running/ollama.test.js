import { test } from 'node:test';

import { expect } from 'chai';

import { lockstep, scenario, scratch } from '../helpers/lockstep.js';
import { startOllama, withoutOllama } from '../helpers/running-servers.js';

const COMPANY = 'the-probabilities-are-the-same-alone-and-in-company/parallel=(1,tokens=100|4,tokens=1$)';
const options = { skip: withoutOllama };

async function ollamaWith(context, ...setup) {
  const { url, stop } = await startOllama(...setup);
  context.after(stop);
  return (args, files) =>
    lockstep(['run', '--url', url, '--rate', '1000', '--strict', ...args], { cwd: scratch(files) });
}

test('with four requests in parallel, company causes drift and nothing worse', options, async (context) => {
  const run = await ollamaWith(context, 4);
  const name = 'probabilities-are-the-same-alone-and-in-company/parallel=4,tokens=100|no-bit/slots=4,parallel=2';
  const { code, all, scenarios } = await run(['--served-model', 'tiny', '--name', name]);
  expect(code, all).to.equal(1);
  const [exact, unbatched] = scenarios;
  expect(exact.finding.kind).to.equal('drift');
  expect(exact.trials.failed).to.be.within(1, 5);
  expect(unbatched.finding).to.equal(null);
});

test('with one at a time there is no finding, and seeds hold', options, async (context) => {
  const run = await ollamaWith(context, 1);
  const serial = 'one-after-another/slots=1|edges-of-the-range|part-on-every-route/(openai|chat)$';
  const { all, scenarios, run: record } = await run(['--name', `${COMPANY}|${serial}|draw-as-they-do-alone`]);
  expect(record.server.dialect).to.equal('Ollama');
  expect(
    scenarios.filter(({ finding, status }) => finding || status === 'error'),
    all,
  ).to.deep.equal([]);
  const statuses = (pattern) => scenarios.filter(({ id }) => id.match(pattern)).map(({ status }) => status);
  expect(statuses(serial)).to.deep.equal(Array(5).fill('passed'));
  expect(statuses('parallel=4')).to.deep.equal(['inconclusive']);
  expect(statuses('draw-as-they-do-alone')).to.deep.equal(['unsupported']);

  const streamed = scenario(
    'Given 8 max tokens to predict',
    'And 2 prompts "Once upon a time"',
    'And it has {"stream": true}',
    'When the requests are sent one after another',
    'Then all token probabilities are equal',
  );
  const { code, all: said } = await run(['my.feature'], { 'my.feature': streamed });
  expect(code, said).to.equal(0);
});

test("a thinking model's thought is read, whole or streamed, and wherever it is cut", options, async (context) => {
  const template =
    '{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ if .Thinking }}<think>{{ .Thinking }}</think>{{ end }}{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n';
  const run = await ollamaWith(context, 1, 'thinker', `TEMPLATE """${template}"""\n`);
  const thinking = scenario(
    'Given 0 temperature',
    'And a chat message "Is it sunny?"',
    'And it is also queued as a stream',
    'And each is queued at every token limit from 3 to 10',
    'When the requests are sent one after another',
    'Then answers with the same token limit are equal, drift aside',
    'And every thought contains "Let me"',
  );
  const { code, all } = await run(['my.feature'], { 'my.feature': thinking });
  expect(code, all).to.equal(0);
});
