import { readFile } from 'node:fs/promises';
import { GGMLQuantizationType, gguf } from '@huggingface/gguf';

/** A file as an independent reader sees it, with each tensor decoded from the format's definition. */
export async function readModel(path) {
  const { metadata, tensorInfos, tensorDataOffset } = await gguf(path, { allowLocalFile: true });
  const file = await readFile(path);
  const tensors = tensorInfos.map(({ name, shape, dtype, offset }) => {
    const type = GGMLQuantizationType[dtype];
    const bytes = file.subarray(Number(tensorDataOffset + offset));
    const length = Number(shape.reduce((product, size) => product * size));
    const values = () => Array.from({ length }, (_, index) => DECODERS[type](bytes, index));
    return [name, { type, shape: shape.map(Number), offset: Number(offset), values }];
  });
  return { metadata, tensors: Object.fromEntries(tensors) };
}

export function half(bits) {
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  return (bits >> 15 ? -1 : 1) * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}

const DECODERS = {
  F32: (bytes, index) => bytes.readFloatLE(index * 4),
  F16: (bytes, index) => half(bytes.readUInt16LE(index * 2)),
  Q8_0: (bytes, index) => {
    const block = (index >> 5) * 34;
    return half(bytes.readUInt16LE(block)) * bytes.readInt8(block + 2 + (index & 31));
  },
  Q4_0: (bytes, index) => {
    const block = (index >> 5) * 18;
    const pair = bytes[block + 2 + (index & 15)];
    return half(bytes.readUInt16LE(block)) * ((index & 16 ? pair >> 4 : pair & 15) - 8);
  },
};
