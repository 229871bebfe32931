// Each cause of a finding in words that need no glossary. A report and a bug's title both begin with them.
import type { Cause } from '../core/cause.js';
import type { Finding } from '../core/finding.js';

const SYMPTOMS: Record<Cause, string> = {
  drift: 'the answers are not the same bit for bit, because of float rounding',
  'kept-too-much': 'more of a prompt is kept or reused than should be',
  'lost-reuse': 'less of a prompt is kept or reused than should be',
  'other-drafts': 'a request gets more or fewer draft tokens than it should',
  overtaken: 'a waiting request is overtaken by later ones',
  'changed-behaviour': 'a request gets a different reply than an earlier build gave',
  length: 'an answer has the wrong number of tokens',
  'no-effect': 'a setting is accepted and has no effect',
  'not-refused': 'an invalid request is accepted',
  'other-prompt': 'one conversation becomes two different prompts',
  'slot-count': 'the number of slots is not the one asked for',
  text: 'an answer does not have the expected text',
  'wrong-effect': 'two ways to give one setting give different answers',
  'drew-alike': 'answers that should differ are the same',
  'other-draws': 'the sampler draws other random numbers than the seed should give',
  'other-token': 'answers that should be the same have different tokens, and float rounding does not explain it',
  'beyond-precision': 'a batch or attention setting changes the probabilities by more than float rounding explains',
  dependence: 'an answer depends on the content of another request',
  leak: 'answers that should be the same are further apart than float rounding explains',
  'other-beams': 'a beam search ends with other beams',
  'other-document': 'the server reports a wrong value',
  'other-score': "a beam's score differs by more than float rounding explains",
  'other-than-prefill': 'a text gets other probabilities in decoding than in prompt processing',
  'other-than-reference': 'the probabilities differ from those of another implementation',
  'answer-count': 'a reply holds the wrong number of answers',
  cut: 'part of an answer is missing from the reply, or added to it',
  empty: 'an answer is empty',
  finish: 'an answer gives the wrong reason for its end',
  indexes: 'the answers of a reply are numbered wrongly',
  malformed: 'a reply is malformed',
  misrouted: "a reply holds another request's answer",
  'missing-probabilities': 'some tokens come without probabilities',
  'missing-token-ids': 'some token ids are missing from a reply',
  'not-a-number': 'a reply holds values that are not numbers',
  'other-calls': 'a reply does not hold the tool calls that it should',
  'other-content': "a reply's content is not what the model said",
  'other-stream': 'a resumed stream is not the stream that was sent',
  'other-thought': "a reply's reasoning is not what the model said",
  oversized: 'a reply does not end',
  'own-assertion': 'an assertion on an answer fails',
  placeholder: 'some tokens come with a logprob of 0 and no candidates',
  refused: 'a valid request is refused',
  short: 'an answer stops before its token limit',
  'text-mismatch': "an answer's text is not what its tokens spell",
  'token-count': 'the reported token count is wrong',
  'no-reply': 'a request is never answered',
  stalled: 'the server stalls after its requests have ended',
  unhealthy: 'the health check fails',
};

/** Undefined for a crash, whose cause is the server's last words, and for a cause that another release named. */
export function symptomOf({ kind, cause, difference, unproven }: Finding): string | undefined {
  if (unproven) return 'answers that should be the same are not, and float rounding may or may not explain it';
  if (kind === 'drift') return difference?.position === undefined ? SYMPTOMS.drift : 'float rounding changes the text';
  return kind !== 'crash' && Object.hasOwn(SYMPTOMS, cause) ? SYMPTOMS[cause as Cause] : undefined;
}
