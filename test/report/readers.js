import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

import MarkdownIt from 'markdown-it';

import { findProgram } from '../helpers/programs.js';

export const xmllint = findProgram(['xmllint'], 'install libxml2-utils');

const SCHEMA = fileURLToPath(new URL('junit.xsd', import.meta.url));

/** Throws unless `xml` is valid JUnit; gives a function that evaluates XPath expressions on it. */
export function readJunit(xml) {
  const run = (...args) => execFileSync(xmllint.path, [...args, '-'], { input: xml, encoding: 'utf8', stdio: 'pipe' });
  run('--noout', '--schema', SCHEMA);
  return (expression) => run('--xpath', `string(${expression})`).replace(/\n$/, '');
}

/** Every token of a Markdown text, the inline ones included, as a parser that allows HTML and bare links reads it. */
export function readMarkdown(text) {
  const blocks = new MarkdownIt({ html: true, linkify: true }).parse(text, {});
  return blocks.flatMap((token) => [token, ...(token.children ?? [])]);
}

/** Whatever in a summary would link, load, notify or be taken for HTML, apart from the few tags that we write. */
export function activeMarkdownOf(text) {
  const ours = /^(<\/?sub>|<\/details>|<details( open)?><summary>[\w ,]+ \(\d+\)<\/summary>)\n?$/;
  return readMarkdown(text)
    .filter(
      ({ type, content }) =>
        ['link_open', 'image', 'table_open'].includes(type) ||
        (type.startsWith('html_') && !ours.test(content)) ||
        (type === 'text' && /@\w|#\d/.test(content)),
    )
    .map(({ type, content }) => `${type} ${content}`);
}

/** The lines that GitHub's runner would take for commands. */
export function commandsIn(output) {
  return output.split(/\r\n|\r|\n/).filter((line) => /^\s*::|##\[/.test(line));
}
