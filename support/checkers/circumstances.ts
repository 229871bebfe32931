// What a finding may say of its cause: only what the plan and the replies show.
import { hashOf } from '../core/hash.js';
import { count } from '../core/wording.js';
import type { Pair } from './pairs.js';
import { ALWAYS_CACHED } from './thresholds.js';

/** What stood between two answers that differ by more than drift. */
export function circumstancesOf({ expected, actual }: Pair): string {
  const [a, b] = [expected.observed, actual.observed];
  if (hashOf(a.server.model) !== hashOf(b.server.model)) return 'The two were answered by different models.';
  const facts = [expected, actual].flatMap(({ observed, answer: { cachedTokens = 0 } }) => {
    const own = [
      observed.earlier > 0 && `came after ${count(observed.earlier, 'request')} on its server`,
      cachedTokens > ALWAYS_CACHED && `took ${count(cachedTokens, 'token')} from the cache`,
      observed.wave?.overlap !== undefined && 'ran beside other requests',
      observed.wave !== undefined && observed.answers.length > 1 && 'was one of several answers to its request',
    ].filter((fact) => fact !== false);
    return own.length > 0 && observed.wave ? `${observed.label} ${own.join(', and ')}` : [];
  });
  const unlike = [
    hashOf(a.server) !== hashOf(b.server) && "the two servers' settings differ",
    hashOf([a.request.route, a.request.body]) !== hashOf([b.request.route, b.request.body]) &&
      'the two requests differ',
    b.launch.shared === true && 'others may be using the server',
  ].filter((fact) => fact !== false);
  const lone = facts.length === 0 && !b.launch.shared && a.wave?.start !== 'gate' && b.wave?.start !== 'gate';
  const said = [
    ...new Set(facts),
    ...unlike,
    ...(lone ? ['each had a fresh server to itself, so no other request is the cause'] : []),
  ];
  return said.length > 0 ? `Circumstances: ${said.join('; ')}.` : 'Nothing in the requests shows why.';
}

/** Why two samples draw other random numbers, where the requests themselves explain that. */
export function unlikeSeeds({ expected, actual }: Pair): string | undefined {
  const [a, b] = [expected.observed.asked, actual.observed.asked];
  if (!a.seeded || !b.seeded) return 'no seed was sent, and without one the server picks its own';
  return a.seed !== undefined && b.seed !== undefined && a.seed !== b.seed
    ? 'the two were sent different seeds'
    : undefined;
}
