import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { joinWords } from '#support/core/shell.js';

import { scratch, serverPath } from './lockstep.js';

const PROXY = fileURLToPath(new URL('proxy.js', import.meta.url));

/**
 * A program to give as --server: a real llama-server behind a proxy. It plants `fault` in every launch, or the one
 * that a scenario names with `plant`. With `silent` it withholds the server's log, which the gate cannot do without.
 */
export async function faultyServer({ fault = 'none', silent = false } = {}) {
  const real = await serverPath();
  const proxy = joinWords([process.execPath, PROXY, real, fault, silent ? 'silent' : 'logging']);
  const script = `#!/bin/sh\n[ "$1" = --help ] && exec ${joinWords([real])} --help\nexec ${proxy} "$@"\n`;
  return join(scratch({ server: script }), 'server');
}

/** The step that plants a fault from planted-faults.js. With "@company" after it, it spares a request that is alone. */
export function plant(fault) {
  return `Given the server flags "--alias ${fault}"`;
}
