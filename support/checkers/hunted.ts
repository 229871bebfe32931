// What a hunt with no new finding has shown. It says nothing of the plans that were not drawn.
import { inconclusive, passed, type Verdict } from '../core/verdict.js';

/**
 * `judged` counts the plans that ran to their end, and passed or had a known finding. `unnamed` counts those that failed
 * too late to be told from a known cause.
 */
export function emptyHuntVerdict(judged: number, unnamed: number): Verdict {
  if (unnamed > 0) return inconclusive('A plan failed too late for its cause to be named. Allow more time.');
  return judged > 0 ? passed() : inconclusive('No plan was judged to its end. Allow more plans or more time.');
}
