// What each scenario is expected to do on each build.
import { readFileSync } from 'node:fs';

const tableIn = (file) =>
  readFileSync(new URL(file, import.meta.url), 'utf8')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => line.split(' '));
export const [builds, ...rows] = tableIn('expected.txt');
export const generatedRows = tableIn('generated.txt');
