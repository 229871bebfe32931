import { endianness } from 'node:os';
import type { Recipe } from '../core/recipe.js';

export type Precision = NonNullable<Recipe['precision']>;

/** Each precision's number as a tensor's type and as a whole file's type, and its encoder. */
export const PRECISIONS: Record<
  Precision,
  { tensorType: number; fileType: number; encode: (values: Float32Array) => Buffer }
> = {
  F32: { tensorType: 0, fileType: 0, encode: encodeF32 },
  F16: { tensorType: 1, fileType: 1, encode: encodeF16 },
  Q8_0: { tensorType: 8, fileType: 7, encode: encodeQ8 },
  Q4_0: { tensorType: 2, fileType: 2, encode: encodeQ4 },
};

const BLOCK_LENGTH = 32;

function encodeF32(values: Float32Array): Buffer {
  const bytes = Buffer.from(values.buffer, values.byteOffset, values.byteLength);
  return endianness() === 'LE' ? bytes : Buffer.from(bytes).swap32();
}

function encodeF16(values: Float32Array): Buffer {
  const bytes = Buffer.alloc(values.length * 2);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  for (let index = 0; index < values.length; index++) view.setUint16(index * 2, halfBits(values[index]!), true);
  return bytes;
}

/** A block is a half-precision step, then 32 signed bytes that count steps. */
function encodeQ8(values: Float32Array): Buffer {
  const bytes = Buffer.alloc((values.length / BLOCK_LENGTH) * 34);
  for (let start = 0, offset = 0; start < values.length; start += BLOCK_LENGTH, offset += 34) {
    const step = Math.abs(extremeOfBlock(values, start)) / 127;
    bytes.writeUInt16LE(halfBits(step), offset);
    for (let index = 0; index < BLOCK_LENGTH; index++) bytes[offset + 2 + index] = steps(values[start + index]!, step);
  }
  return bytes;
}

/** A block is a half-precision step, then 32 nibbles that count steps from -8: the low ones hold its first half. */
function encodeQ4(values: Float32Array): Buffer {
  const bytes = Buffer.alloc((values.length / BLOCK_LENGTH) * 18);
  for (let start = 0, offset = 0; start < values.length; start += BLOCK_LENGTH, offset += 18) {
    const step = extremeOfBlock(values, start) / -8;
    bytes.writeUInt16LE(halfBits(step), offset);
    for (let index = 0; index < 16; index++) {
      const low = Math.min(15, steps(values[start + index]!, step) + 8);
      const high = Math.min(15, steps(values[start + index + 16]!, step) + 8);
      bytes[offset + 2 + index] = low | (high << 4);
    }
  }
  return bytes;
}

function steps(value: number, step: number): number {
  return step === 0 ? 0 : Math.floor(value / step + 0.5);
}

function extremeOfBlock(values: Float32Array, start: number): number {
  let extreme = 0;
  for (let index = start; index < start + BLOCK_LENGTH; index++) {
    if (Math.abs(values[index]!) > Math.abs(extreme)) extreme = values[index]!;
  }
  return extreme;
}

const single = new Float32Array(1);
const singleBits = new Uint32Array(single.buffer);
const SMALLEST_NORMAL_HALF = 1 / 0x4000;
const LARGEST_HALF_BITS = 0x7bff;

/** The nearest finite IEEE half-precision number. Node 20 has no Float16Array. */
function halfBits(value: number): number {
  single[0] = Math.abs(value);
  const sign = value < 0 ? 0x8000 : 0;
  if (single[0] < SMALLEST_NORMAL_HALF) return sign | Math.round(single[0] * 0x100_0000);
  const rebased = singleBits[0]! - ((127 - 15) << 23);
  return sign | Math.min(LARGEST_HALF_BITS, (rebased + 0xfff + ((rebased >>> 13) & 1)) >>> 13);
}
