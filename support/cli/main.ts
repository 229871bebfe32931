#!/usr/bin/env node
import { loadPacked } from './packed.js';

const argv = process.argv.slice(2);
// A step file imports Cucumber and our API, and must get the very modules that are running, which the packed file hides.
const packed = argv.some((word) => word.startsWith('--steps')) ? undefined : loadPacked(process.env, argv[0] ?? '');
const { runProgram } = packed?.program ?? (await import('./program.js'));
const code = await runProgram(argv);
await packed?.keepCompiled();
// A step file may have left a timer or a socket open; the run is over all the same.
process.stdout.write('', () => process.stderr.write('', () => process.exit(code)));
