import { SetupError } from '../core/errors.js';
import { readShipped } from '../core/package.js';
import type { Model } from '../core/plan.js';
import type { AdapterRecipe, ProjectorRecipe, Recipe } from '../core/recipe.js';

const MODELS = readShipped<Record<string, Recipe>>('fixtures/models.json');

const ADAPTERS: Record<string, AdapterRecipe> = {
  A: { seed: 101, rank: 8, strength: 1 },
  B: { seed: 202, rank: 8, strength: 1 },
};

export const PROJECTOR: ProjectorRecipe = { seed: 303 };

export function modelNames(): string[] {
  return Object.keys(MODELS);
}

export function recipeOf(name: string): Recipe {
  return lookUp(MODELS, 'model', name);
}

export function generated(name: string): Extract<Model, { kind: 'generated' }> {
  return { kind: 'generated', name, recipe: recipeOf(name) };
}

export function adapterNames(): string[] {
  return Object.keys(ADAPTERS);
}

export function adapterRecipeOf(name: string): AdapterRecipe {
  return lookUp(ADAPTERS, 'adapter', name);
}

export function lookUp<Found>(recipes: Record<string, Found>, kind: string, name: string): Found {
  if (Object.hasOwn(recipes, name)) return { ...recipes[name]! };
  const names = Object.keys(recipes).map((known) => `"${known}"`);
  throw new SetupError(`There is no generated ${kind} named "${name}". Use one of ${names.join(', ')}.`);
}
