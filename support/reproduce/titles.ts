import type { Cause } from '../core/cause.js';
import type { Finding } from '../core/finding.js';
import { joinWords } from '../core/shell.js';
import { shorten } from '../core/wording.js';
import { code } from '../report/markdown-code.js';

const SYMPTOMS: Record<Cause, string> = {
  drift: 'the same request gets slightly different probabilities',
  'kept-too-much': 'more tokens are kept than should be',
  'lost-reuse': 'a prompt that was cached is computed again',
  'other-drafts': 'a request gets more or fewer drafts than it should',
  overtaken: 'a waiting request is overtaken by later ones',
  'changed-behaviour': 'a request is answered otherwise than by an earlier build',
  length: 'an answer has the wrong number of tokens',
  'no-effect': 'a setting is accepted and has no effect',
  'not-refused': 'an invalid request is accepted',
  'other-prompt': 'one conversation becomes two different prompts',
  'slot-count': 'the number of slots is not the one asked for',
  text: 'an answer does not have the text that its settings demand',
  'wrong-effect': 'two ways to give one setting give different answers',
  'drew-alike': 'answers that should differ are the same',
  'other-draws': 'a request draws other random numbers than it should',
  'other-token': 'the same request gets another token, beyond floating-point drift',
  'beyond-precision': 'a setting that should only move the arithmetic changes the probabilities',
  dependence: 'an answer depends on the content of another request',
  leak: 'the same request gets other probabilities, beyond floating-point drift',
  'other-beams': 'a beam search ends with other beams',
  'other-document': 'the server reports something else than it did or should',
  'other-score': "a beam's score differs beyond floating-point drift",
  'other-than-prefill': 'a text gets other probabilities when it is generated than when it is read',
  'other-than-reference': 'the probabilities differ from those of another implementation',
  'answer-count': 'a reply holds the wrong number of answers',
  cut: 'part of an answer is lost or added on its way',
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
  placeholder: 'some probabilities are placeholders',
  refused: 'a valid request is refused',
  short: 'an answer stops before its token limit',
  'text-mismatch': "an answer's text is not what its tokens spell",
  'token-count': 'the reported token count is wrong',
  'no-reply': 'a request is never answered',
  stalled: 'it stalls after its requests have ended',
  unhealthy: 'the health check fails',
};

/** What a finding was seen on. `route` is that of the request at fault, where one is. */
export interface Subject {
  route: string | undefined;
  architecture: string | undefined;
  flags: string[];
}

/** In the form that llama.cpp's bug reports take. Drift is no bug, and its title says so. */
export function titleOf({ kind, cause, difference }: Finding, { route, architecture, flags }: Subject): string {
  const usual =
    kind === 'drift' && difference?.position !== undefined
      ? 'the same request gets another text'
      : SYMPTOMS[cause as Cause];
  const symptom = kind === 'crash' ? `it dies with ${code(shorten(cause, 80))}` : (usual ?? cause);
  const circumstances = [
    ...(architecture ? [`${code(shorten(architecture, 30))} model`] : []),
    ...(flags.length > 0 ? [code(shorten(joinWords(flags), 80))] : []),
  ];
  const place = route === undefined ? '' : ` ${code(shorten(route, 60))}`;
  const setting = circumstances.length > 0 ? ` (${circumstances.join(', ')})` : '';
  return `${kind === 'drift' ? 'Drift' : 'Misc. bug'}: llama-server${place}: ${symptom}${setting}`;
}

/** What to tell the reader of a drift finding, in place of calling it a bug. */
export function driftAdviceOn({ kind, unproven }: Finding): string | undefined {
  if (kind !== 'drift') return undefined;
  const lead = unproven ? 'This may be no more than drift, which is' : 'This is drift, which is';
  return `${lead} expected of batched arithmetic: a token's floats are rounded otherwise in another batch. To avoid it, start the server with -np 1 --no-cache-prompt and no speculation.`;
}
