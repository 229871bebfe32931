// Tells a step or a heading that has slipped into a description from the prose that belongs there.
import type { Dialect } from '@cucumber/gherkin';

import { isSlip } from '../core/nearest.js';

export interface Place {
  dialect: Dialect;
  isStep: (text: string) => boolean;
  /** The description is a scenario's or a background's. */
  takesSteps: boolean;
  first: boolean;
  /** The description's next line. */
  next: string | undefined;
}

export function strayMistake(text: string, place: Place): string | undefined {
  return headingMistake(text, place) ?? stepMistake(text, place);
}

/** Prose may start with a heading's word, so it counts as a heading only above what looks like a step. */
function headingMistake(text: string, { dialect, isStep, next = '' }: Place): string | undefined {
  const keyword = keywordOf(next, dialect);
  if (keyword === undefined) return undefined;
  const headings = [...dialect.scenarioOutline, ...dialect.scenario, ...dialect.background];
  const [written, label = ''] = /^([^:]{1,40}):/.exec(text) ?? [];
  const heading = headings.find((name) => isSlip(label.trim(), name));
  if (heading) return `"${written}" must be written "${heading}:"; as it stands, what follows would be ignored.`;
  if (!isStep(next.slice(keyword.length))) return undefined;
  const bare = headings.find((name) => `${text} `.startsWith(`${name} `));
  return bare && `"${bare}" needs a colon after it; as it stands, what follows would be ignored.`;
}

function stepMistake(text: string, { dialect, isStep, takesSteps, first }: Place): string | undefined {
  const rewrite = (written: string, meant: string): string =>
    `"${written.trim()}" must be written "${meant.trim()}"; as it stands, this step would be ignored.`;
  const keyword = keywordOf(text, dialect);
  if (keyword !== undefined) {
    const [written, phrase] = [text.slice(0, keyword.length), text.slice(keyword.length)];
    if (written !== keyword && (isStep(phrase) || (takesSteps && first))) return rewrite(written, keyword);
    if (isStep(phrase)) {
      return `this step stands outside any scenario, so it would be ignored. Put "${dialect.scenario.at(-1)}:" or "${dialect.background[0]}:" above it.`;
    }
  }
  const keywords = keywordsOf(dialect).map((each) => each.trim());
  const [, word = '', rest = ''] = /^(\S+) (.*)$/.exec(text) ?? [];
  const meant = keywords.find((each) => isSlip(word.replace(/:$/, ''), each));
  if (meant !== undefined && isStep(rest)) return rewrite(word, meant);
  const joined = keywords.some((each) => startsAlike(text, each) && isStep(text.slice(each.length)));
  // Right above a scenario's steps, a phrase was meant as one of them, whatever word leads it.
  if (!joined && !(takesSteps && (isStep(text) || isStep(rest)))) return undefined;
  return `this step needs a keyword such as "${dialect.given[1]?.trim()}" and a space before it; as it stands, it would be ignored. If it is only a remark, start it with #.`;
}

/** Longest first, since one keyword may start another. */
function keywordsOf({ given, when, then, and, but }: Dialect): string[] {
  return [...given, ...when, ...then, ...and, ...but].sort((a, b) => b.length - a.length);
}

function keywordOf(text: string, dialect: Dialect): string | undefined {
  return keywordsOf(dialect).find((keyword) => startsAlike(text, keyword));
}

function startsAlike(text: string, start: string): boolean {
  return text.slice(0, start.length).toLowerCase() === start.toLowerCase();
}
