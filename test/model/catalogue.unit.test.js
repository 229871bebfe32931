import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { expect } from 'chai';
import { SetupError } from '#support/core/errors.js';
import { adapterRecipeSchema, recipeSchema } from '#support/core/recipe.js';
import { adapterRecipeOf, modelNames, recipeOf } from '#support/model/catalogue.js';

test('every recipe fits the schema, and is in the docs', async () => {
  const docs = await readFile(new URL('../../docs/models.md', import.meta.url), 'utf8');
  for (const name of modelNames()) {
    expect(recipeSchema.parse(recipeOf(name))).to.deep.equal(recipeOf(name));
    expect(docs).to.include(`\`${name}\``);
  }
  for (const name of ['A', 'B'])
    expect(adapterRecipeSchema.parse(adapterRecipeOf(name))).to.deep.equal(adapterRecipeOf(name));
});

test('an unknown name is answered with the known ones', () => {
  expect(() => recipeOf('constructor')).to.throw(SetupError, '"default", "small"');
  expect(() => adapterRecipeOf('C')).to.throw(SetupError, '"A", "B"');
});

const BAD_CHANGES = [
  [{ layers: 1e9 }, 'layers'],
  [{ width: 100 }, 'width'],
  [{ seed: -1 }, 'seed'],
  [{ heads: 6 }, 'heads'],
  [{ kvHeads: 3 }, 'kvHeads'],
  [{ layers: 16, width: 2048 }, 'width'],
  [{ feedForward: 8192, experts: 16 }, 'width'],
  [{ architecture: 'bert', kvHeads: 4, width: 1024, contextLength: 131_072 }, 'width'],
  [{ architecture: 'gemma3' }, 'window'],
  [{ architecture: 'mamba', experts: 4 }, 'experts'],
  [{ classifier: true }, 'classifier'],
  [{ unknown: 1 }, undefined],
];
for (const [change, field] of BAD_CHANGES) {
  test(`a recipe with ${JSON.stringify(change)} is refused`, () => {
    expect(recipeSchema.safeParse({ ...recipeOf('default'), ...change }).error.issues[0].path[0]).to.equal(field);
  });
}

test("an adapter's rank has a limit", () => {
  expect(adapterRecipeSchema.safeParse({ ...adapterRecipeOf('A'), rank: 1e9 }).success).to.equal(false);
});
