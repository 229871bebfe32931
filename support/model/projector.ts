import type { ProjectorRecipe, Recipe } from '../core/recipe.js';
import type { Gguf, Tensor } from './gguf.js';
import { randomWeights } from './random.js';
import { steeringOf } from './steering.js';
import { constant, countOf, norm } from './weights.js';

/** A picture is scaled to 8 by 8 patches, which are pooled into 16 tokens. */
const VISION = { imagePixels: 32, patchPixels: 4, pooling: 2, width: 32, feedForward: 64 };

/** An image projector of gemma3's kind, which any model of its width can take. */
export function buildProjector({ seed }: ProjectorRecipe, base: Recipe): Gguf {
  const { imagePixels, patchPixels, pooling, width, feedForward } = VISION;
  const random = (name: string, shape: number[], deviation: number): Tensor => ({
    name,
    shape,
    values: randomWeights(seed, name, countOf(shape), deviation),
  });
  const linear = (name: string, columns: number, rows: number): Tensor[] => [
    random(`${name}.weight`, [columns, rows], 0.5 / Math.sqrt(columns)),
    constant(`${name}.bias`, [rows], 0),
  ];
  const projection = random('mm.input_projection.weight', [base.width, width], 1 / Math.sqrt(width));
  for (let row = 0; row < width; row++)
    projection.values.fill(0, row * base.width, row * base.width + steeringOf(base).states);
  return {
    metadata: {
      'general.architecture': 'clip',
      'clip.projector_type': 'gemma3',
      'clip.has_vision_encoder': true,
      'clip.use_gelu': true,
      'clip.vision.embedding_length': width,
      'clip.vision.feed_forward_length': feedForward,
      'clip.vision.block_count': 1,
      'clip.vision.projection_dim': base.width,
      'clip.vision.attention.head_count': 1,
      'clip.vision.attention.layer_norm_epsilon': { float: 1e-6 },
      'clip.vision.image_size': imagePixels,
      'clip.vision.patch_size': patchPixels,
      'clip.vision.projector.scale_factor': pooling,
      'clip.vision.image_mean': { floats: [0.5, 0.5, 0.5] },
      'clip.vision.image_std': { floats: [0.5, 0.5, 0.5] },
    },
    tensors: [
      random('v.patch_embd.weight', [patchPixels, patchPixels, 3, width], 0.2),
      constant('v.patch_embd.bias', [width], 0),
      random('v.position_embd.weight', [width, (imagePixels / patchPixels) ** 2], 0.3),
      ...['q', 'k', 'v', 'out'].flatMap((part) => linear(`v.blk.0.attn_${part}`, width, width)),
      ...linear('v.blk.0.ffn_up', width, feedForward),
      ...linear('v.blk.0.ffn_down', feedForward, width),
      ...['v.blk.0.ln1', 'v.blk.0.ln2', 'v.post_ln'].flatMap((name) => norm(name, width)),
      constant('mm.soft_emb_norm.weight', [width], 1),
      projection,
    ],
  };
}
