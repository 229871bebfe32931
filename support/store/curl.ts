// curl commands as people paste them, among any other text. Nothing is run, expanded or read from another file.
import { split } from 'shlex';

import { knownRouteIn, routeFor } from '../backends/llama/request.js';
import { SetupError } from '../core/errors.js';
import { asObject, type Json } from '../core/json.js';
import { parseJsonText } from '../core/json-text.js';
import type { Piece } from './json-lines.js';

const START = /^[^\S\n]*(?:[$>%`]\s?)?curl(?:\.exe)?(?=\s)/gm;
/** The line ends of sh, cmd and PowerShell, and one whose mark was lost before an option. */
const SPACE = /(?:[^\S\n]|[\\^`][^\S\n]*\n|\n(?=[^\S\n]*--?[a-zA-Z]))+/y;
/** A part of a word. */
const SEGMENT =
  /\$'[^'\\]*(?:\\.[^'\\]*)*'|'[^']*'|"[^"\\]*(?:\\.[^"\\]*)*"|\\\S|(?:[^\s'"\\|;&$^`]|\$(?!')|\^(?!\s))+/sy;
const DATA = /^(?:-[a-zA-Z]*d$|-d|--(?:data(?:-raw|-binary|-ascii)?|json)(?:=|$))/;

interface Word {
  text: string;
  /** The first variable or command that a shell would put into it. */
  expansion: string | undefined;
}

/** Undefined where the text has no such command. A command that sends no request for a model gives no value. */
export function curlPiecesOf(text: string): Piece[] | undefined {
  let [line, from] = [1, 0];
  const pieces = [...text.matchAll(START)].map(({ 0: opening, index }): Piece => {
    const own = (line += text.slice(from, (from = index)).split('\n').length - 1);
    const read = (): Json[] => requestOf(text, index + opening.length);
    return { line: own, read: () => read().map((value) => ({ value, line: own, number: own })) };
  });
  return pieces.length > 0 ? pieces : undefined;
}

function requestOf(text: string, from: number): Json[] {
  const { words, end } = wordsAt(text, from);
  const flag = words.findIndex((word) => DATA.test(word.text));
  if (flag < 0) return [];
  const attached = words[flag]!.text.replace(DATA, '');
  const data = attached === '' ? words[flag + 1] : words[flag];
  const others = words.flatMap((word) => (word === data ? [] : word.text));
  const url = others.map(knownRouteIn).find(Boolean);
  if (url === undefined && others.some((word) => /^https?:\/\/[^/]+\/\w/.test(word))) return [];
  const given = attached || (data?.text ?? '');
  if (data?.expansion !== undefined)
    throw new SetupError(`its body holds ${data.expansion}, which only a shell can fill in. Write the value there.`);
  const body = parseJsonText(given.startsWith('@') ? hereDocument(given, others, text.slice(end)) : given);
  return url === undefined && routeFor(asObject(body)) === undefined ? [] : [{ ...(url && { url }), body }];
}

function wordsAt(text: string, from: number): { words: Word[]; end: number } {
  let end = from;
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = end;
    const [found] = pattern.exec(text) ?? [];
    end += found?.length ?? 0;
    return found;
  };
  const words: Word[] = [];
  while (take(SPACE) !== undefined && text[end] !== '#') {
    const segments: string[] = [];
    for (let segment; (segment = take(SEGMENT));) segments.push(segment);
    if (/['"]/.test(text[end] ?? ''))
      throw new SetupError('this command opens a quote and never closes it. Paste all of it.');
    const open = segments.filter((segment) => !/^(\$?'|\\)/.test(segment)).join(' ');
    words.push({ text: segments.map(unquoted).join(''), expansion: /(?<!\\)\$[a-zA-Z_{(][\w}]*/.exec(open)?.[0] });
  }
  return { words, end };
}

function unquoted(segment: string): string {
  const [text = ''] = split(segment);
  return segment.startsWith('"') ? text.replaceAll(/\\([$`])/g, '$1') : text;
}

function hereDocument(source: string, words: string[], rest: string): string {
  const mark = /<<-? ?(\w+)/.exec(words.join(' '))?.[1];
  const body = source === '@-' && mark && new RegExp(String.raw`\n([^]*?)\n\s*${mark}\s*$`, 'm').exec(rest)?.[1];
  if (body) return body;
  throw new SetupError(`its body comes from ${source}. Check that file itself, or put its text in the command.`);
}
