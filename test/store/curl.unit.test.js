import { test } from 'node:test';

import { expect } from 'chai';

import { SAVINGS } from '../helpers/editors.js';
import { mistakeIn, read, readWhole, requestsIn } from './reading.js';

const BODY = { messages: [{ role: 'user', content: 'It\'s 5 $ for "тест"\n' }], seed: 1 };
const TEXT = JSON.stringify(BODY);
const QUOTED = `'${TEXT.replaceAll("'", "'\\''")}'`;
const ADDRESS = 'http://localhost:8080/v1/chat/completions';
const REQUEST = { route: '/v1/chat/completions', body: BODY };
const USUAL = `curl ${ADDRESS} \\\n  -H "Content-Type: application/json" \\\n  -d ${QUOTED}`;

for (const [form, command] of Object.entries({
  'several lines': USUAL,
  'long options': `curl --request POST --url ${ADDRESS} --data-raw ${QUOTED} | jq .`,
  'its address last': `$ curl -sd ${QUOTED} localhost:8080/v1/chat/completions # a comment`,
  'a variable for its host': `curl "$BASE/v1/chat/completions" --json ${QUOTED}`,
  'double quotes': `curl.exe ${ADDRESS} ^\n -d "${TEXT.replaceAll(/["\\$]/g, '\\$&')}"`,
  "a browser's quotes": `curl '${ADDRESS}' --data-raw $'${TEXT.replaceAll(/['\\]/g, '\\$&')}'`,
  'a here-document': `curl ${ADDRESS} -d @- <<'EOF'\n${JSON.stringify(BODY, null, 2)}\nEOF\n`,
  'line ends that lost their marks': USUAL.replaceAll(' \\\n', '\n'),
  'a report around it': `It's wrong since Monday:\n\n\`\`\`sh\n${USUAL}\n\`\`\`\n\nI get {"choices": []}.`,
})) {
  test(`a command with ${form} gives its request`, async () => {
    expect(await requestsIn(command)).to.deep.equal([REQUEST]);
  });
}

for (const [name, save] of Object.entries(SAVINGS)) {
  test(`saved as ${name}, the commands are the same`, async () => {
    expect(await requestsIn(save(`${USUAL}\n\n${USUAL}\n`))).to.deep.equal([REQUEST, REQUEST]);
  });
}

test('each command is named by its line, and one that asks no model is named as passed over', async () => {
  const { entries, notes } = await readWhole(`curl localhost:8080/health\n${USUAL}\n${USUAL}`);
  expect(entries.map(({ id }) => id)).to.deep.equal(['2', '5']);
  expect(notes).to.have.length(1);
  expect(notes[0]).to.include('1 line (1)');
});

test('a prompt that quotes a command is no command', async () => {
  const body = { prompt: `Mend this:\n${USUAL}` };
  expect((await read(JSON.stringify(body, null, 2)))[0].request.body).to.deep.equal(body);
});

for (const [data, message] of [
  ['@body.json', /comes from @body\.json/],
  ['"{\\"prompt\\": \\"$(cat secret)\\"}"', /only a shell can fill in/],
  ['\'{"prompt": "cut', /never closes it/],
  ['\'{"prompt": "a",}\'', /not valid JSON/],
]) {
  test(`the body ${data} is refused by its line`, async () => {
    expect(await mistakeIn(`${USUAL}\ncurl ${ADDRESS} -d ${data}`))
      .to.match(/^r:4: /)
      .and.match(message);
  });
}
