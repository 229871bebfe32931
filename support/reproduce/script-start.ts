import { cpuOnly } from '../backends/llama/devices.js';
import type { Help } from '../backends/llama/help.js';
import type { ModelPaths } from '../backends/llama/models.js';
import { presetLines } from '../backends/llama/router.js';
import { flagsFor, type Form, isTaken, mayNeedUnifiedKv, spellingsOf } from '../backends/llama/spelling.js';
import type { ServerSpec } from '../core/plan.js';
import { joinWords } from '../core/shell.js';

/** Stands before the name of a file that lies beside the script. No argument of a real launch can hold it. */
const BESIDE = '\0';
/** Stands for the presets that the script writes when it runs, since they name their models by whole paths. */
const PRESETS = 'presets\0';

/**
 * The line of repro.sh that starts a server. `files` are names beside the script. Where builds spell a setting
 * differently, the script chooses when it runs, so that it serves the build with the bug and the build with the fix.
 */
export function startCommand(server: ServerSpec, files: ModelPaths, help: Help, onCpu: boolean): string {
  const flags = flagsFor(server, help);
  const paths = {
    model: BESIDE + files.model,
    draft: files.draft && BESIDE + files.draft,
    adapters: files.adapters.map((name) => BESIDE + name),
    projector: files.projector && BESIDE + files.projector,
    router: files.router && { folder: BESIDE + files.router.folder, presets: PRESETS },
  };
  const spellings = [
    ...spellingsOf(server, paths, help, flags),
    ...(onCpu ? cpuOnly([...(files.draft ? ['-md'] : []), ...(files.projector ? ['-mm'] : []), ...flags]) : []),
  ];
  const presets =
    server.router?.from === 'presets' ? presetLines(server.router, `@/files/${files.router!.folder}`) : [];
  return [
    presets.length > 0
      ? String.raw`printf '%s\n' ${joinWords(presets)} | sed "s|^model = @|model = $work|" >"$work/presets.ini";`
      : '',
    mayNeedUnifiedKv(server, flags) ? 'start_one_slot' : 'start',
    ...spellings.map(({ forms }) =>
      choiceAmong(forms.filter((form) => form.words.length > 0 && (!form.fork || isTaken(form, help)))),
    ),
    joinWords(flags),
  ]
    .filter((part) => part !== '')
    .join(' ');
}

function choiceAmong(forms: Form[]): string {
  const shown = ({ words }: Form): string =>
    words
      .map((word) =>
        word.startsWith(BESIDE)
          ? `"$work"/files/${joinWords([word.slice(1)])}`
          : word === PRESETS
            ? '"$work"/presets.ini'
            : joinWords([word]),
      )
      .join(' ');
  if (forms[0]?.flag === undefined) return forms.map(shown).join(' ');
  const tries = forms.map((form) => {
    if (form.says !== undefined)
      return `{ grep -q -e '${form.flag}.*${form.says}' "$work/help" && takes ${shown(form)}; }`;
    return `takes ${shown(form)}`;
  });
  return `$(${tries.join(' || ')})`;
}
