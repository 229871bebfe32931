import { SetupError } from '../core/errors.js';

const SPLIT_NAME = /^(?<stem>.*)-(?<part>\d{5})-of-(?<total>\d{5})\.gguf$/s;
const MAX_PARTS = 1000;

/** The files of a split model, given its first. */
export function partsOf(path: string): string[] {
  const { stem, part, total } = SPLIT_NAME.exec(path)?.groups ?? {};
  const partAt = (index: number): string => `${stem}-${String(index + 1).padStart(5, '0')}-of-${total}.gguf`;
  return Number(part) !== 1 || Number(total) === 0 ? [path] : [...Array(Number(total)).keys()].map(partAt);
}

/** A split model's first file, given any of them. */
export function firstPartOf(file: string): string {
  const { stem, part, total } = SPLIT_NAME.exec(file)?.groups ?? {};
  if (total === undefined) return file;
  if (Number(part) < 1 || Number(part) > Number(total) || Number(total) > MAX_PARTS) {
    throw new SetupError(`${file}: there is no such part of a split model. Name part 00001, of at most ${MAX_PARTS}.`);
  }
  return `${stem}-00001-of-${total}.gguf`;
}
