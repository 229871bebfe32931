import type { Request } from '../core/plan.js';
import { LiveSource } from '../engine/live-source.js';
import type { RunContext } from '../engine/run-context.js';
import { planOf, type SetUp } from './set-up.js';

/**
 * Generated tokens a second, on a fresh server that gets the requests `width` at a time. It has no gate and is asked
 * for no probabilities, since both cost time.
 */
export async function throughputOf(
  requests: Request[],
  width: number,
  setUp: SetUp,
  context: RunContext,
): Promise<number> {
  const stage = new LiveSource(context, planOf(setUp, [])).stage();
  try {
    await stage.open({ server: setUp.server, flags: [] }, { width, gated: false, needsFolder: false });
    const startMs = performance.now();
    let tokens = 0;
    for (let from = 0; from < requests.length; from += width) {
      const { entries } = await stage.send(
        { do: 'send', how: 'race', requests: requests.slice(from, from + width) },
        0,
      );
      for (const { generated = 0 } of entries.flatMap(({ sent }) => sent.answers)) tokens += generated;
    }
    return Number(((1000 * tokens) / (performance.now() - startMs)).toPrecision(3));
  } finally {
    await stage.close();
  }
}
