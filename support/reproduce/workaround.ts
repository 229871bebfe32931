import type { Workaround } from '../core/explanation.js';
import { joinWords } from '../core/shell.js';
import { jsonLine } from './json-text.js';

export function workaroundText({ serverFlags, requestFields }: Workaround): string {
  const fields = Object.keys(requestFields).length > 0 ? jsonLine(requestFields) : '';
  return [joinWords(serverFlags), fields].filter((part) => part !== '').join(' with ');
}
