#!/usr/bin/env node
import module from 'node:module';

// From Node 22, compiled code is kept between runs, which shortens the start.
(module as { enableCompileCache?: () => void }).enableCompileCache?.();

const { runProgram } = await import('./program.js');
const code = await runProgram(process.argv.slice(2));
// A step file may have left a timer or a socket open; the run is over all the same.
process.stdout.write('', () => process.stderr.write('', () => process.exit(code)));
