import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { getHeapStatistics } from 'node:v8';

import { getStreamAsBuffer, MaxBufferError } from 'get-stream';

import { codeOf, messageOf, SetupError } from '../core/errors.js';

const CHUNK_BYTES = 1 << 20;
const SAMPLED_CHARACTERS = 4096;
/** A file is UTF-8 unless its byte order mark says otherwise. */
const MARKED: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };
/** Parsing takes several times a text's size, so a small heap lowers every limit. */
const HEAP_PER_BYTE = 12;

/** Reads text with any line ends. Bytes that do not decode are refused, and never guessed at. `shown` names it in errors. */
export async function readText(path: string, maxBytes: number, shown = path): Promise<string> {
  const affordable = Math.floor(getHeapStatistics().heap_size_limit / HEAP_PER_BYTE / 2 ** 20) * 2 ** 20;
  const bytes = await readBounded(path, Math.min(maxBytes, affordable), shown);
  const encoding = MARKED[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  if (new TextDecoder(encoding).decode(bytes.subarray(0, SAMPLED_CHARACTERS)).includes('\0'))
    throw new SetupError(
      `${shown}:1: is not a text file, or is UTF-16 with no byte order mark. Unpack it if it is packed; if it is text, save it as UTF-8.`,
    );
  try {
    return withNewlines(new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/^\uFEFF+/, ''));
  } catch {
    throw new SetupError(
      `${shown}:${firstBadLine(bytes, encoding)}: this line holds bytes that are not ${encoding.toUpperCase()}. Open the file in the encoding that it has, and save it as UTF-8.`,
    );
  }
}

function withNewlines(text: string): string {
  return text.replaceAll(/\r\r\n|\r\n?/g, '\n');
}

/** The decoder does not say where it stopped, so this looks for the longest start that it takes. */
function firstBadLine(bytes: Buffer, encoding: string): number {
  let text = '';
  for (let [good, bad] = [0, bytes.length + 1]; bad - good > 1;) {
    const middle = Math.floor((good + bad) / 2);
    try {
      text = new TextDecoder(encoding, { fatal: true }).decode(bytes.subarray(0, middle), { stream: true });
      good = middle;
    } catch {
      bad = middle;
    }
  }
  return withNewlines(text).split('\n').length;
}

/** A pipe or a device has no size to ask for, so the limit is also kept while reading. */
async function readBounded(path: string, maxBytes: number, shown: string): Promise<Buffer> {
  try {
    if ((await stat(path)).size > maxBytes) throw new MaxBufferError();
    return await getStreamAsBuffer(createReadStream(path, { highWaterMark: CHUNK_BYTES }), { maxBuffer: maxBytes });
  } catch (error) {
    const tooLarge = `is larger than the limit of ${maxBytes / 2 ** 20} MiB. Check that it is the file you meant, or split it.`;
    if (error instanceof MaxBufferError) throw new SetupError(`${shown}: ${tooLarge}`);
    const causes: Record<string, string> = {
      ENOENT: 'no such file. Check the path.',
      EISDIR: 'is a folder. Name a file in it.',
      EACCES: 'cannot be read. Check its permissions.',
    };
    throw new SetupError(`${shown}: ${causes[codeOf(error) ?? ''] ?? `cannot be read (${messageOf(error)}).`}`);
  }
}
