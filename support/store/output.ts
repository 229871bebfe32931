// The one way by which a file reaches a user's folder: masked, whole or not at all, and never over a file of theirs.
import { createReadStream } from 'node:fs';
import { chmod, lstat, mkdir, open, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';

import { explainWriteFailure, publishAtomically } from '../cache/atomic.js';
import { codeOf, SetupError } from '../core/errors.js';
import { masked } from '../core/secrets.js';
import { jsonText } from '../core/written-json.js';

const RECORD = /^\s*\{\s*"format": ?\d/;
/** How each of our files opens, where a user might have one of that name. */
const SIGNATURES: Record<string, RegExp> = {
  ...Object.fromEntries(
    ['run', 'compare', 'check', 'tune', 'bisect', 'explain', 'minimal'].map((name) => [`${name}.json`, RECORD]),
  ),
  'junit.xml': /<testsuites name="Lockstep"/,
  'summary.md': /^## \S+ Lockstep: /,
  'report.html': /· Lockstep<\/title>/,
  'answers.new.jsonl': /^\{"id":/,
  'minimal.feature': /^Feature: A minimal case/,
  'repro.sh': /^# Usage: sh repro\.sh \[LLAMA-SERVER/m,
  'issue.md': /^# (Misc\. bug|Drift): llama-server/,
};
/** Only its owner may read a file of prompts. */
const PRIVATE = 0o600;
const OPENING_BYTES = 16_384;
/** `lockstep report` renders these again, and CI would publish a copy of any name. */
const RENDERED = ['junit.xml', 'summary.md', 'report.html'];

export const asRecord = (data: unknown): string => `${jsonText(data, 2)}\n`;
export const asLine = (data: unknown): string => `${jsonText(data)}\n`;

/** `render` gets the data with its secrets masked, before any escape can hide one. A file keeps the mode that it had. */
export async function writeOutput<Data>(
  path: string,
  data: Data,
  render: (data: Data) => string = asRecord,
  mode?: number,
): Promise<void> {
  await refuseForeign(path);
  const earlier = await stat(path).catch(() => undefined);
  await publishAtomically(path, async (temporary) => {
    await writeFile(temporary, render(masked(data)), { flag: 'wx', mode });
    if (earlier) await chmod(temporary, earlier.mode);
  });
}

/** Adds a line, after a line end if the file lacks its last one. With no data, it only makes sure that it could. */
export async function appendLine(path: string, data: unknown): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    const file = await open(path, 'a+', PRIVATE);
    try {
      const { size } = await file.stat();
      const { buffer } = await file.read(Buffer.from('\n'), 0, 1, Math.max(0, size - 1));
      if (data !== undefined) await file.appendFile((buffer.includes('\n') ? '' : '\n') + asLine(masked(data)));
    } finally {
      await file.close();
    }
  } catch (error) {
    throw new SetupError(`${path}: cannot be written (${codeOf(error)}). Name another file with --out.`);
  }
}

/** For a file that is the user's from then on. Returns whether it was written. */
export async function writeUnlessThere(path: string, content: string): Promise<boolean> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content, { flag: 'wx' });
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST' && (await lstat(path).catch(() => undefined))) return false;
    throw new SetupError(`${path}: cannot be written (${codeOf(error)}). Check its folder, and run this again.`);
  }
}

/** Fails at once if these files could not be written there, and not after the work. */
export async function prepareFolder(path: string, names: readonly string[]): Promise<void> {
  const probe = join(path, `.lockstep-${process.pid}.tmp`);
  try {
    await mkdir(path, { recursive: true });
    await (await open(probe, 'w')).close();
    await rm(probe, { force: true });
  } catch (error) {
    const explained = explainWriteFailure(path, error);
    throw explained instanceof SetupError
      ? explained
      : new SetupError(`${path}: cannot be used as a folder. Choose another with --out.`);
  }
  for (const name of names) await refuseForeign(join(path, name));
}

/**
 * Takes our earlier files out of the way, so that their verdict cannot pass for that of work which has not ended. A whole
 * result is kept under a name such as run.previous.json, where a partial one never takes its place.
 */
export async function retire(folder: string, names: readonly string[]): Promise<void> {
  for (const name of names) {
    const path = join(folder, name);
    const opening = await openingOf(path);
    if (!SIGNATURES[name]!.test(opening)) continue;
    const isSpare = RENDERED.includes(name) || /^ {2}"partial": true/m.test(opening);
    await (isSpare ? rm(path, { force: true }) : rename(path, join(folder, name.replace('.', '.previous.')))).catch(
      (error: unknown) => {
        // Another run in this folder may have come first.
        if (codeOf(error) !== 'ENOENT') throw explainWriteFailure(path, error);
      },
    );
  }
}

async function refuseForeign(path: string): Promise<void> {
  const signature = SIGNATURES[basename(path)];
  const opening = signature ? await openingOf(path) : '';
  if (opening !== '' && !signature!.test(opening))
    throw new SetupError(
      `${path}: Lockstep did not write this file, and will not replace it. Move it, or choose another folder with --out.`,
    );
}

/** Empty where there is no file. */
async function openingOf(path: string): Promise<string> {
  const isFile = (await stat(path).catch(() => undefined))?.isFile();
  return isFile ? text(createReadStream(path, { end: OPENING_BYTES })).catch(() => '') : '';
}
