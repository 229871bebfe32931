// Text from a plan or a server goes between backticks, more of them than it holds in a row.
import { shorten } from '../core/wording.js';
import { printable } from './text.js';

const MAX_LINE_LENGTH = 500;

export function code(text: string): string {
  const content = clip(text);
  const ticks = ticksAround(content, 1);
  const padding = /^$|^[` ]|[` ]$/.test(content) ? ' ' : '';
  return ticks + padding + content + padding + ticks;
}

export function fence(language: string, lines: readonly string[]): string {
  if (lines.length === 0) return '';
  const content = lines.map(printable).join('\n');
  const ticks = ticksAround(content, 3);
  return `${ticks}${language}\n${content}\n${ticks}`;
}

function ticksAround(content: string, least: number): string {
  const runs = content.match(/`+/g) ?? [];
  return '`'.repeat(runs.reduce((longest, run) => Math.max(longest, run.length + 1), least));
}

/** Runs of backticks are broken up, as GitHub's parser gives up on a code span whose delimiter passes 80. */
export function clip(text: string): string {
  return shorten(printable(text).replace(/`{40}(?=`)/g, '$& '), MAX_LINE_LENGTH);
}
