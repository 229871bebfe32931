// What the table says of the flags that one binary has.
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
