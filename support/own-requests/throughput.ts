import { sharedContextOf } from '../backends/llama/tuning.js';
import type { Tally } from '../checkers/own-requests/tally.js';
import { LiveSource } from '../engine/live-source.js';
import type { RunContext } from '../engine/run-context.js';
import { observedOf, type Sample } from './sample.js';
import { dealt } from './seating.js';
import { planOf, type SetUp } from './set-up.js';
import { seatOf } from './traffic.js';

/**
 * Generated tokens or vectors a second, on a fresh server that gets the requests up to `width` at a time. It has no gate and is asked
 * for no probabilities, since both cost time. Its answers are tallied like any others.
 */
export async function throughputOf(
  tallies: readonly Tally<Sample>[],
  width: number,
  setUp: SetUp,
  context: RunContext,
): Promise<number> {
  const stage = new LiveSource(context, planOf(setUp, [])).stage();
  try {
    const { launch } = await stage.open(
      { server: setUp.server, flags: [] },
      { width, gated: false, needsFolder: false },
    );
    let [tokens, elapsedMs] = [0, 0];
    const room = { answers: width, tokens: sharedContextOf(launch) ?? Infinity };
    for (const wave of dealt(tallies.map(seatOf), room)) {
      const members = wave.map(({ tally }) => tally!);
      const startMs = performance.now();
      const { entries } = await stage.send(
        { do: 'send', how: 'race', requests: members.map(({ entry }) => entry.request) },
        0,
      );
      elapsedMs += performance.now() - startMs;
      await stage.probe('life');
      for (const { request, place, sent } of entries) {
        const observed = observedOf(request, sent, launch, setUp.server, context.target);
        members[place]!.add('both', { observed, steps: [], place, whole: false });
        for (const { generated = 1 } of sent.answers) tokens += generated;
      }
    }
    return Number(((1000 * tokens) / elapsedMs).toPrecision(3));
  } finally {
    await stage.close();
  }
}
