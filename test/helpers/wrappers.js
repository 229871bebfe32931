// Scripts that stand where llama-server would, and start a real one with something changed.
import { join } from 'node:path';

import { joinWords } from '#support/core/shell.js';

import { scratch, serverPath } from './lockstep.js';

/** A bash script in which $real is the server, and $here its own folder. Questions such as --help go straight through. */
export async function wrapper(body, { build, answers = '' } = {}) {
  const script = `#!/usr/bin/env bash
real=${joinWords([await serverPath(build)])} here=\${0%/*}
${answers}
[ $# -gt 1 ] || exec "$real" "$@"
${body}
`;
  return join(scratch({ server: script }), 'server');
}

/** The log goes through a line of JavaScript that maps `line`. Giving undefined drops it. */
export function reworded(expression, options) {
  const program = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
    const text = ${expression};
    if (text !== undefined) process.stderr.write(text + '\\n');
  });`;
  return wrapper(`exec "$real" "$@" 2> >(${joinWords([process.execPath, '-e', program])})`, options);
}

/** Every letter becomes another, so that no word of the log is left. */
export const SCRAMBLED = `line.replace(/[a-z]/gi, (letter) => 'nopqrstuvwxyzabcdefghijklm'[parseInt(letter, 36) - 10])`;
/** As in ik_llama.cpp, which prints nothing when it queues a request. */
export const NO_QUEUE_LINES = `/post:|add_waiting|params_from/.test(line) ? undefined : line`;
