// Whether a scenario exercised its subject. It takes the server's word for cache hits and drafts.
import type { Observed, Wave } from '../core/history.js';
import type { CheckOf } from '../core/plan.js';
import { inconclusive, passed, unsupported, type Verdict } from '../core/verdict.js';
import { count } from '../core/wording.js';
import { type Case, hasOutput, type Item, itemsOf } from './checker.js';
import { NON_ASCII } from './difference.js';
import { ALWAYS_CACHED } from './thresholds.js';

type Subject = CheckOf<'evidence'>['of'];

const SIGNS: Record<Subject, { seen: string; missing: string; holds: (given: Case) => boolean }> = {
  'cache hit': {
    seen: 'A prompt was served from the cache.',
    missing: 'No prompt was served from the cache.',
    holds: inAnswer(({ answer }) => (answer.cachedTokens ?? 0) > ALWAYS_CACHED),
  },
  drafts: {
    seen: 'Tokens were drafted.',
    missing: 'No token was drafted, so speculation was not exercised.',
    holds: inAnswer(({ answer }) => (answer.drafts ?? 0) > 0),
  },
  'accepted drafts': {
    seen: 'Drafted tokens were accepted.',
    missing: 'No drafted token was accepted, so speculation was not exercised.',
    holds: inAnswer(({ answer }) => (answer.acceptedDrafts ?? 0) > 0),
  },
  'context shift': {
    seen: 'The context was shifted.',
    missing: 'No request outgrew its context, so nothing was shifted.',
    holds: ({ all }) =>
      itemsOf(all).some(
        ({ answer, observed }) =>
          (answer.promptTokens ?? 0) + (answer.generated ?? 0) > (observed.launch.contextPerSlot ?? Infinity),
      ),
  },
  'end token': {
    seen: 'An answer ended with the end token.',
    missing: 'No answer ended with the end token.',
    holds: inAnswer(({ answer }) => answer.finish === 'end' || answer.finish === 'stop'),
  },
  'stop word': {
    seen: 'An answer ended at a stop word.',
    missing: 'No answer reached a stop word.',
    holds: inAnswer(({ answer }) => answer.finish === 'word' || answer.finish === 'stop'),
  },
  'multi-byte text': {
    seen: 'An answer holds characters of several bytes.',
    missing: 'No answer holds a character of several bytes.',
    holds: inAnswer(({ answer }) => NON_ASCII.test(answer.text)),
  },
  'refused neighbour': {
    seen: 'A neighbour was refused.',
    missing: 'The server took every neighbour, so no refusal was exercised.',
    holds: ({ all }) => all.some(({ request, refusal }) => request.role === 'neighbour' && refusal),
  },
  'cancelled neighbour': {
    seen: 'A neighbour was cancelled.',
    missing: 'Every neighbour had ended before it could be cancelled.',
    holds: ({ all }) => all.some(({ reply }) => reply.cut === 'cancelled'),
  },
  'heard neighbour': {
    seen: 'The server took up a neighbour, and answered or refused it.',
    missing: 'No neighbour reached a route of the server.',
    holds: ({ all }) => all.some(({ request, reply }) => request.role === 'neighbour' && (reply.status ?? 404) !== 404),
  },
  'drafting neighbour': {
    seen: 'Tokens were drafted for a neighbour.',
    missing: 'No token was drafted for a neighbour, so its speculation was not exercised.',
    holds: ({ all }) =>
      itemsOf(all).some(({ observed, answer }) => observed.request.role === 'neighbour' && answer.drafts),
  },
  'used slot': {
    seen: 'A request took a slot that held an earlier one, and the server said how much of that it kept.',
    missing: 'Nothing shows that a request took a slot that held an earlier one.',
    holds: ({ subjects, sent }) => itemsOf(subjects).some((item) => tookUsedSlot(item, sent)),
  },
  thought: {
    seen: 'An answer holds a thought.',
    missing: 'No answer holds a thought.',
    holds: inAnswer(({ answer }) => Boolean(answer.parts?.thought)),
  },
  'tool call': {
    seen: 'A tool was called.',
    missing: 'No tool was called.',
    holds: inAnswer(({ answer }) => Boolean(answer.parts?.calls.length)),
  },
};

export function checkEvidence(given: Case, subject: Subject): Verdict {
  const { seen, missing, holds } = SIGNS[subject];
  if (holds(given)) return passed(seen);
  const unreported =
    subject === 'cache hit' && itemsOf(given.subjects).every(({ answer }) => answer.cachedTokens === undefined);
  return unreported ? unsupported('The server does not say what it took from its cache.') : inconclusive(missing);
}

/** Asked of every comparison: the slots are those asked for, and requests sent at once ran at once. */
export function arrangementVerdicts({ all, backend }: Pick<Case, 'all' | 'backend'>): Verdict[] {
  const verdicts: Verdict[] = [];
  for (const { slots, slotsAsked } of new Set(all.map(({ launch }) => launch))) {
    if (slots === undefined || slotsAsked === undefined || slots === slotsAsked) continue;
    verdicts.push(inconclusive(`The scenario asks for ${count(slotsAsked, 'slot')}, and the server started ${slots}.`));
  }
  for (const wave of new Set(all.map((observed) => observed.wave))) {
    if (!wave || !owesOverlap(wave, all)) continue;
    const reason = all.some(({ launch }) => launch.slots === undefined)
      ? MAYBE_ONE_SLOT
      : `${NO_OVERLAP} Ask for more tokens, and leave ${backend.words.slot} free.`;
    verdicts.push(wave.overlap === undefined ? inconclusive(reason) : passed(wave.overlap));
  }
  return verdicts;
}

const NO_OVERLAP = 'The requests were sent at once, and nothing shows that they ran at once.';
const MAYBE_ONE_SLOT =
  'Nothing differed, but nothing shows that the requests ran at once: the server may take them one at a time.';

function owesOverlap(wave: Wave, all: readonly Observed[]): boolean {
  const taken = all.filter(
    (observed) => observed.wave === wave && !observed.refusal && observed.answers.some(hasOutput),
  );
  // Where the server does not say how many slots it has, the scenario's count says whether overlap is its subject.
  return wave.start !== 'serial' && taken.length > 1 && (taken[0]?.launch.slots ?? taken[0]?.server.slots ?? 1) > 1;
}

function tookUsedSlot({ observed, answer }: Item, sent: Observed[]): boolean {
  const { launch } = observed;
  const earlier = itemsOf(sent.slice(0, sent.indexOf(observed)).filter((each) => each.launch === launch));
  const sameSlot = (other: Item): boolean =>
    launch.slots === 1 || (answer.slot !== undefined && other.answer.slot === answer.slot);
  return answer.cachedTokens !== undefined && earlier.some(sameSlot);
}

function inAnswer(test: (item: Item) => boolean): (given: Case) => boolean {
  return ({ subjects }) => itemsOf(subjects).some(test);
}
