import { open } from 'node:fs/promises';
import { getHeapStatistics } from 'node:v8';

import { codeOf, messageOf, SetupError } from '../core/errors.js';

const CHUNK_BYTES = 1 << 20;
const SAMPLED_BYTES = 4096;
/** Parsing takes several times a text's size, so a small heap lowers every limit. */
const HEAP_PER_BYTE = 12;

/** Reads text however an editor saved it: UTF-8, UTF-16 or Windows-1252, with any line ends. `shown` names it in errors. */
export async function readText(path: string, maxBytes: number, shown = path): Promise<string> {
  const affordable = Math.floor(getHeapStatistics().heap_size_limit / HEAP_PER_BYTE / 2 ** 20) * 2 ** 20;
  const bytes = await readBounded(path, Math.min(maxBytes, affordable), shown);
  if (decode(bytes.subarray(0, SAMPLED_BYTES)).includes('\0')) {
    throw new SetupError(
      `${shown}: is not a text file. Check that it is the file you meant; unpack it if it is packed.`,
    );
  }
  return decodeText(bytes);
}

export function decodeText(bytes: Buffer): string {
  return decode(bytes)
    .replace(/^\uFEFF+/, '')
    .replaceAll(/\r\r\n|\r\n?/g, '\n');
}

function decode(bytes: Buffer): string {
  // Without a byte order mark, UTF-16 shows in the zero byte of its first character, which is ASCII in all our files.
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return bytes.toString('utf16le');
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) {
    return Buffer.from(bytes.subarray(0, bytes.length & ~1))
      .swap16()
      .toString('utf16le');
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return bytes.toString('latin1').replaceAll(/[\x80-\x9f]/g, (byte) => WINDOWS_1252[byte.charCodeAt(0) - 0x80]!);
  }
}

/** The bytes 0x80 to 0x9F, where it departs from Latin-1. Some versions of Node decode them as Latin-1. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/** A pipe or a device has no size to ask for, so the limit is also kept while reading. */
async function readBounded(path: string, maxBytes: number, shown: string): Promise<Buffer> {
  const tooLarge = new SetupError(
    `${shown}: is larger than the limit of ${maxBytes / 2 ** 20} MiB. Check that it is the file you meant, or split it.`,
  );
  try {
    const file = await open(path);
    try {
      if ((await file.stat()).size > maxBytes) throw tooLarge;
      const chunks: Buffer[] = [];
      let size = 0;
      for await (const chunk of file.createReadStream({ autoClose: false, highWaterMark: CHUNK_BYTES })) {
        size += (chunk as Buffer).length;
        if (size > maxBytes) throw tooLarge;
        chunks.push(chunk as Buffer);
      }
      return Buffer.concat(chunks);
    } finally {
      await file.close();
    }
  } catch (error) {
    if (error === tooLarge) throw error;
    const causes: Record<string, string> = {
      ENOENT: 'no such file. Check the path.',
      EISDIR: 'is a folder. Name a file in it.',
      EACCES: 'cannot be read. Check its permissions.',
    };
    throw new SetupError(`${shown}: ${causes[codeOf(error) ?? ''] ?? `cannot be read (${messageOf(error)}).`}`);
  }
}
