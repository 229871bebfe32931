import { test } from 'node:test';

import { expect } from 'chai';

import { commandWith, readCommandLine } from '#support/backends/llama/command-line.js';

import { refusalOf } from '../helpers/refusal.js';

const read = (words, model) => readCommandLine(words, model, { cwd: '/here' });

test('a command gives its program, its model and the flags that bear on answers, as words or as one', async () => {
  const line = './bin/llama-server --model a.gguf --host 0.0.0.0 --port 80 --api-key k -np 4 \\\n --seed -1';
  for (const words of [[line], line.replace('\\\n ', '').split(' ')]) {
    expect(await read(words)).to.deep.equal({
      program: './bin/llama-server',
      server: { model: { kind: 'file', path: '/here/a.gguf' }, ownDefaults: true, flags: ['-np', '4', '--seed', '-1'] },
    });
  }
});

test('--model takes the place of a download, and the bare name leaves the server to the usual search', async () => {
  const { program, server } = await read(['llama-server', '-hf', 'a/b', '--jinja'], '/b.gguf');
  expect([program, server.model.path, server.flags]).to.deep.equal([undefined, '/b.gguf', ['--jinja']]);
});

for (const [line, message] of [
  ['-np 4', /No model is named.*--model/],
  ['llama-server -mu http://a/b', /downloads its model/],
  ['A=1 llama-server -m a', /A sets a variable/],
  ['docker run image', /"docker run" is neither/],
  ['llama cli -m a', /"llama cli" is neither/],
  ['llama-server --models-dir a', /router/],
]) {
  test(`"${line}" is refused, with the fix`, async () =>
    expect(await refusalOf(read(line.split(' ')))).to.match(message));
}

test("the advised command keeps the user's address, and has each setting once", () => {
  const given = ['llama-server', '-m', 'my model.gguf', '--parallel', '4', '--port', '80', '-kvu'];
  expect(commandWith(given, { program: ['/bin/s'] }, ['-np', '1', '-no-kvu'])).to.equal(
    "/bin/s -m 'my model.gguf' --port 80 -np 1 -no-kvu",
  );
  expect(commandWith(['llama serve -hf a/b'], { program: ['/bin/llama', 'serve'] }, ['-np', '1'])).to.equal(
    '/bin/llama serve -hf a/b -np 1',
  );
});
