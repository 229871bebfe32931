// Every number that decides a verdict, each with its reason. docs/measurements.md gives the measurements behind them.
import type { Launch } from '../core/history.js';

// Drift

/** Differences this small are drift on any model, and need no control run. */
export const FLOOR = { logprob: 0.01, vector: 0.005 };
/** Where no control run can be made. It lies above the drift of float models, and below the leaks of real builds. */
export const UNCALIBRATED = { logprob: 0.5, vector: 0.05 };
/** The same for a running server that says its model is quantised. A trained one at Q4_0 has drifted by 0.8. */
export const UNCALIBRATED_QUANTISED = { logprob: 1, vector: 0.1 };
/** The most that arithmetic explains at each precision, so that a faulty server cannot set its own limit. */
export const CEILINGS: Record<NonNullable<Launch['precision']>, typeof FLOOR> = {
  'generated float': { logprob: 0.1, vector: 0.02 },
  'trained float': { logprob: 0.5, vector: 0.05 },
  quantised: { logprob: 1.5, vector: 0.25 },
};
/** The tolerance is four times a control run's drift, narrowing to twice where that would reach a real leak's size. */
export const CONTROL_MARGIN = { usual: 4, until: 0.6, least: 2 };
/** A few control runs do not show how far a user's model drifts at its worst, so only so many tolerances prove a bug. */
export const DOUBTFUL_TOLERANCES = 3;
/** An entry belongs to a later token if its candidates are this far from those here, and so many times nearer to those. */
export const CLEARLY_ELSEWHERE = { gap: 0.1, ratio: 4 };

// Close calls

/** Two tokens may drift in opposite ways, and by more than the listed ones were seen to. */
export const SPAN_PER_GAP = 4;
/** A bias may change an earlier token than the one in question, so these shares of it are tried too. */
export const LESSER_SHARES = [1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 32];
/** Below this a draw all but always takes the likeliest token, and dividing by it would blow drift up without end. */
export const LEAST_TEMPERATURE = 1e-3;
/** Each token that has no entry costs a control run. */
export const MOST_HIDDEN_TOKENS = 128;
/** Of two tokens that could both have begun a character, one that trails by this much is cut off by the usual samplers. */
export const SURE_SPELLING = 3;
/** A token whose lead has moved by this share of its margin has held by luck, since another order may move it further. */
export const LUCKY_SHARE = 0.5;
/** The confidence with which a stable request's bound holds. */
export const BOUND_CONFIDENCE = 0.95;

// Speed

/** Of two settings of equal speed, one has the five fastest of ten passes once in 252 times. */
export const TELLING_PASSES = 5;
/** A smaller gain is not worth another flag. */
export const WORTHWHILE_GAIN = 1.1;

// Draws

/** The error of float32 probabilities, summed over 40 candidates. */
export const DRAW_SLACK = 1e-5;
/** Candidates whose probabilities add up to within this of 1 are all that the sampler had. */
export const WHOLE_LIST_SLACK = 1e-3;
/** A coincidence this unlikely is taken for a fault. */
export const MAX_CHANCE = 1e-6;
/** Only candidates with this share of the likeliest one's chance are taken to survive a sampler, which errs high. */
export const SURVIVING_SHARE = 0.2;

// Delivery

/** Less than this can match another request's answer by chance. */
export const TELLING_ANSWER = { characters: 12, tokens: 6 };
/** A misrouted answer lies so many times nearer to another's reference than to its own. Drift never brings it there. */
export const NEARER = 20;
/** Each suspect of misrouting is tried against every reference, so their number bounds the work. */
export const MOST_SUSPECTS = 8;
/** The markup that opens a chat reply takes no more tokens than this, and a parser gives no text for it. */
export const MOST_OPENING_TOKENS = 12;
/** Builds differ by so many tokens in where they call a context full. */
export const CONTEXT_SLACK = 2;

// Evidence

/** Every prompt shares its start token, and a tokenizer may add a space after it. */
export const ALWAYS_CACHED = 2;
/** The first token comes from the prompt and the last is never drafted, and some builds draft no fewer than two. */
export const NO_ROOM_FOR_DRAFTS = 3;
/** A shorter reply is lost in the jitter of a network and a busy client. */
export const TELLING_REPLY = { ms: 20, tokens: 8 };
/** A reply that trails the one before by less than this share of its own time cannot have waited for it. */
export const BUNCHED_SHARE = 1 / 4;
/** One stream's end may trail into the next one's start, so they must overlap for this share of their length. */
export const INTERLEAVED_SHARE = 1 / 2;

// Beams

/** A table gives its scores to four places. This is of a score's size, or of 1 if that is smaller. */
export const SCORE_SLACK = 1e-3;
/** Each way to reverse near-ties costs a whole search. */
export const MOST_TIE_ATTEMPTS = 32;

// Two builds

/** Ordinary batching drift on one model spans a factor of ten, so only more than that is a change. */
export const DRIFT_FACTOR = 10;
/** Below this, a logprob difference is a few units in the last place of an f32, and ratios mean nothing. */
export const DRIFT_FLOOR = 1e-6;
/** A leak is above the tolerance, and so arithmetic cannot double it. */
export const LEAK_FACTOR = 2;
/** A token's chance to flip is at most this many times the drift. The soaks measure 1 to 4 times, over all samplers. */
export const FLIPS_PER_DRIFT = 20;
/** Other batches or kernels move a tenth of the suite or more, and a fault's side effects move a few. */
export const GENERAL_DRIFT_SHARE = 0.05;
/**
 * Drift may cost a reply a few of its drafted tokens. Losing this many, when they were all that it had, is a change.
 */
export const TELLING_DRAFTS = 12;

// Trials

/** A race may miss a fault, or fail to overlap, so its plan runs this often. */
export const RACE_TRIALS = 5;
/** A scenario that crashes runs this often, which tells a fault of the build from a kill or the state of the heap. */
export const CRASH_TRIALS = 5;
/** In a search, a finding that comes this often in a row is taken to come always. */
export const STEADY_TRIALS = 3;
/** The rate of one that does not is measured over so many. */
export const UNSTEADY_TRIALS = 10;
/**
 * If a finding never looks the same twice, chance plays a part in it, and a smaller plan must show it this often in a
 * row.
 */
export const RANDOM_TRIALS = 6;
/** The chance, at most, of missing an unsteady finding that is there. */
export const RISK = 0.02;
/** No more trials than this are made, even for a finding so rare that the chance of missing it stays higher. */
export const MOST_TRIES = 30;
/** A leak of fewer tolerances than this might be drift on another CPU. */
export const CLEAR_MARGIN = 4;
