// Parses a feature, and words what Gherkin's parser refuses.
import { AstBuilder, GherkinClassicTokenMatcher, Parser } from '@cucumber/gherkin';
import type { GherkinDocument } from '@cucumber/messages';

import { messageOf } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { shorten } from '../core/wording.js';
import { type Problem, problemAt } from './traps.js';

const MOST_ATTEMPTS = 20;

/** A line that is not Gherkin is set aside, so that the rest of the file can be checked too. */
export function parse(text: string): { document?: GherkinDocument; problems: Problem[] } {
  if (hasTooManyParts(text)) {
    const message = `the file has more than ${LIMITS.featureParts} lines and table cells. Split it into several runs.`;
    return { problems: problemAt(1, message) };
  }
  const lines = text.trimEnd().split('\n');
  const problems: Problem[] = [];
  while (problems.length < MOST_ATTEMPTS) {
    let ids = 0;
    try {
      const parser = new Parser(new AstBuilder(() => String(ids++)), new GherkinClassicTokenMatcher());
      return { document: parser.parse(lines.join('\n')), problems };
    } catch (error) {
      const [first = error] = (error as { errors?: unknown[] }).errors ?? [];
      const [, written = '1', said = messageOf(first)] = /^\((\d+):\d+\): (.*)/s.exec(messageOf(first)) ?? [];
      const line = Math.min(Number(written), lines.length);
      problems.push({ line, message: explainSyntax(said) });
      // Without a heading or the owner of a table, the lines below would only seem wrong.
      const standsAlone = /#StepLine.*got '[^:]*'$|cell count/s.test(said) && !said.includes('#FeatureLine');
      if (!standsAlone || (!said.includes('cell count') && /^\s*(?:\||"""|```)/.test(lines[line] ?? ''))) break;
      lines[line - 1] = '';
    }
  }
  return { problems };
}

/** Each costs the parser hundreds of bytes, so they are counted before it starts. */
function hasTooManyParts(text: string): boolean {
  const part = /[\n|@]/g;
  let parts = 0;
  while (parts <= LIMITS.featureParts && part.test(text)) parts++;
  return parts > LIMITS.featureParts;
}

function explainSyntax(said: string): string {
  if (said.includes('inconsistent cell count'))
    return 'this row has another number of cells than the first. Check each "|"; inside a cell, write "\\|".';
  if (/unexpected end of file.*#DocStringSeparator/.test(said))
    return 'a doc string is never closed. End it with """ on a line of its own.';
  if (said.startsWith('Language not supported'))
    return `${said.replace('Language not supported: ', 'Gherkin has no language "')}". Give a code such as en or de, or remove the line.`;
  if (said.includes('tag may not contain whitespace')) return 'a tag cannot hold a space. Start each word with @.';
  const got = /got '(.*)'$/s.exec(said)?.[1];
  if (got === undefined) return `this is not valid Gherkin (${said}).`;
  const word = /^[a-z]+(?: outline)?/i.exec(got)?.[0] ?? '';
  const proper = word.toLowerCase().replaceAll(/\b[a-z]/g, (letter) => letter.toUpperCase());
  const isKeyword = /^(Given|When|Then|And|But|Feature|Scenario( Outline)?|Background|Examples|Rule)$/.test(proper);
  if (isKeyword && word !== proper) return `"${word}" must be written "${proper}".`;
  if (said.includes('#FeatureLine') && /^[[{]/.test(got))
    return 'this is JSON, and not Gherkin. For a file of requests, use "lockstep check".';
  if (got.startsWith('Feature:')) return 'a file holds one feature. Move this one to a file of its own.';
  const due = said.includes('#FeatureLine')
    ? 'The file must start with "Feature:"'
    : 'Start it with Given, When, Then or And, or with a heading such as "Scenario:"';
  return `${JSON.stringify(shorten(got, 80))} is not Gherkin. ${due}, or make it a comment with #.`;
}
