import type { Finding } from '../core/finding.js';
import { joinWords } from '../core/shell.js';
import { shorten } from '../core/wording.js';
import { code } from '../report/markdown-code.js';
import { symptomOf } from '../report/symptoms.js';

/** What a finding was seen on. `route` is that of the request at fault, where one is. */
export interface SeenOn {
  route: string | undefined;
  architecture: string | undefined;
  flags: string[];
}

/** In the form that llama.cpp's bug reports take. Drift is no bug, and its title says so. */
export function titleOf(finding: Finding, { route, architecture, flags }: SeenOn): string {
  const { kind, cause } = finding;
  const symptom = kind === 'crash' ? `it dies with ${code(shorten(cause, 80))}` : (symptomOf(finding) ?? cause);
  const circumstances = [
    ...(architecture ? [`${code(shorten(architecture, 30))} model`] : []),
    ...(flags.length > 0 ? [code(shorten(joinWords(flags), 80))] : []),
  ];
  const place = route === undefined ? '' : ` ${code(shorten(route, 60))}`;
  const setting = circumstances.length > 0 ? ` (${circumstances.join(', ')})` : '';
  return `${kind === 'drift' ? 'Drift' : 'Misc. bug'}: llama-server${place}: ${symptom}${setting}`;
}

/** What to tell the reader of a drift finding, in place of calling it a bug. */
export function driftAdviceOn({ kind, unproven }: Finding): string | undefined {
  if (kind !== 'drift') return undefined;
  const lead = unproven ? 'This may be no more than drift, which is' : 'This is drift, which is';
  return `${lead} expected of batched arithmetic: floats are rounded differently in another batch. To avoid it, start the server with -np 1 --no-cache-prompt and no speculation.`;
}
