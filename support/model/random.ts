/** The standard deviation of the sum of four uniform bytes. */
const BYTE_SUM_DEVIATION = Math.sqrt((4 * (256 * 256 - 1)) / 12);

/**
 * Bell-shaped values around 0, decided by the seed and the label alone, so that a tensor keeps its weights whatever
 * else the model holds. Each is a sum of four random bytes: Box-Muller would need Math.log and Math.cos, whose last
 * bits differ between engines.
 */
export function randomWeights(seed: number, label: string, count: number, deviation: number): Float32Array {
  const values = new Float32Array(count);
  const scale = deviation / BYTE_SUM_DEVIATION;
  let stream = scramble(seed);
  for (const byte of Buffer.from(label)) stream = scramble(stream + byte);
  for (let index = 0; index < count; index++) {
    const bits = scramble(scramble(index) ^ stream);
    values[index] = ((bits & 255) + ((bits >>> 8) & 255) + ((bits >>> 16) & 255) + (bits >>> 24) - 510) * scale;
  }
  return values;
}

/** The finaliser of MurmurHash3: a one-to-one map of 32-bit integers in which each bit affects every other. */
function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85eb_ca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2_ae35);
  return bits ^ (bits >>> 16);
}
