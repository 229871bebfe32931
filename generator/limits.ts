// Each size, count and threshold of the table, with requests that stay under it, stand at it and go over it.
import { type Option, OPTIONS } from '../support/backends/llama/options.js';
import { flagsBeside, wordsFor } from '../support/backends/llama/settings.js';
import { CACHE_CROSSINGS } from './crossings/cache.js';
import type { Crossing } from './crossings/crossing.js';
import { DRAFT_CROSSINGS } from './crossings/drafts.js';
import { SAMPLER_CROSSINGS } from './crossings/sampler.js';
import { SIZE_CROSSINGS } from './crossings/sizes.js';
import { type Feature, FORMER_NAMES, type Outline, quoted } from './gherkin.js';

const CROSSINGS: Record<string, Crossing> = {
  ...SIZE_CROSSINGS,
  ...CACHE_CROSSINGS,
  ...DRAFT_CROSSINGS,
  ...SAMPLER_CROSSINGS,
};

export function limitsFeature(): Feature {
  return {
    tags: ['@limits'],
    name: 'Every limit is reached',
    description: [
      'Each scenario stays under one limit, stands at it and goes over it, and shows each time that it did.',
    ],
    background: [FORMER_NAMES, 'Given 0 temperature', 'Given 4 max tokens to predict', 'Given the prompt cache is on'],
    outlines: OPTIONS.flatMap(outlineFor),
  };
}

function outlineFor(option: Option): Outline[] {
  if (typeof option.limit !== 'object') return [];
  const { on, at } = option.limit;
  const name = option.flags?.find((flag) => flag.startsWith('--')) ?? option.fields![0]!;
  const crossing = CROSSINGS[on];
  if (!crossing)
    throw new Error(`The limit of ${name} is on "${on}". Use one of: ${Object.keys(CROSSINGS).join(', ')}.`);
  const { tag, models, flags = [], setUp = [], stages } = crossing;
  const given = [...flagsBeside(option), ...flags, ...(option.flags ? wordsFor(option, at) : [])];
  const steps = [
    'Given the generated model "<model>"',
    ...setUp,
    ...(given.length > 0 ? [`Given the server flags "${quoted(given)}"`] : []),
    ...(option.flags ? [] : [`Given every request has {"${name}": ${at}}`]),
    ...stages(at, option),
  ];
  return [{ name: `${name} at ${at}`, tags: [tag], steps, rows: models.map((model) => ({ case: model, model })) }];
}
