import { Unsupported } from '../../core/errors.js';
import type { Model, Router, ServerSpec } from '../../core/plan.js';
import type { Help } from './help.js';
import type { ModelPaths } from './models.js';
import { flagValue, hasFlag, type Option, optionOf, OPTIONS, withValues } from './options.js';
import { routerSourceOf } from './router.js';

const CONTEXT_PER_SLOT = 2048;
const CONTEXT_IN_ALL = 16_384;

/** The slot count that a launch asks for, or undefined where its flags leave that to the server. */
export function slotsAsked(spec: ServerSpec, flags: string[]): number | undefined {
  const written = flagValue(flags, '-np');
  const slots = written === undefined ? (spec.slots ?? (spec.ownDefaults ? 0 : 1)) : Number.parseInt(written, 10);
  return slots > 0 ? slots : undefined;
}

/** Some builds turn -np 1 into several slots, unless they also get -kvu. A user's own -np is never corrected. */
export function mayNeedUnifiedKv(spec: ServerSpec, written: string[]): boolean {
  return (
    slotsAsked(spec, written) === 1 &&
    spec.unifiedKv !== true &&
    !hasFlag(written, '-np') &&
    !routerSourceOf(spec, written)
  );
}

/** The model that a launch loads. One that its flags name wins, as it does in the server. */
export function modelOf(server: ServerSpec, flags: readonly string[]): Model {
  const path = flagValue([...server.flags, ...flags], '-m');
  return path ? { kind: 'file', path } : server.model;
}

/** One way to write a setting. Without `flag`, every build takes it. */
export interface Form {
  words: string[];
  /** The help must list this flag, with a description that matches `says`. */
  flag?: string;
  says?: string;
  /** No build of upstream's takes it. */
  fork?: boolean;
}

/** The forms of one setting, of which a build gets the first that it takes. */
export interface Spelling {
  forms: Form[];
  /** A build that takes none cannot run the scenario. */
  needed?: boolean;
}

/** A configuration in this binary's own words. `written` are the flags that will follow. */
export function spell(spec: ServerSpec, paths: ModelPaths, help: Help, written: string[]): string[] {
  return spellingsOf(spec, paths, help, written).flatMap((spelling) => wordsOf(spelling, help));
}

export function wordsOf({ forms, needed }: Spelling, help: Help): string[] {
  const form = forms.find((each) => isTaken(each, help));
  const flag = forms.at(-1)?.flag;
  if (!form && needed) throw new Unsupported(`The server has no ${flag} flag.`, help.has(flag!) ? undefined : flag);
  return form?.words ?? [];
}

export function isTaken({ flag, says, fork }: Form, help: Help): boolean {
  if (flag === undefined) return true;
  return (fork ? help.lists(flag) : help.has(flag)) && help.says(flag, new RegExp(says ?? ''));
}

/** A launch chooses among these forms at once, and repro.sh when it runs, so that one script serves many builds. */
export function spellingsOf(spec: ServerSpec, paths: ModelPaths, help: Help, written: string[]): Spelling[] {
  const slots = slotsAsked(spec, written) ?? 1;
  const source = routerSourceOf(spec, written);
  const isGenerated = spec.model.kind === 'generated' && (spec.router !== undefined || !source);
  const withDefaults = {
    ...spec,
    slots,
    threads: spec.threads ?? (isGenerated ? 1 : undefined),
    context: spec.context ?? Math.max(256 * slots, Math.min(CONTEXT_PER_SLOT * slots, CONTEXT_IN_ALL)),
  };
  // A router's own flags overrule its presets, so it gets only those that were asked for.
  const filled = source === 'presets' || spec.ownDefaults ? spec : withDefaults;
  const hasTemplate = !source && spec.model.kind === 'generated' && spec.model.recipe.template !== undefined;
  return [
    ...(source ? routing(source, paths) : [always('-m', paths.model)]),
    ...(paths.projector === undefined ? [] : [{ ...whereTaken('--mmproj', paths.projector), needed: true }]),
    ...(hasTemplate ? [{ ...whereTaken('--jinja'), needed: true }] : []),
    ...(hasFlag(written, '-np') || filled.slots === undefined ? [] : [always('-np', slots)]),
    ...OPTIONS.flatMap((option) => {
      const value = option.setting && filled[option.setting];
      if (typeof value === 'boolean') return switched(option, value);
      return typeof value === 'number' ? always(option.flags![0]!, value) : [];
    }),
    // Fitting to free memory would make the configuration depend on what else is running.
    ...(spec.ownDefaults ? [] : [whereTaken('-fit', 'off')]),
    ...(spec.adapters ?? []).map(({ scale }, index) => adapter(paths.adapters[index]!, scale)),
    ...speculation(filled, paths, help),
  ];
}

/** A scenario's own flags, each by the name that this build has for it where the scenario allows that. */
export function flagsFor({ flags, formerNames }: ServerSpec, help: Help): string[] {
  const formerly = (word: string): string | undefined => optionOf(word)?.formerly?.find((name) => help.lists(name));
  return formerNames ? flags.map((word) => (help.lists(word) ? word : (formerly(word) ?? word))) : flags;
}

/**
 * Where the scenario allows it, a flag that the build has dropped goes by another of its names, or if it should change no
 * answer is left out. A build has dropped a flag that it does not list, if upstream removed it or an `earlier` build lists it.
 */
export function withoutDroppedFlags(
  spec: ServerSpec,
  help: Help,
  earlier?: Help,
): { spec: ServerSpec; notes: string[] } {
  const notes: string[] = [];
  const flags = withValues(spec.flags).flatMap(([flag = '', ...values]) => {
    const { flags: on = [], off = [], removed, class: effect } = optionOf(flag) ?? {};
    if (!spec.spareFlags || help.has(flag) || !(removed ?? earlier?.lists(flag))) return [flag, ...values];
    const name = (off.includes(flag) ? off : on).find((each) => help.lists(each));
    if (name === undefined && effect !== 'neutral') return [flag, ...values];
    notes.push(`This build does not have ${flag}, so it ${name ? `got ${name}` : 'was left out'}.`);
    return name ? [name, ...values] : [];
  });
  return { spec: { ...spec, flags }, notes };
}

/** By its present name or its former one, and left out on a build that has neither. */
export function whereTaken(name: string, ...value: (string | number)[]): Spelling {
  const flags = [name, ...(optionOf(name)?.formerly?.slice(0, 1) ?? [])];
  return { forms: flags.map((flag) => ({ flag, words: [flag, ...value.map(String)] })) };
}

function always(...words: (string | number)[]): Spelling {
  return { forms: [{ words: words.map(String) }] };
}

/** A build that has only the opposite flag is in the wanted state already. */
function switched({ flags = [], off = [], valued, optional }: Option, on: boolean): Spelling {
  const state = on ? 'on' : 'off';
  const [wanted, opposite] = on ? [flags, off] : [off, flags];
  const forms: Form[] = [
    ...(valued ? [{ flag: flags[0]!, says: 'on.off', words: [flags[0]!, state], fork: off.length > 0 }] : []),
    ...wanted.slice(0, 1).map((flag) => ({ flag, words: [flag] })),
    ...opposite.slice(0, 1).map((flag) => ({ flag, words: [] })),
  ];
  return { forms, needed: !optional?.includes(state) };
}

function routing(source: Router['from'], { router }: ModelPaths): Spelling[] {
  if (!router) return [];
  const [flag, path] = source === 'presets' ? ['--models-preset', router.presets] : ['--models-dir', router.folder];
  return [{ ...whereTaken(flag, path), needed: true }];
}

function adapter(path: string, scale: number | undefined): Spelling {
  if (scale === undefined) return always('--lora', path);
  const flag = '--lora-scaled';
  return {
    forms: [{ flag, says: 'FNAME:SCALE', words: [flag, `${path}:${scale}`] }, { words: [flag, path, String(scale)] }],
  };
}

function speculation({ speculation: asked, threads }: ServerSpec, { draft }: ModelPaths, help: Help): Spelling[] {
  if (!asked) return [];
  const model = draft === undefined ? [] : [always('-md', draft), ...(threads ? [whereTaken('-td', threads)] : [])];
  // Some forks take a kind's settings in the value of --spec-type, and no flags for them.
  if (help.lists('--spec-type') && help.says('--spec-type', /:k=v/))
    return [
      ...model,
      always('--spec-type', `${listedKind(asked.kind, help)}:n_max=${asked.maxTokens},n_min=0,p_min=0`),
    ];
  const most = whereTaken('--spec-draft-n-max', asked.maxTokens);
  const least = whereTaken('--spec-draft-n-min', 0);
  if (draft === undefined) return [always('--spec-type', listedKind(asked.kind, help)), most, least];
  return [
    ...model,
    { forms: [{ flag: '--spec-type', says: 'draft-simple', words: ['--spec-type', 'draft-simple'] }] },
    { ...most, needed: true },
    least,
    // A random model is never sure of a token, and would otherwise draft none.
    whereTaken('--spec-draft-p-min', 0),
  ];
}

function listedKind(kind: string, help: Help): string {
  if (help.says('--spec-type', new RegExp(`[\\s,|[]${kind.replaceAll(/[^\w-]/g, '')}[\\s,|\\]]`))) return kind;
  throw new Unsupported(`The server has no ${kind} speculation.`);
}
