// The one table of llama.cpp's flags and request fields, which is fixtures/llama-options.json.
import type { Json, JsonObject } from '../../core/json.js';
import { readShipped } from '../../core/package.js';
import type { ServerSpec } from '../../core/plan.js';

/** A row: one setting of the server, with every name that it has had. */
export interface Option {
  /** The first is the one that Lockstep writes. */
  flags?: string[];
  /** What builds took before the flag was renamed. */
  formerly?: string[];
  /** Upstream has removed it, so a scenario that can spare it runs without it on a build that does not list it. */
  removed?: true;
  /** The flags that turn it off. */
  off?: string[];
  fields?: string[];
  /** A stranger's bundle may carry its flags: they write no file, and reach no other machine. */
  bundle?: boolean;
  /** Its value is masked in all that is stored or printed. */
  secret?: true;
  /** It bears on a request's slot, cache or batches, so the stand-in for a request keeps it. */
  schedules?: true;

  /** The part of a server's configuration that it spells. */
  setting?: keyof ServerSpec;
  /** Some builds take this switch with "on" or "off" after it. */
  valued?: true;
  /** Older builds take fewer values, and refuse the others as invalid. */
  widened?: true;
  /** The states of a switch that a build with none of its flags is taken to be in. */
  optional?: ('on' | 'off')[];

  /**
   * A neutral setting changes no answer, drift aside. A shaping one changes it equally by every spelling and route,
   * and for its own request only.
   */
  class: 'neutral' | 'shaping' | 'untested';
  /** Why it is untested. */
  why?: string;
  /** The written feature that tests it, where no values are listed. */
  feature?: string;
  /** Ordinary values, which a shaping setting's answer must show. For a switch, true is `flags` and false is `off`. */
  values?: Json[];
  /** Valid values at a limit or a block size. They need not change the answer. */
  edges?: Json[];
  /** Those of its values under which nothing need be drafted. */
  idle?: Json[];
  /** The value that is the same as none. */
  default?: Json;
  /** A value, and other fields that must give the same answer. */
  like?: [Json, JsonObject][];
  /**
   * Of a size, a count or a threshold: the quantity that it limits and a value to try, as generator/limits.ts crosses
   * them. A sentence says instead where it is crossed, or why it cannot be.
   */
  limit?: { on: string; at: number } | string;
  /** Values that the server may refuse, and must survive. */
  wrong?: Json[];
  /** It tunes this other field, and is set along with it. */
  with?: string;
  /** Other fields, or flags, without which it has nothing to do. */
  beside?: JsonObject;
  flagsBeside?: string;
  /** The model and the requests that give it work, as generator/scenes.ts sets them up. */
  scene?: Scene;
  /** The column of the covering array in which a neutral setting stands. A row has one setting of each. */
  group?: 'batches' | 'layout' | 'kernels' | 'caches' | 'replies' | 'loading';
  /** Older builds have neither its flag nor its field. */
  recent?: true;
  /** With it, nothing shows whether a changed token was a close call. */
  hidesDraws?: true;

  /** The hunt's mistaken requests give it wrong values. Never a token limit: "never stop" would pass for a hang. */
  spoil?: true;

  /** Shrinking leaves it in, or only the spelling named, since without it a request may be random or endless. */
  keep?: true | string;
  /** It asks for what a comparison reads. */
  records?: true;
  cures?: Cure[];
}

export const SCENES = [
  'adapter',
  'chat',
  'drafts',
  'embeddings',
  'ending',
  'experts',
  'infill',
  'pictures',
  'prefill',
  'prompt',
  'quantised',
  'repeats',
  'reuse',
  'shift',
  'special',
  'thought',
  'window',
] as const;
export type Scene = (typeof SCENES)[number];

/** What `explain` tries, unless the plan has it already. */
export interface Cure {
  /** Flags or fields, in each of the spellings that builds have had. The server itself rejects the wrong ones. */
  try: (string | JsonObject)[];
  /** Only if one of these options is in use. */
  when?: string[];
  /** Only for a model that may have a sliding window or recurrent state. */
  specialMemory?: true;
  /** It only takes a source of variation away, so with others of its kind it may cure what none does alone. */
  cautious?: true;
}

export const OPTIONS = readShipped<Option[]>('fixtures/llama-options.json');

/** Several settings once shared a name, which stands for the first of them. */
const BY_NAME = new Map(
  OPTIONS.toReversed().flatMap((option) =>
    [option.flags, option.formerly, option.off, option.fields].flatMap((names = []) =>
      names.map((name) => [name, option] as const),
    ),
  ),
);

/** The row of a flag or a field. In a flag, the server reads an underscore as a hyphen. */
export function optionOf(name: string): Option | undefined {
  return BY_NAME.get(name.startsWith('-') ? name.replaceAll('_', '-') : name);
}

/** The value that follows a flag where it comes last, in any of its spellings, as the server would read it. */
export function flagValue(args: readonly string[], flag: string): string | undefined {
  const { flags = [flag], formerly = [], off = [] } = optionOf(flag) ?? {};
  const names = off.includes(flag) ? off : [...flags, ...formerly];
  const index = args.findLastIndex((word) => names.includes(word.includes('_') ? word.replaceAll('_', '-') : word));
  return index < 0 ? undefined : (args[index + 1] ?? '');
}

export function hasFlag(args: readonly string[], ...flags: string[]): boolean {
  return flags.some((flag) => flagValue(args, flag) !== undefined);
}

/** Each flag with the words that follow it. */
export function withValues(flags: readonly string[]): string[][] {
  const groups: string[][] = [];
  for (const word of flags) {
    if (/^--?[a-z][\w.-]*$/i.test(word) || groups.length === 0) groups.push([word]);
    else groups.at(-1)!.push(word);
  }
  return groups;
}

/** Without these flags, in any spelling, and without their values. */
export function withoutFlags(args: readonly string[], ...flags: string[]): string[] {
  return withValues(args)
    .filter(([name]) => !hasFlag([name!], ...flags))
    .flat();
}

/** Without the flags that should change no answer. */
export function withoutNeutralFlags(args: readonly string[]): string[] {
  return withValues(args)
    .filter(([name]) => optionOf(name!)?.class !== 'neutral')
    .flat();
}

/** Whether shrinking must leave this flag or field in. */
export function isKept(name: string): boolean {
  const { keep } = optionOf(name) ?? {};
  return keep === true || (keep !== undefined && hasFlag([name], keep));
}
