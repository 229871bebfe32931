/** The symptoms that checkers name. */
export type Cause =
  // drift
  | 'drift'
  // work
  | 'kept-too-much'
  | 'lost-reuse'
  | 'other-drafts'
  | 'overtaken'
  // setting
  | 'changed-behaviour'
  | 'length'
  | 'no-effect'
  | 'not-refused'
  | 'other-prompt'
  | 'slot-count'
  | 'text'
  | 'wrong-effect'
  // sampler
  | 'drew-alike'
  | 'other-draws'
  | 'other-token'
  // state
  | 'beyond-precision'
  | 'dependence'
  | 'leak'
  | 'other-beams'
  | 'other-document'
  | 'other-score'
  | 'other-than-prefill'
  | 'other-than-reference'
  // delivery
  | 'answer-count'
  | 'cut'
  | 'empty'
  | 'finish'
  | 'indexes'
  | 'malformed'
  | 'misrouted'
  | 'missing-probabilities'
  | 'missing-token-ids'
  | 'not-a-number'
  | 'other-calls'
  | 'other-content'
  | 'other-stream'
  | 'other-thought'
  | 'oversized'
  | 'own-assertion'
  | 'placeholder'
  | 'refused'
  | 'short'
  | 'text-mismatch'
  | 'token-count'
  // hang
  | 'no-reply'
  | 'stalled'
  | 'unhealthy';

/** A crash is named after its last words, and a stored run may hold the causes of another release. */
export type StoredCause = Cause | (string & {});

/** Branch on this, and the compiler catches a misspelt cause. */
export function hasCause(finding: { cause: StoredCause } | null | undefined, ...causes: Cause[]): boolean {
  return causes.some((cause) => cause === finding?.cause);
}
