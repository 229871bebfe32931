// What each scenario is expected to do on each build.
import { readFileSync } from 'node:fs';

const tableIn = (file) =>
  readFileSync(new URL(file, import.meta.url), 'utf8')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => line.split(' '));
export const [builds, ...rows] = tableIn('expected.txt');
export const generatedRows = tableIn('generated.txt');

/** The codes that need an entry in the catalogue, with its kind. */
export const KINDS = {
  '?': 'inconclusive',
  W: 'work',
  G: 'setting',
  S: 'sampler',
  T: 'state',
  D: 'delivery',
  H: 'hang',
  C: 'crash',
};
/** A llama.cpp server that is this build, or with no name one that does not say. */
export const llama = (name) => ({ dialect: 'llama.cpp', build: name && Number(name.slice(1)) });
