import type { ServerSpec } from '../../core/plan.js';
import { flagValue, joinWords } from '../../core/shell.js';

/** The files beside the script. */
export interface ModelFiles {
  model: string;
  draft?: string | undefined;
  adapters: string[];
}

/**
 * The line of repro.sh that starts a server. `plain` are the flags that every build spells alike, less the model. The
 * others are chosen when it runs, so that one script serves the build with the bug and the build with the fix.
 */
export function startCommand(server: ServerSpec, files: ModelFiles, plain: string[], cpuOnly = false): string {
  const { slots = 1, flashAttention, unifiedKv, contextShift, continuousBatching, adapters = [], flags } = server;
  const oneSlot = slots === 1 && unifiedKv !== true && flagValue(flags, '-np', '--parallel') === undefined;
  const either = (on: boolean | undefined, yes: string, no: string): string[] =>
    on === undefined ? [] : [on ? yes : no];
  const hasSwitch = `offers '^ *-fa, .*on.off'`;
  return [
    oneSlot ? 'start_one_slot' : 'start',
    `-m ${beside(files.model)}`,
    joinWords(plain),
    cpuOnly ? ['$(takes -dev none)', ...(files.draft ? ['$(takes -devd none)'] : [])] : [],
    either(continuousBatching, '-cb', '-nocb'),
    either(flashAttention, `-fa $(${hasSwitch} && echo on)`, `$(${hasSwitch} && takes -fa off)`),
    either(unifiedKv, '$(takes -kvu)', '$(takes -no-kvu)'),
    either(
      contextShift,
      `$(takes --context-shift) $(offers '^ *--context-shift.*on.off' && echo on)`,
      '$(takes --no-context-shift)',
    ),
    adapters.map(({ scale }, index) => adapter(`"$work"/beside/${joinWords([files.adapters[index]!])}`, scale)),
    speculation(server, files, flagValue(plain, '-t')),
    flags.length > 0 ? joinWords(flags.map((flag) => flag.replaceAll('\0', ''))) : [],
  ]
    .flat()
    .join(' ');
}

function beside(file: string): string {
  return `"$here"/${joinWords([file])}`;
}

function adapter(file: string, scale: number | undefined): string {
  if (scale === undefined) return `--lora ${file}`;
  // Unquoted, the space parts the scale from the file's name.
  return `--lora-scaled ${file}$(offers FNAME:SCALE && echo :${scale} || echo ' ${scale}')`;
}

function speculation({ speculation: asked }: ServerSpec, { draft }: ModelFiles, threads?: string): string[] {
  if (!asked) return [];
  const renamed = (recent: string, early: string, value: number): string =>
    `$(takes ${recent} ${value} || takes ${early} ${value})`;
  const sizes = [
    renamed('--spec-draft-n-max', '--draft-max', asked.maxTokens),
    renamed('--spec-draft-n-min', '--draft-min', 0),
  ];
  if (draft === undefined) return [joinWords(['--spec-type', asked.kind]), ...sizes];
  return [
    `-md ${beside(draft)} $(offers draft-simple && takes --spec-type draft-simple)`,
    ...sizes,
    renamed('--spec-draft-p-min', '--draft-p-min', 0),
    ...(threads === undefined ? [] : [`$(takes -td ${threads})`]),
  ];
}
