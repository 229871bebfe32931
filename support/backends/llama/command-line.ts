// The command line with which a user starts their own server.
import { resolve } from 'node:path';

import { SetupError } from '../../core/errors.js';
import type { ServerSpec } from '../../core/plan.js';
import { joinWords, splitWords } from '../../core/shell.js';
import { flagValue, hasFlag, optionOf, withoutFlags, withValues } from './options.js';
import { withoutLocalFlags } from './scaffolding.js';

const DOWNLOADS = ['-hf', '-hff', '-mu', '-dr'];
const USUAL_PROGRAM = 'llama-server';

export interface CommandLine {
  /** Absent where the usual search should find it. */
  program: string | undefined;
  server: ServerSpec & { model: { kind: 'file' } };
}

/** `given` is flags, or a whole command, also as one quoted word. `model` wins over the one that it names. */
export function readCommandLine(given: readonly string[], model: string | undefined, cwd: string): CommandLine {
  const words = wordsIn(given);
  const [first, ...rest] = words;
  if (first !== undefined && /^\w+=/.test(first))
    throw new SetupError(`${first.split('=')[0]} sets a variable, and is no flag. Put it before "lockstep".`);
  const program = first?.startsWith('-') === false ? first : undefined;
  const flags = program === undefined ? words : rest;
  if (flags[0]?.startsWith('-') === false)
    throw new SetupError(
      `After "--", give flags or a command that starts with llama-server. "${program} ${flags[0]}" is neither.`,
    );
  if (hasFlag(flags, '--models-dir', '--models-preset'))
    throw new SetupError(
      'That command starts a router. Give one of its models with --model, or start it and use --url.',
    );
  const path = model ?? flagValue(flags, '-m');
  if (!path) {
    const why = hasFlag(flags, ...DOWNLOADS)
      ? 'The command downloads its model, and Lockstep needs the file.'
      : 'No model is named.';
    throw new SetupError(`${why} Give a GGUF file with --model, or a running server with --url.`);
  }
  return {
    program: program === USUAL_PROGRAM ? undefined : program,
    server: {
      model: { kind: 'file', path: resolve(cwd, path) },
      ownDefaults: true,
      flags: withoutFlags(withoutLocalFlags(flags), '-m', '-lv', ...DOWNLOADS),
    },
  };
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
  names: { program: string; model: string | undefined },
  changes: readonly string[],
): string {
  const flags = wordsIn(given).filter((word, place) => place > 0 || word.startsWith('-'));
  const withModel = names.model === undefined ? flags : ['-m', names.model, ...withoutFlags(flags, '-m', ...DOWNLOADS)];
  return joinWords([names.program, ...withChangedFlags(withModel, changes)]);
}

/** A command may be given as one quoted word. */
export function wordsIn(given: readonly string[]): readonly string[] {
  return given.length === 1 ? splitWords(given[0]!.replaceAll(/\\\r?\n/g, ' ')) : given;
}
