import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { getHeapStatistics } from 'node:v8';

import { getStreamAsBuffer, MaxBufferError } from 'get-stream';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';

import { codeOf, messageOf, SetupError } from '../core/errors.js';

const CHUNK_BYTES = 1 << 20;
const SAMPLED_CHARACTERS = 4096;
const ENCODINGS = ['ascii', 'utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'cp1252'];
/** Parsing takes several times a text's size, so a small heap lowers every limit. */
const HEAP_PER_BYTE = 12;

/** Reads text however an editor saved it: UTF-8, UTF-16 or Windows-1252, with any line ends. `shown` names it in errors. */
export async function readText(path: string, maxBytes: number, shown = path): Promise<string> {
  const affordable = Math.floor(getHeapStatistics().heap_size_limit / HEAP_PER_BYTE / 2 ** 20) * 2 ** 20;
  const bytes = await readBounded(path, Math.min(maxBytes, affordable), shown);
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes });
  const text = iconv.decode(bytes, encoding ?? 'utf-8');
  if (text.slice(0, SAMPLED_CHARACTERS).includes('\0'))
    throw new SetupError(
      `${shown}: is not a text file. Check that it is the file you meant; unpack it if it is packed.`,
    );
  return text.replace(/^\uFEFF+/, '').replaceAll(/\r\r\n|\r\n?/g, '\n');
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
