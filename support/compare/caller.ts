/** Whoever started a comparison: they are told of its stages, and may stop it. */
export interface Caller {
  signal: AbortSignal;
  say: (line: string) => void;
}
