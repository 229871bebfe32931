// What the table says of the flags that one binary has.
import { count, shorten } from '../../core/wording.js';
import type { Help } from './help.js';
import { type Option, optionOf } from './options.js';

export interface Coverage {
  /** Each row of the table that the binary has, under the names that it lists. */
  settings: { option: Option; names: string[] }[];
  unknown: string[];
}

export function coverageOf({ flags }: Help): Coverage {
  const options = new Set(flags.flatMap((flag) => optionOf(flag) ?? []));
  return {
    settings: [...options].map((option) => ({ option, names: flags.filter((flag) => optionOf(flag) === option) })),
    unknown: flags.filter((flag) => !optionOf(flag)),
  };
}

/** A run's one line about flags that nothing tests, if its server has any. */
export function coverageNotes(help: Help): string[] {
  const { unknown } = coverageOf(help);
  if (unknown.length === 0) return [];
  return [
    `The server has ${count(unknown.length, 'flag')} that Lockstep does not know (${shorten(unknown.join(' '), 80)}); see "lockstep coverage".`,
  ];
}
