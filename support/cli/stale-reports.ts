import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import { parseArgs } from 'node:util';

import { DEFAULT_OUT } from '../core/run-files.js';
import { findBundle, runFolderOf } from '../store/bundle-names.js';
import { retire } from '../store/output.js';
import { isSameFolder, REPORT_FILES } from '../store/reports.js';

/**
 * Takes the last run's reports out of `--out` before anything can be refused, a mistyped option included. CI would
 * publish them as this run's. A folder that the command is to read from is left alone.
 */
export async function removeStaleReports(words: string[]): Promise<void> {
  const options = { out: { type: 'string' }, base: { type: 'string' }, help: { type: 'boolean', short: 'h' } } as const;
  const { values, positionals } = parseArgs({ args: words, options, strict: false });
  const [command = '', ...operands] = positionals;
  const { out = DEFAULT_OUT, base, help, list } = values;
  // With one run and no --out, `report` writes into that run's own folder.
  const merges = command === 'report' && (values.out !== undefined || operands.length > 1);
  if (
    help ||
    list ||
    typeof out !== 'string' ||
    !(merges || ['run', 'compare', 'replay', 'judge', 'hunt', 'check'].includes(command))
  )
    return;
  for (const input of merges ? operands : typeof base === 'string' ? [base] : []) {
    if (await isSameFolder(basename(input) === 'run.json' ? dirname(input) : input, out)) return;
  }
  // The record of a plain run may be the base that a mistyped comparison was meant to name.
  const keepsRecord = command === 'compare' && !existsSync(join(out, 'compare.json'));
  // A mistyped option may stand anywhere, so any word may be the bundle.
  let folder = out;
  for (const word of ['replay', 'judge'].includes(command) ? words : []) {
    const bundle = await findBundle(word).catch(() => undefined);
    // A mistyped id must not cost the run whose bundle it was meant to name.
    if (bundle === undefined && (await isSameFolder(runFolderOf(word), out))) return;
    folder = await folderBeside(bundle ?? word, folder, command);
  }
  // A folder that cannot be changed is reported when the command opens it.
  if (out.trim() !== '')
    await retire(
      folder,
      REPORT_FILES.filter((name) => !keepsRecord || name !== 'run.json'),
    ).catch(() => {});
}

/** `out`, unless that holds the run from which the bundle came. Then it is a folder in there, named after the command. */
export async function folderBeside(bundle: string, out: string, command: string): Promise<string> {
  const [file, folder] = await Promise.all([bundle, out].map((path) => realpath(path).catch(() => undefined)));
  const inside = file && folder && relative(folder, file).split(sep);
  const isOwn = inside && inside[0] !== '..' && inside.at(-2) === 'bundles' && existsSync(join(out, 'run.json'));
  return isOwn ? folderBeside(bundle, join(out, command), command) : out;
}
