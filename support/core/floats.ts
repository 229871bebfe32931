// Lists of numbers as OpenAI's API packs them: little-endian float32, in base64.
const FLOAT_BYTES = 4;

export function packed(values: readonly number[]): string {
  const bytes = Buffer.alloc(FLOAT_BYTES * values.length);
  for (const [place, value] of values.entries()) bytes.writeFloatLE(value, FLOAT_BYTES * place);
  return bytes.toString('base64');
}

export function unpacked(text: string): number[] {
  const bytes = Buffer.from(text, 'base64');
  return Array.from({ length: bytes.length / FLOAT_BYTES }, (_, place) => bytes.readFloatLE(FLOAT_BYTES * place));
}
