import { PRECISIONS, type Precision } from './precision.js';

/** A plain number is written as an unsigned 32-bit integer. */
export type Value =
  string | boolean | number | { float: number } | { strings: string[] } | { floats: number[] } | { integers: number[] };

export type Metadata = Record<string, Value>;

export interface Tensor {
  name: string;
  /** In GGUF's order: the length of a row comes first. */
  shape: number[];
  values: Float32Array;
  precision?: Precision;
}

export interface Gguf {
  metadata: Metadata;
  tensors: Tensor[];
}

const VERSION = 3;
const ALIGNMENT_BYTES = 32;
const TYPE = { uint32: 4, int32: 5, float32: 6, boolean: 7, string: 8, array: 9 };

/** A whole little-endian GGUF file. */
export function encodeGguf({ metadata, tensors }: Gguf): Buffer {
  const entries = Object.entries(metadata);
  const header = [Buffer.from('GGUF'), uint32(VERSION), uint64(tensors.length), uint64(entries.length)];
  for (const [key, value] of entries) header.push(text(key), typed(value));

  const data: Buffer[] = [];
  let offsetBytes = 0;
  for (const { name, shape, values, precision = 'F32' } of tensors) {
    const { tensorType, encode } = PRECISIONS[precision];
    header.push(text(name), uint32(shape.length), ...shape.map(uint64), uint32(tensorType), uint64(offsetBytes));
    const bytes = aligned(encode(values));
    data.push(bytes);
    offsetBytes += bytes.length;
  }
  return Buffer.concat([aligned(Buffer.concat(header)), ...data]);
}

function typed(value: Value): Buffer {
  if (typeof value === 'string') return Buffer.concat([uint32(TYPE.string), text(value)]);
  if (typeof value === 'boolean') return Buffer.concat([uint32(TYPE.boolean), Buffer.of(Number(value))]);
  if (typeof value === 'number') return Buffer.concat([uint32(TYPE.uint32), uint32(value)]);
  if ('float' in value) return Buffer.concat([uint32(TYPE.float32), float32(value.float)]);
  if ('strings' in value) return array(TYPE.string, value.strings.map(text));
  if ('floats' in value) return array(TYPE.float32, value.floats.map(float32));
  // No integer in a list of ours is negative, so its signed and unsigned forms are the same.
  return array(TYPE.int32, value.integers.map(uint32));
}

function array(type: number, items: Buffer[]): Buffer {
  return Buffer.concat([uint32(TYPE.array), uint32(type), uint64(items.length), ...items]);
}

function text(value: string): Buffer {
  const bytes = Buffer.from(value);
  return Buffer.concat([uint64(bytes.length), bytes]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

function uint64(value: number): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(BigInt(value));
  return bytes;
}

function float32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeFloatLE(value);
  return bytes;
}

function aligned(bytes: Buffer): Buffer {
  const excess = bytes.length % ALIGNMENT_BYTES;
  return excess === 0 ? bytes : Buffer.concat([bytes, Buffer.alloc(ALIGNMENT_BYTES - excess)]);
}
