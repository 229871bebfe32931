import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { expect } from 'chai';
import { execa } from 'execa';

import { check, CheckFailure, SetupError } from '#support/index.js';

import { plainEnv, ROOT, scratch, serverPath } from '../helpers/lockstep.js';
import { modelPath } from '../helpers/models.js';
import { chat, linesOf, onRequests, prompts } from './requests.js';

const failureOf = (work) =>
  work.then(
    () => expect.fail('It passed.'),
    (error) => error,
  );
const options = async () => ({
  server: await serverPath(),
  model: await modelPath('small'),
  flags: '-t 1 -c 2048 -np 2',
  rounds: 2,
  out: scratch(),
});

test('it gives the rows of stable requests', async () => {
  const { requests } = await check(prompts(2, { temperature: 0 }), await options());
  expect(requests.map(({ id, verdict }) => `${id} ${verdict}`)).to.deep.equal(['1 stable', '2 stable']);
});

test('its failure reads as the console does', async () => {
  const requests = [...prompts(1, { temperature: 0 }), chat('No seed')];
  const error = await failureOf(check(requests, await options()));
  expect(error).to.be.instanceOf(CheckFailure).and.include({ exitCode: 1 });
  expect(error.report.requests[1].verdict).to.equal('unseeded');
  const tableOf = (text) => /^ {2}request +verdict[^]*unseeded \(/m.exec(text)[0];
  expect(tableOf(error.message)).to.equal(tableOf((await onRequests('check', requests)).stdout));
});

test('a bad request or option is a SetupError that names it', async () => {
  const errors = [
    await failureOf(check([...prompts(1), {}], await options())),
    await failureOf(check(prompts(1), { modle: 'a' })),
  ];
  for (const error of errors) expect(error).to.be.instanceOf(SetupError);
  expect(errors[0].message).to.match(/^requests\[1\]: /);
  expect(errors[1].message).to.include('modle');
});

test("the manual's node:test example passes on stable requests, and fails on an unseeded one", async () => {
  const example = /```js\n(import \{ test \} from 'node:test'[^]*?)```/.exec(
    readFileSync(join(ROOT, 'docs/own-requests.md'), 'utf8'),
  )[1];
  const text = example
    .replace('llama-lockstep', pathToFileURL(join(ROOT, 'dist/support/index.js')).href)
    .replace('model.gguf', `${await modelPath('small')} -t 1 -c 2048`);
  const codes = [];
  for (const requests of [prompts(1, { temperature: 0, n_predict: 2 }), [chat('No seed')]]) {
    const cwd = scratch({ 'my.test.mjs': text, 'requests.jsonl': linesOf(requests) });
    const env = { ...plainEnv, LLAMA_SERVER_BIN_PATH: await serverPath() };
    codes.push(
      (await execa(process.execPath, ['--test', 'my.test.mjs'], { cwd, env, extendEnv: false, reject: false }))
        .exitCode,
    );
  }
  expect(codes).to.deep.equal([0, 1]);
});
