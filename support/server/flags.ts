import { Unsupported } from '../core/errors.js';
import type { ServerSpec } from '../core/plan.js';
import { flagValue } from '../core/shell.js';
import type { ModelPaths } from './models.js';

type Speculation = NonNullable<ServerSpec['speculation']>;

const CONTEXT_PER_SLOT = 2048;
const CONTEXT_IN_ALL = 16_384;

/** What a binary's --help says that it takes. A program that prints no help is taken for a recent build. */
export class Help {
  private readonly entries = new Map<string, string>();

  constructor(text: string) {
    for (const entry of text.split(/\n(?= {0,9}--?[a-z])/i)) {
      const names = /^ *(?:--?[a-z][\w.-]*(?: [A-Z_]+(?=,))?(?:, *|\s|$))+/i.exec(entry)?.[0] ?? '';
      // Recent builds go on listing a removed flag, to say what replaces it.
      if (entry.includes('has been removed')) continue;
      for (const name of names.match(/--?[a-z][\w.-]*/gi) ?? []) this.entries.set(name, entry);
    }
  }

  lists(flag: string): boolean {
    return this.entries.has(flag);
  }

  has(flag: string): boolean {
    return !this.lists('-m') || this.lists(flag);
  }

  says(flag: string, pattern: RegExp): boolean {
    return !this.lists('-m') || pattern.test(this.entries.get(flag) ?? '');
  }

  /** The first spelling that it takes with the value, or nothing. */
  any(spellings: string[], ...value: string[]): string[] {
    const flag = spellings.find((spelling) => this.has(spelling));
    return flag === undefined ? [] : [flag, ...value];
  }
}

/** The slot count that a launch asks for, or undefined where its flags leave that to the server. */
export function slotsAsked(spec: ServerSpec, flags: string[]): number | undefined {
  const written = flagValue(flags, '-np', '--parallel');
  const slots = written === undefined ? (spec.slots ?? 1) : Number.parseInt(written, 10);
  return slots > 0 ? slots : undefined;
}

/** A configuration in this binary's own words. `written` are the flags that will follow. */
export function spell(spec: ServerSpec, paths: ModelPaths, help: Help, written: string[]): string[] {
  const slots = slotsAsked(spec, written) ?? 1;
  const threads = spec.threads ?? (spec.model.kind === 'generated' ? 1 : undefined);
  const context = spec.context ?? Math.max(256 * slots, Math.min(CONTEXT_PER_SLOT * slots, CONTEXT_IN_ALL));
  const optional = (flag: string, value: number | undefined): string[] =>
    value === undefined ? [] : [flag, String(value)];
  return [
    ['-m', paths.model],
    optional('-np', flagValue(written, '-np', '--parallel') === undefined ? slots : undefined),
    optional('-c', context),
    optional('-t', threads),
    optional('-b', spec.batch),
    optional('-ub', spec.microBatch),
    // Fitting to free memory would make the configuration depend on what else is running.
    help.any(['-fit'], 'off'),
    spec.continuousBatching === undefined ? [] : needed(help, spec.continuousBatching ? '-cb' : '-nocb'),
    flashAttention(spec.flashAttention, help),
    unifiedKv(spec.unifiedKv, help),
    contextShift(spec.contextShift, help),
    (spec.adapters ?? []).flatMap(({ scale }, index) => adapter(paths.adapters[index]!, scale, help)),
    speculation(spec, paths, help, threads),
  ].flat();
}

function needed(help: Help, flag: string): string[] {
  if (!help.has(flag)) throw new Unsupported(`The server has no ${flag} flag.`);
  return [flag];
}

function flashAttention(on: boolean | undefined, help: Help): string[] {
  if (on === undefined) return [];
  if (help.says('-fa', /on\|off/)) return ['-fa', on ? 'on' : 'off'];
  return on ? needed(help, '-fa') : [];
}

function contextShift(on: boolean | undefined, help: Help): string[] {
  if (on === undefined) return [];
  if (help.lists('--context-shift') && help.says('--context-shift', /on\|off/))
    return ['--context-shift', on ? 'on' : 'off'];
  return help.any([on ? '--context-shift' : '--no-context-shift']);
}

function unifiedKv(on: boolean | undefined, help: Help): string[] {
  if (on === undefined) return [];
  // Without the flag the cache is always unified. With it, an explicit slot count splits the cache by default.
  if (on) return help.any(['-kvu']);
  if (!help.has('-kvu')) throw new Unsupported('The server cannot split its KV cache by slot.');
  return help.any(['-no-kvu']);
}

function adapter(path: string, scale: number | undefined, help: Help): string[] {
  if (scale === undefined) return ['--lora', path];
  return help.says('--lora-scaled', /FNAME:SCALE/)
    ? ['--lora-scaled', `${path}:${scale}`]
    : ['--lora-scaled', path, String(scale)];
}

function speculation({ speculation: asked }: ServerSpec, paths: ModelPaths, help: Help, threads?: number): string[] {
  if (!asked) return [];
  if (help.lists('--spec-type') && help.says('--spec-type', /:k=v/))
    return stagedSpeculation(asked, paths, help, threads);
  const most = help.any(['--spec-draft-n-max', '--draft-max'], String(asked.maxTokens));
  const least = help.any(['--spec-draft-n-min', '--draft-min'], '0');
  if (paths.draft === undefined) {
    return ['--spec-type', listedKind(asked.kind, help), ...most, ...least];
  }
  if (most.length === 0) throw new Unsupported('The server cannot speculate with a draft model.');
  return [
    ['-md', paths.draft],
    help.says('--spec-type', /draft-simple/) ? ['--spec-type', 'draft-simple'] : [],
    most,
    least,
    // A random model is never sure of a token, and would otherwise draft none.
    help.any(['--draft-p-min', '--spec-draft-p-min'], '0'),
    threads === undefined ? [] : help.any(['-td'], String(threads)),
  ].flat();
}

/** Some forks take a kind's settings in the value of --spec-type, and no flags for them. */
function stagedSpeculation(
  { kind, maxTokens }: Speculation,
  { draft }: ModelPaths,
  help: Help,
  threads?: number,
): string[] {
  const stage = ['--spec-type', `${listedKind(kind, help)}:n_max=${maxTokens},n_min=0,p_min=0`];
  if (draft === undefined) return stage;
  return ['-md', draft, ...stage, ...(threads === undefined ? [] : help.any(['-td'], String(threads)))];
}

function listedKind(kind: string, help: Help): string {
  if (help.says('--spec-type', new RegExp(`[\\s,|[]${kind.replaceAll(/[^\w-]/g, '')}[\\s,|\\]]`))) return kind;
  throw new Unsupported(`The server has no ${kind} speculation.`);
}
