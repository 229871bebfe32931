import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { parseArgs } from 'node:util';

import { isSameFolder, removeReports } from '../store/reports.js';
import { DEFAULT_OUT } from './options.js';

/**
 * Removes the last run's reports from `--out` before anything can be refused, a mistyped option included. CI would
 * publish them as this run's. A folder that the command is to read from is left alone.
 */
export async function removeStaleReports(words: string[]): Promise<void> {
  const options = { out: { type: 'string' }, base: { type: 'string' }, help: { type: 'boolean', short: 'h' } } as const;
  const { values, positionals } = parseArgs({ args: words, options, strict: false });
  const [command = '', ...operands] = positionals;
  const { out = DEFAULT_OUT, base, help } = values;
  // With one run and no --out, `report` writes into that run's own folder.
  const merges = command === 'report' && (values.out !== undefined || operands.length > 1);
  if (
    help ||
    typeof out !== 'string' ||
    !(merges || ['run', 'compare', 'replay', 'judge', 'hunt', 'check'].includes(command))
  )
    return;
  for (const input of merges ? operands : typeof base === 'string' ? [base] : []) {
    if (await isSameFolder(basename(input) === 'run.json' ? dirname(input) : input, out)) return;
  }
  // The record of a plain run may be the base that a mistyped comparison was meant to name.
  const keepRecord = command === 'compare' && !existsSync(join(out, 'compare.json'));
  // A folder that cannot be changed is reported when the command opens it.
  if (out.trim() !== '') await removeReports(out, { keepRecord }).catch(() => {});
}
