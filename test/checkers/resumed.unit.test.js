import { test } from 'node:test';

import { exchange, expectVerdict, verdictOn } from './made-up.js';

const STREAM = 'data: "18 °C"\n\ndata: "wet"\n\n';

const sent = (name, body, cut) =>
  exchange(
    { stream: true },
    { request: { headers: { 'x-conversation-id': name } }, reply: { status: 200, body, cut } },
  );
const again = (from, body) =>
  exchange(
    {},
    { request: { route: `/v1/stream?conv_id=a&from=${from}`, method: 'GET' }, reply: { status: 200, body } },
  );

for (const [name, exchanges, outcome] of [
  ['the whole stream', [sent('a', STREAM), again(0, STREAM)], 'passed'],
  ['its rest, by bytes', [sent('a', STREAM), again(12, STREAM.slice(11))], 'passed'],
  ['its rest, by characters', [sent('a', STREAM), again(12, STREAM.slice(12))], 'delivery/other-stream'],
  ['a stream that lost its end', [sent('a', STREAM), again(0, STREAM.slice(0, -2))], 'delivery'],
  ["another conversation's", [sent('a', STREAM), sent('b', 'data: 1\n\n'), again(0, 'data: 1\n\n')], 'delivery'],
  ['an older one of its own', [sent('a', STREAM), sent('a', 'data: 1\n\n'), again(0, STREAM)], 'delivery'],
  ['more than a client read before it left', [sent('a', STREAM.slice(0, 9), 'cancelled'), again(0, STREAM)], 'passed'],
  ['nothing, past the end', [sent('a', STREAM), again(99, '')], 'inconclusive'],
  ['no request to read it', [sent('a', STREAM)], 'inconclusive'],
]) {
  test(`resumed with ${JSON.stringify(name)}`, () => {
    const first = exchanges.map((one) =>
      one.reply.cut ? { ...one, request: { ...one.request, role: 'neighbour' } } : one,
    );
    expectVerdict(verdictOn({ type: 'resumed' }, first), outcome);
  });
}
