import { z } from 'zod';

const MAX_WEIGHTS = 64_000_000;

const MAX_SCRIPT_STEPS = 60;

const piece = z.string().min(1).max(64);
const seed = z.int().min(0).max(0xffff_ffff);
/** Quantised rows are stored in blocks of 32. */
const rowLength = (max: number): z.ZodInt => z.int().min(32).max(max).multipleOf(32);

const fields = z.strictObject({
  architecture: z.enum(['llama', 'gemma3', 'mamba', 'jamba', 'bert', 'qwen35', 'deepseek2', 'gpt-oss']),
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
  window: z
    .int()
    .min(1)
    .max(131_072)
    .optional()
    .describe('gemma3 and gpt-oss: the tokens that a sliding window holds.'),
  experts: z
    .int()
    .min(2)
    .max(16)
    .optional()
    .describe('llama and gpt-oss: the experts in a layer, of which a token uses two.'),
  classifier: z.boolean().optional().describe('bert: adds the head that scores a document.'),
  predictor: z.boolean().optional().describe('qwen35: adds the head that drafts tokens (MTP).'),
  template: z.enum(['json', 'json-opened', 'xml', 'channels']).optional().describe('In place of plain ChatML.'),
  script: z
    .array(z.union([piece, z.array(piece).min(2).max(4)]))
    .min(1)
    .max(MAX_SCRIPT_STEPS)
    .optional()
    .describe('The tokens that it says, in order. A list is a branch, whose first is the likeliest.'),
});

/** All that decides a generated model's bytes. Recipes arrive in bundles from strangers, so every size has a limit. */
export const recipeSchema = fields.superRefine((recipe, context) => {
  const refuse = (field: keyof typeof recipe, message: string): void =>
    context.addIssue({ code: 'custom', path: [field], message });
  const { architecture, layers, width, heads, kvHeads, feedForward, contextLength, experts = 1 } = recipe;
  if (width % (2 * heads) !== 0) refuse('heads', 'must divide the width into heads of an even size');
  if (heads % kvHeads !== 0) refuse('kvHeads', 'must divide the number of heads');
  if (architecture === 'bert' && kvHeads !== heads) refuse('kvHeads', 'must equal the number of heads in a bert model');
  if (['jamba', 'qwen35'].includes(architecture) && layers < 2)
    refuse('layers', 'must be 2 or more, for one layer of each kind');
  if (['gemma3', 'gpt-oss'].includes(architecture) !== (recipe.window !== undefined))
    refuse('window', 'is needed by gemma3 and gpt-oss, and by no other architecture');
  if (architecture !== 'llama' && (architecture === 'gpt-oss') !== experts > 1)
    refuse('experts', 'is needed by gpt-oss, and is otherwise only for the llama architecture');
  if (architecture !== 'qwen35' && recipe.predictor) refuse('predictor', 'is only for the qwen35 architecture');
  if (architecture === 'deepseek2' && kvHeads !== 1) refuse('kvHeads', 'must be 1, since all heads share one latent');
  if (recipe.script && (architecture !== 'llama' || recipe.vocabulary || 2 * recipe.script.length > width))
    refuse('script', 'needs a llama model with the usual vocabulary, and a width of twice its steps');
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

/** An image projector, which is written to fit the width of its model. */
export const projectorRecipeSchema = z.strictObject({ seed });

export type ProjectorRecipe = z.infer<typeof projectorRecipeSchema>;
