import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';

import { partsOf } from '../../cache/split-model.js';
import { SetupError } from '../../core/errors.js';
import { hashOf } from '../../core/hash.js';
import type { Model, ServerSpec } from '../../core/plan.js';
import type { ProjectorRecipe } from '../../core/recipe.js';
import type { ModelInfo } from '../../core/run.js';
import { generatedAdapter, generatedModel, generatedProjector } from '../../model/generate.js';
import { filesFingerprint } from '../shared/fingerprint.js';
import type { Surroundings } from './surroundings.js';
import { routerFiles } from './router.js';

/** A GGUF file's keys come before its weights, and the largest vocabularies among them take half of this. */
const HEADER_BYTES = 32_000_000;
const EXPERT_COUNT = '.expert_count';
const ARCHITECTURE = 'general.architecture';

export interface ModelPaths {
  model: string;
  draft?: string;
  adapters: string[];
  projector?: string;
  router?: { folder: string; presets: string };
}

/** Turns a plan's models into files, each once a run. */
export class Models {
  private readonly files = new Map<string, Promise<string>>();
  private readonly routers = new Map<string, Promise<ModelPaths['router']>>();
  private readonly experts = new Map<string, Promise<boolean>>();
  private readonly descriptions = new Map<string, Promise<ModelInfo & { bytes: number }>>();

  constructor(private readonly surroundings: Surroundings) {}

  async pathsFor({ model, speculation, adapters = [], projector, router }: ServerSpec): Promise<ModelPaths> {
    const { cacheDir } = this.surroundings;
    const adapterPaths = adapters.map(async ({ recipe }) => {
      if (model.kind !== 'generated') throw new SetupError('A generated adapter fits only a generated model.');
      return once(this.files, [recipe, model.recipe], () => generatedAdapter(recipe, model.recipe, cacheDir));
    });
    const projectorPath = async (recipe: ProjectorRecipe): Promise<string> => {
      if (model.kind !== 'generated') throw new SetupError('A generated projector fits only a generated model.');
      return once(this.files, ['projector', recipe, model.recipe], () =>
        generatedProjector(recipe, model.recipe, cacheDir),
      );
    };
    return {
      adapters: await Promise.all(adapterPaths),
      model: await this.pathOf(model),
      draft: speculation?.kind === 'draft' ? await this.pathOf(speculation.model ?? model) : undefined,
      projector: projector && (await projectorPath(projector)),
      router: router && (await once(this.routers, router, () => routerFiles(router, cacheDir))),
    };
  }

  describe(model: Model): Promise<ModelInfo & { bytes: number }> {
    return once(this.descriptions, model, async () => {
      const parts = partsOf(await this.pathOf(model));
      const sizes = await Promise.all(parts.map(sizeOf));
      return {
        name: model.kind === 'generated' ? model.name : basename(parts[0]!),
        fingerprint: await filesFingerprint(parts, this.surroundings.cacheDir),
        bytes: sizes.reduce((sum, size) => sum + size, 0),
      };
    });
  }

  hasExperts(model: Model): Promise<boolean> {
    return once(this.experts, model, async () => {
      if (model.kind === 'generated') return model.recipe.experts !== undefined;
      const header = await this.headerOf(model);
      const key = header.indexOf(EXPERT_COUNT);
      // After a key come four bytes for its type, and then its value.
      return key >= 0 && header.readUInt32LE(key + EXPERT_COUNT.length + 4) > 1;
    });
  }

  /** As llama.cpp names it. */
  async architectureOf(model: Model): Promise<string | undefined> {
    const header = await this.headerOf(model);
    const key = header.indexOf(ARCHITECTURE);
    // Its type is followed by eight bytes for its length.
    const start = key + ARCHITECTURE.length + 12;
    return key < 0 ? undefined : header.toString('utf8', start, start + header.readUInt32LE(start - 8));
  }

  private async headerOf(model: Model): Promise<Buffer> {
    return buffer(createReadStream(await this.pathOf(model), { end: HEADER_BYTES }));
  }

  pathOf(model: Model): Promise<string> {
    return once(this.files, model, async () => {
      if (model.kind === 'generated') return generatedModel(model.recipe, this.surroundings.cacheDir);
      if (model.kind === 'file') return resolve(this.surroundings.cwd, model.path);
      const { huggingFaceFile } = await import('../../cache/hugging-face.js');
      return huggingFaceFile(model.repo, model.file, this.surroundings);
    });
  }
}

function once<Value>(results: Map<string, Promise<Value>>, of: unknown, make: () => Promise<Value>): Promise<Value> {
  const key = hashOf(of);
  if (!results.has(key)) results.set(key, make());
  return results.get(key)!;
}

async function sizeOf(path: string): Promise<number> {
  const found = await stat(path).catch(() => undefined);
  if (found?.isFile()) return found.size;
  throw new SetupError(
    `${path}: ${found ? 'the model is not a file' : 'the model file does not exist'}. Give the path of a GGUF file, with --model or in the feature.`,
  );
}
