// Tries the gate on a throwaway server, one slow step at a time, to see what its log prints at each.
import { withDeadline, within } from '../../../core/deadline.js';
import type { Reply } from '../../../core/history.js';
import type { Request, ServerSpec } from '../../../core/plan.js';
import { generated } from '../../../model/catalogue.js';
import type { Server, TimeLimit } from '../../target.js';
import { fixedLength } from './arrival.js';
import { type GateTraits, LOG_IS_SILENT, refusalOfSave } from './gate.js';
import { learnLines, TRIAL_WAVE } from './learning.js';
import { type Line, LogReader } from './log-shapes.js';
import type { GatePipe } from './pipe.js';

/** A step's lines are taken to be in once the log has been quiet for so long. If they do not add up, the next is tried. */
const QUIET_MS = [20, 100, 500];
/** The gate's own request, the one about a slot, and the wave. */
export const TRIAL_WIDTH = 2 + TRIAL_WAVE.length;

export function trialServer(): ServerSpec {
  return { model: generated('small'), slots: 2, batch: 32, flags: [] };
}

/** What the gate needs to know of this server, or why it cannot be gated. */
export async function tryGate(server: Server, pipe: GatePipe, limit: TimeLimit): Promise<GateTraits | string> {
  for (const quietMs of QUIET_MS) {
    const result = await withDeadline(limit.timeoutMs, limit.signal, (signal, progress) =>
      round(server, pipe, { quietMs, signal, progress }),
    );
    if (result !== undefined) return result;
  }
  return LOG_IS_SILENT;
}

interface TrialTiming {
  quietMs: number;
  signal: AbortSignal;
  progress: () => void;
}

async function round(server: Server, pipe: GatePipe, pace: TrialTiming): Promise<GateTraits | string | undefined> {
  const { quietMs, signal, progress } = pace;
  const unread: Line[] = [];
  const reader = new LogReader(pipe.log, (line) => unread.push(line));
  const timeUp = new Promise<void>((resolve) => signal.addEventListener('abort', () => resolve()));
  const caughtUp = (): Promise<unknown> => Promise.race([reader.until(() => reader.current), timeUp]);
  const output = (): Promise<void> => reader.until(() => unread.length > 0);
  const settled = async (): Promise<Line[]> => {
    for (let seen = -1; seen < unread.length && !signal.aborted;) {
      seen = unread.length;
      await within(quietMs, timeUp);
    }
    progress();
    return unread.splice(0);
  };
  try {
    const before = await server.counters(signal);
    const marked = await pipe.mark(reader, signal);
    if (marked.cut) return breakdownOf(marked);
    if (marked.status === 404 || marked.status === 501) return refusalOfSave(marked);
    await caughtUp();
    if (!reader.current) return LOG_IS_SILENT;
    await settled();

    const start = performance.now();
    let early: Reply | undefined;
    const holding = pipe.hold(signal).then((reply) => (early = reply));
    await Promise.race([output(), holding]);
    // A log that is slow with the save's first line will be as slow with a request's.
    const firstLineMs = 4 * quietMs + 2 * (performance.now() - start);
    const save = await settled();
    const replies: Promise<unknown>[] = [];
    const queue = async (request: Request): Promise<Line[]> => {
      replies.push(server.send(request, signal));
      await within(firstLineMs, Promise.race([output(), timeUp]));
      return settled();
    };
    const erase = await queue({ route: '/slots/1?action=erase', body: {} });
    const requests: Line[][] = [];
    for (const request of TRIAL_WAVE) if (requests.at(-1)?.length !== 0) requests.push(await queue(requestOf(request)));
    if (early) return early.cut === 'timeout' ? LOG_IS_SILENT : early.cut ? breakdownOf(early) : refusalOfSave(early);

    await pipe.release(holding);
    await Promise.all(replies);
    const last = await pipe.mark(reader, signal);
    if (last.cut) return breakdownOf(last);
    await caughtUp();
    const work = unread.splice(0);
    const after = before && (await server.counters(signal));
    const lines = learnLines({ save, erase, requests, work, decodes: after && after.decodes - before.decodes });
    return lines && { lines, markStatus: marked.status! };
  } finally {
    reader.close();
  }
}

function requestOf({ prompts, promptTokens, tokens }: (typeof TRIAL_WAVE)[number]): Request {
  const prompt = Array.from({ length: promptTokens }, () => 300 + promptTokens);
  return fixedLength(prompts > 1 ? Array.from({ length: prompts }, () => prompt) : prompt, tokens);
}

function breakdownOf({ cut }: Reply): string {
  return cut === 'timeout'
    ? "the server did not answer within the time limit in the gate's trial (see --timeout)"
    : "the server broke off the gate's trial";
}
