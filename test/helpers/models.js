import { readFile } from 'node:fs/promises';

import { recipeOf } from '#support/model/catalogue.js';
import { generatedModel } from '#support/model/generate.js';

import { surroundings } from './lockstep.js';

export function modelPath(name) {
  return generatedModel(recipeOf(name), surroundings.cacheDir);
}

/** The bytes of a generated model, to stand for a user's own GGUF file. */
export async function modelBytes(name = 'small') {
  return readFile(await modelPath(name));
}
