import { z } from 'zod';

const MAX_WEIGHTS = 64_000_000;

const seed = z.int().min(0).max(0xffff_ffff);
/** Quantised rows are stored in blocks of 32. */
const rowLength = (max: number): z.ZodInt => z.int().min(32).max(max).multipleOf(32);

/** All that decides a generated model's bytes. Recipes arrive in bundles from strangers, so every size has a limit. */
export const recipeSchema = z
  .strictObject({
    architecture: z.enum(['llama']),
    seed,
    layers: z.int().min(1).max(16),
    width: rowLength(2048),
    heads: z.int().min(1).max(64),
    kvHeads: z.int().min(1).max(64),
    feedForward: rowLength(8192),
    contextLength: z.int().min(32).max(131_072),
    precision: z.enum(['F32', 'F16', 'Q8_0', 'Q4_0']).optional(),
    endBias: z.number().min(-100).max(100).optional().describe('Roughly what is added to the logit of the end token.'),
  })
  .refine(({ width, heads }) => width % (2 * heads) === 0, {
    path: ['heads'],
    error: 'must divide the width into heads of an even size',
  })
  .refine(({ heads, kvHeads }) => heads % kvHeads === 0, {
    path: ['kvHeads'],
    error: 'must divide the number of heads',
  })
  .refine(({ layers, width, feedForward }) => layers * width * (4 * width + 3 * feedForward) <= MAX_WEIGHTS, {
    error: `the layers would hold more than ${MAX_WEIGHTS} weights; make the model smaller`,
  });

export type Recipe = z.infer<typeof recipeSchema>;

/** A LoRA adapter on the attention values of every layer, so that it changes what the KV cache holds. */
export const adapterRecipeSchema = z.strictObject({
  seed,
  rank: z.int().min(1).max(64),
  strength: z.number().min(0).max(16).describe('The size of the change at scale 1, relative to the weights changed.'),
});

export type AdapterRecipe = z.infer<typeof adapterRecipeSchema>;
