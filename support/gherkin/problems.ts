// Words the mistakes that were found in features.
import { count, shorten } from '../core/wording.js';
import type { Problem } from './traps.js';

const LONGEST_MESSAGE = 1000;
/** Past this many, a file is hardly a feature, and no more are looked for. */
export const MOST_PROBLEMS = 200;
const HINT = '"lockstep steps" lists the phrases, "lockstep steps WORD" searches them, and --steps loads your own.';

export interface PlacedProblem extends Problem {
  file: string;
}

/** A step that is wrong in one way for several examples or scenarios is one mistake. */
export function accountOfProblems(problems: readonly PlacedProblem[]): string {
  const distinct = new Map<string, PlacedProblem>();
  for (const problem of problems) {
    const { file, line, message, suggestions } = problem;
    const key = JSON.stringify([file, line, suggestions ? undefined : message]);
    if (!distinct.has(key)) distinct.set(key, problem);
  }
  const shown = [...distinct.values()].slice(0, MOST_PROBLEMS);
  return [
    ...shown.map(linesOf),
    ...(distinct.size > shown.length ? [`There are more than these ${count(shown.length, 'mistake')}.`] : []),
    ...(shown.some(({ suggestions }) => suggestions) ? [HINT] : []),
  ].join('\n');
}

function linesOf({ file, line, message, example, suggestions = [] }: PlacedProblem): string {
  const said = shorten(message, LONGEST_MESSAGE) + (example === undefined ? '' : ` (The example at line ${example}.)`);
  const offered = suggestions.flatMap((step) => step.split('\n')).map((text) => `    ${text}`);
  return [`${file}:${line}: ${said}${offered.length > 0 ? ' Did you mean:' : ''}`, ...offered].join('\n');
}
