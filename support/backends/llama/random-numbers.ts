import { mersenne } from 'pure-rand/generator/mersenne';

/** What llama.cpp's sampler is expected to draw from a seed: C++'s mt19937, with two outputs to a double. */
export function drawsOf(seed: number, count: number): number[] {
  const generator = mersenne(seed | 0);
  return Array.from({ length: count }, () => ((generator.next() >>> 0) / 2 ** 32 + (generator.next() >>> 0)) / 2 ** 32);
}
