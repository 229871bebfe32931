#!/usr/bin/env node
import module from 'node:module';

// Node has this from 22.8 on. It covers what is imported afterwards.
(module as { enableCompileCache?: () => unknown }).enableCompileCache?.();
const { runProgram } = await import('./program.js');
const code = await runProgram(process.argv.slice(2));
// A step file may have left a timer or a socket open; the run is over all the same.
process.stdout.write('', () => process.stderr.write('', () => process.exit(code)));
