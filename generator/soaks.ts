// The soaks that every comparison runs. docs/measurements.md says how their seeds were chosen.
import type { Feature } from './gherkin.js';

/** By kind: the parts of the server that it is for, and its seeds. */
const SOAKS: Record<string, [tags: string, seeds: number[]]> = {
  sampling: [
    '@sampler',
    [
      1, 5, 18, 23, 33, 35, 40, 41, 48, 56, 57, 69, 76, 86, 104, 105, 110, 111, 118, 121, 128, 129, 131, 134, 136, 138,
      148, 150, 152, 153, 159, 163, 165, 170,
    ],
  ],
  cache: [
    '@kv',
    [
      1, 2, 3, 4, 6, 7, 10, 12, 13, 14, 16, 18, 20, 21, 26, 27, 28, 30, 32, 39, 40, 41, 42, 43, 44, 45, 47, 48, 57, 58,
      61, 64, 65, 67, 68, 71, 75, 77, 81, 87, 89, 90, 91, 93, 94, 95, 96, 98, 99, 100, 101, 102, 104, 106, 110, 111,
      112, 114, 117, 118, 119, 120, 124, 130, 132, 133, 135, 136, 137, 138, 140, 142, 143, 144, 152, 156, 159, 161, 162,
      163, 164, 166, 168,
    ],
  ],
  queue: [
    '@scheduler @kv',
    [
      3, 4, 7, 13, 18, 19, 22, 23, 38, 44, 45, 46, 47, 53, 54, 55, 57, 60, 69, 71, 75, 76, 81, 85, 90, 103, 106, 116,
      119, 121, 122, 129, 134, 135, 136, 144, 148, 150, 151, 156, 164, 166, 170,
    ],
  ],
  drafting: [
    '@sampler @kv @scheduler',
    [
      1, 5, 10, 20, 32, 42, 44, 47, 48, 49, 50, 60, 64, 66, 67, 75, 77, 82, 84, 86, 87, 91, 92, 93, 98, 105, 109, 112,
      113, 114, 118, 119, 127, 128, 129, 132, 133, 134, 136, 138, 141, 142, 151, 152, 154, 156, 157, 168,
    ],
  ],
  chat: [
    '@chat',
    [
      4, 7, 9, 11, 13, 15, 26, 28, 30, 32, 33, 35, 37, 40, 42, 45, 46, 50, 52, 53, 55, 56, 58, 59, 60, 68, 71, 72, 73,
      74, 77, 80, 81, 84, 85, 93, 95, 97,
    ],
  ],
  picture: ['@chat @kv', [3, 5, 7, 11, 12, 14, 17, 18, 23, 29, 33, 35, 41, 43, 46]],
  embedding: ['@scheduler', [5, 6, 13, 14, 18, 19, 20, 21, 25, 28, 40, 48, 49]],
  sleep: ['@kv', [6, 9, 11, 12, 15, 16]],
  router: ['@scheduler', [1, 3, 6, 10, 12, 14]],
  cancellation: ['@scheduler', [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 14, 15, 16]],
};

export function soaksFeature(): Feature {
  return {
    tags: ['@soak', '@disruptive'],
    name: 'Under long and varied traffic, the head does what the base did',
    description: ['A soak has no property of its own. A comparison holds each of its replies against the other build.'],
    background: [],
    outlines: Object.entries(SOAKS).map(([kind, [tags, seeds]]) => ({
      name: 'Traffic',
      // The moment of a cancellation is chance.
      tags: [...tags.split(' '), ...(kind === 'cancellation' ? ['@timing'] : [])],
      steps: ['When the <kind> soak with seed <seed> is sent', 'Then the server is healthy'],
      rows: seeds.map((seed) => ({ case: `${kind} ${seed}`, kind, seed })),
    })),
  };
}
