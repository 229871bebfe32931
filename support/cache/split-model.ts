/** The files of a split model, given its first. */
export function partsOf(path: string): string[] {
  const [, stem, total = 0] = /^(.*)-00001-of-(\d{5})\.gguf$/s.exec(path) ?? [];
  const partAt = (index: number): string => `${stem}-${String(index + 1).padStart(5, '0')}-of-${total}.gguf`;
  return Number(total) === 0 ? [path] : [...Array(Number(total)).keys()].map(partAt);
}
