// No key reaches the console, a file or a file's name, wherever it stood, and each is sent all the same.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { startEcho } from '../helpers/echo.js';
import { FAILING } from '../helpers/features.js';
import { runFeature, scenario } from '../helpers/lockstep.js';
import { chat, onRequests, pinsIn } from '../own-requests/requests.js';

const KEY = 'Zq7hunterPXw3kLm9vTe';
const HELLO = chat('Hello', { seed: 1 });
const varying = (choice, _call, nth) => void (choice.message.content += nth);

/** Not even its start, in any case. */
function expectMasked({ all, out }) {
  const paths = readdirSync(out, { recursive: true, encoding: 'utf8' });
  const texts = paths.map((path) =>
    statSync(join(out, path)).isFile() ? `${path}\n${readFileSync(join(out, path), 'utf8')}` : path,
  );
  expect(
    paths.filter((path) => path.startsWith('bundles/')),
    all,
  ).to.not.deep.equal([]);
  const leaks = [all, ...texts].filter((text) => text.toLowerCase().includes(KEY.slice(0, 8).toLowerCase()));
  expect(leaks.map((text) => text.split('\n')[0])).to.deep.equal([]);
}

for (const [place, [request, prefix = '']] of Object.entries({
  "a request's query": [{ url: `/v1/chat/completions?key=${KEY}`, body: HELLO }],
  "a body's api_key": [{ ...HELLO, api_key: KEY }],
  "a body's extra_headers": [{ ...HELLO, extra_headers: { 'X-Gateway': KEY } }],
  'the path of --url': [HELLO, `/${KEY}/v1`],
})) {
  test(`a key in ${place} is sent, and written nowhere`, async (context) => {
    const echo = await startEcho(context, { edit: varying });
    expectMasked(await onRequests('check', [request], { url: echo.url + prefix }));
    expect(echo.calls.at(-1).path + echo.calls.at(-1).text).to.include(KEY);
  });
}

test('a key in an error is masked before the error is shortened', async (context) => {
  const edit = () => ({ status: 500, body: { error: `${'x'.repeat(188)} ${KEY}` } });
  const { url } = await startEcho(context, { edit });
  expectMasked(await onRequests('check', [HELLO], { url, env: { LOCKSTEP_API_KEY: KEY } }));
});

const withStep = (step) => scenario(...FAILING.toSpliced(3, 0, step));
const outline = withStep('And the server flags "--api-key <key>"').replace(
  'Scenario: One',
  'Scenario Outline: With <key>',
);
for (const [place, [feature, env]] of Object.entries({
  'an X-Auth header': [withStep(`And it has the header "X-Auth: ${KEY}"`)],
  'an Examples cell': [`${outline}    Examples:\n      | key |\n      | ${KEY} |\n`],
  'a LLAMA_* variable': [scenario(...FAILING), { LLAMA_PROXY: `https://me:${KEY}@localhost`, LLAMA_AUTH: `${KEY}2` }],
})) {
  test(`a key in ${place} is written nowhere`, async () => {
    expectMasked(await runFeature(feature, { env }));
  });
}

test('an answer that holds the key equals its pin, with the key or without, and another answer does not', async (context) => {
  const [{ url }, other] = await Promise.all(
    [undefined, (choice) => void (choice.message.content += '!')].map((edit) => startEcho(context, { edit })),
  );
  const requests = [chat('I use ollama', { seed: 1 })];
  const env = { LOCKSTEP_API_KEY: 'ollama' };
  const { out } = await onRequests('check', requests, { url, env });
  expect(pinsIn(out)[0].content).to.equal('Re: I use REDACTED');
  const args = ['--against', join(out, 'answers.jsonl')];
  const again = await Promise.all(
    [{ url, env }, { url }, { url: other.url, env }].map((where) => onRequests('check', requests, { ...where, args })),
  );
  expect(again.map(({ report }) => report.requests[0].pinned)).to.deep.equal(['same', 'same', 'changed']);
});
