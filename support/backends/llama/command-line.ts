// The command line with which a user starts their own server.
import { resolve } from 'node:path';

import { SetupError } from '../../core/errors.js';
import type { ServerSpec } from '../../core/plan.js';
import { commandLine, splitWords } from '../../core/shell.js';
import type { Surroundings } from './surroundings.js';
import { flagValue, hasFlag, optionOf, withoutFlags, withValues } from './options.js';
import { withoutLocalFlags } from './scaffolding.js';
import { noteSecretsIn } from './secrets.js';

const DOWNLOADS = ['-hf', '-hff', '-mu', '-dr'];
const USUAL_PROGRAM = 'llama-server';
const SUBCOMMANDS = ['serve', 'server'];

export interface CommandLine {
  /** Absent where the usual search should find it. */
  program: string | undefined;
  server: ServerSpec & { model: { kind: 'file' } };
}

/** `given` is flags, or a whole command, also as one quoted word. `model` wins over the one that it names. */
export async function readCommandLine(
  given: readonly string[],
  model: string | undefined,
  here: Surroundings,
): Promise<CommandLine> {
  const { program, flags } = partsOf(given);
  if (program !== undefined && /^\w+=/.test(program))
    throw new SetupError(`${program.split('=')[0]} sets a variable, and is no flag. Put it before "lockstep".`);
  if (flags[0]?.startsWith('-') === false)
    throw new SetupError(
      `After "--", give flags or a command that starts with llama-server or "llama serve". "${program} ${flags[0]}" is neither.`,
    );
  if (hasFlag(flags, '--models-dir', '--models-preset'))
    throw new SetupError(
      'That command starts a router. Give one of its models with --model, or start it and use --url.',
    );
  const fetched = model === undefined && hasFlag(flags, '-hf') ? await fetchModel(flags, here) : undefined;
  const path = model ?? fetched?.model ?? flagValue(flags, '-m');
  if (!path) {
    const why = hasFlag(flags, ...DOWNLOADS)
      ? 'The command downloads its model, and Lockstep does that only for -hf.'
      : 'No model is named.';
    throw new SetupError(`${why} Give a GGUF file with --model, or a running server with --url.`);
  }
  const kept = withoutFlags(withoutLocalFlags(flags), '-m', '-lv', ...DOWNLOADS);
  return {
    program: program === USUAL_PROGRAM ? undefined : program,
    server: {
      model: { kind: 'file', path: resolve(here.cwd, path) },
      ownDefaults: true,
      flags: fetched?.projector ? [...kept, '-mm', fetched.projector] : kept,
    },
  };
}

function partsOf(given: readonly string[]): { program: string | undefined; flags: readonly string[] } {
  const words = wordsIn(given);
  if (words[0]?.startsWith('-') !== false) return { program: undefined, flags: words };
  return { program: words[0], flags: words.slice(SUBCOMMANDS.includes(words[1] ?? '') ? 2 : 1) };
}

async function fetchModel(
  flags: readonly string[],
  here: Surroundings,
): Promise<{ model: string; projector: string | undefined }> {
  const { huggingFaceModel } = await import('../../cache/hugging-face.js');
  const [repo = '', quantisation] = flagValue(flags, '-hf')!.split(':');
  const withProjector = !hasFlag(flags, '-mm', '-mmu', '--no-mmproj');
  const token = flagValue(flags, '-hft');
  noteSecretsIn(flags);
  const env = { ...here.env, ...(token && { HF_TOKEN: token }) };
  return huggingFaceModel({ repo, quantisation, file: flagValue(flags, '-hff'), withProjector }, { ...here, env });
}

/** `flags` with `changes` in place of the flags for the same settings. */
export function withChangedFlags(flags: readonly string[], changes: readonly string[]): string[] {
  const changed = new Set(withValues(changes).flatMap(([name]) => optionOf(name!) ?? []));
  return [
    ...withValues(flags)
      .filter(([name]) => !changed.has(optionOf(name!)!))
      .flat(),
    ...changes,
  ];
}

/** What the user would type to start that server with these changes. It keeps their address and their other flags. */
export function commandWith(
  given: readonly string[],
  names: { program: string[]; model: string | undefined },
  changes: readonly string[],
): string {
  const { flags } = partsOf(given);
  const withModel = names.model === undefined ? flags : ['-m', names.model, ...withoutFlags(flags, '-m', ...DOWNLOADS)];
  return commandLine([...names.program, ...withChangedFlags(withModel, changes)]);
}

/** A command may be given as one quoted word. */
export function wordsIn(given: readonly string[]): readonly string[] {
  return given.length === 1 ? splitWords(given[0]!.replaceAll(/\\\r?\n/g, ' ')) : given;
}
