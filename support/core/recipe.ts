import { z } from 'zod';

const MAX_WEIGHTS = 64_000_000;

const seed = z.int().min(0).max(0xffff_ffff);
/** Quantised rows are stored in blocks of 32. */
const rowLength = (max: number): z.ZodInt => z.int().min(32).max(max).multipleOf(32);

const fields = z.strictObject({
  architecture: z.enum(['llama', 'gemma3', 'mamba', 'jamba', 'bert']),
  seed,
  layers: z.int().min(1).max(16),
  width: rowLength(2048),
  heads: z.int().min(1).max(64),
  kvHeads: z.int().min(1).max(64),
  feedForward: rowLength(8192),
  contextLength: z.int().min(32).max(131_072),
  precision: z.enum(['F32', 'F16', 'Q8_0', 'Q4_0']).optional(),
  vocabulary: z.enum(['syllables', 'multi-byte', 'infill']).optional(),
  endBias: z.number().min(-100).max(100).optional().describe('Makes the end token come: roughly its logit.'),
  layerGain: z.number().min(0).max(2).optional().describe('Below 1, the last token counts for more than its context.'),
  noise: z.number().min(0).max(1).optional().describe('How far the weights stray from those that the seed gives.'),
  window: z.int().min(1).max(131_072).optional().describe('gemma3: the tokens that a sliding window holds.'),
  experts: z.int().min(2).max(16).optional().describe('llama: the experts in a layer, of which a token uses two.'),
  classifier: z.boolean().optional().describe('bert: adds the head that scores a document.'),
});

/** All that decides a generated model's bytes. Recipes arrive in bundles from strangers, so every size has a limit. */
export const recipeSchema = fields.superRefine((recipe, context) => {
  const refuse = (field: keyof typeof recipe, message: string): void =>
    context.addIssue({ code: 'custom', path: [field], message });
  const { architecture, layers, width, heads, kvHeads, feedForward, contextLength, experts = 1 } = recipe;
  if (width % (2 * heads) !== 0) refuse('heads', 'must divide the width into heads of an even size');
  if (heads % kvHeads !== 0) refuse('kvHeads', 'must divide the number of heads');
  if (architecture === 'bert' && kvHeads !== heads) refuse('kvHeads', 'must equal the number of heads in a bert model');
  if (architecture === 'jamba' && layers < 2) refuse('layers', 'must be 2 or more, for one layer of each kind');
  if ((architecture === 'gemma3') !== (recipe.window !== undefined))
    refuse('window', 'is needed by gemma3, and by no other architecture');
  if (architecture !== 'llama' && experts > 1) refuse('experts', 'is only for the llama architecture');
  if (architecture !== 'bert' && recipe.classifier) refuse('classifier', 'is only for the bert architecture');

  const positions = architecture === 'bert' ? contextLength : 0;
  if (width * (layers * (8 * width + 3 * feedForward * experts) + positions) > MAX_WEIGHTS) {
    refuse('width', `would give more than ${MAX_WEIGHTS} weights; make the model narrower or shallower`);
  }
});

export type Recipe = z.infer<typeof recipeSchema>;

/** A LoRA adapter on the attention values of every layer, so that it changes what the KV cache holds. */
export const adapterRecipeSchema = z.strictObject({
  seed,
  rank: z.int().min(1).max(64),
  strength: z.number().min(0).max(16).describe('The size of the change at scale 1, relative to the weights changed.'),
});

export type AdapterRecipe = z.infer<typeof adapterRecipeSchema>;
