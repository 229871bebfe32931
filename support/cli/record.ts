import { once } from 'node:events';

import pLimit from 'p-limit';

import { endpointOf } from '../backends/attached/address.js';
import { type RelayedRequest, startRelay } from '../backends/attached/relay.js';
import { JsonMistake } from '../core/json-text.js';
import { commandLine } from '../core/shell.js';
import { count } from '../core/wording.js';
import { printable } from '../report/text.js';
import { addToRecording, openRecording } from '../store/recording.js';
import type { Console } from './console.js';

interface RecordOptions {
  url: string;
  out: string;
  port: number;
}

export async function record(console: Console, _: undefined, { url, out, port }: RecordOptions): Promise<number> {
  const endpoint = endpointOf(url, {});
  await openRecording(out);
  const inTurn = pLimit(1);
  const passedOver = new Set<string>();
  let recorded = 0;
  const add = async (request: RelayedRequest): Promise<void> => {
    const route = await addToRecording(out, request);
    const path = request.path.replace(/\?.*/, '');
    if (route !== undefined) console.print(printable(`  ${++recorded}  ${route}`));
    else if (request.method === 'POST' && !passedOver.has(path) && passedOver.add(path))
      console.warn(`Requests to ${path} are passed on and not recorded, since check cannot send them.`);
  };
  const onRequest = (request: RelayedRequest): Promise<void> =>
    inTurn(add, request).catch((error: unknown) => {
      if (error instanceof JsonMistake) console.warn(`A request was passed on and not recorded: ${error.message}`);
      else console.abort(error);
    });
  const relay = await startRelay(endpoint, port, { onRequest, onFailure: (problem) => console.warn(problem) });
  console.catchSignals();
  console.print(
    printable(`Recording into ${out}. Give your client this address in place of the server's: ${relay.url}`),
  );
  console.print(`For OpenAI's clients: OPENAI_BASE_URL=${relay.url}/v1\nCtrl-C ends it.`);
  await once(console.signal, 'abort');
  relay.stop();
  await inTurn(() => {});
  if (console.signalExitCode === undefined) throw console.signal.reason;
  const next = recorded > 0 ? ` Next: ${commandLine(['lockstep', 'check', out, '--url', url])}` : '';
  console.print(printable(`Recorded ${count(recorded, 'request')}.${next}`));
  return 0;
}
