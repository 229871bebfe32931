import type { Change, Inquiry, Need } from '../check/inquiry.js';
import { withDeadline } from '../core/deadline.js';
import { Unsupported } from '../core/errors.js';
import { hashOf } from '../core/hash.js';
import type { Observed } from '../core/history.js';
import type { Plan } from '../core/plan.js';
import { modelOf } from '../core/request.js';
import { StartFailure } from '../server/start-failure.js';
import type { Recorder } from './recorder.js';
import type { Reference } from './references.js';
import type { Rig } from './rig.js';

export interface Setting {
  rig: Rig;
  plan: Plan;
  recorder: Recorder;
}

/** Runs a checker to its end, fetching whatever it asks to see. */
export async function inquire<Result>(
  inquiry: Inquiry<Result>,
  setting: Setting,
  rerun: (change: Change) => Promise<Observed[]>,
): Promise<Result> {
  const reruns = new Map<string, Observed[]>();
  let step = inquiry.next();
  while (!step.done) {
    const need = step.value;
    let found: Observed[];
    if (!canMeet(need, setting)) found = [];
    else if (need.need === 'alone') found = await alone(need, setting);
    else {
      const key = hashOf(need.change);
      found = reruns.get(key) ?? (await rerun(need.change));
      reruns.set(key, found);
    }
    step = inquiry.next(found);
  }
  return step.value;
}

/** A request on a fresh server of its own. A control that the server cannot run is simply missing. */
export async function alone(
  need: Extract<Need, { need: 'alone' }>,
  { rig, plan, recorder }: Setting,
): Promise<Observed[]> {
  const { purpose, server } = need;
  const { route, method, body, rawBody, renderChat } = need.request;
  const request = { route, method, body, rawBody, renderChat };
  const flags = [...plan.flags, ...(need.flags ?? [])];
  const run = async (): Promise<Reference> => {
    const timeoutMs = await rig.timeoutMs(plan, modelOf(server, flags));
    const fresh = await rig.target.open(server, {
      purpose,
      flags,
      width: 1,
      gated: false,
      timeoutMs,
      signal: rig.signal,
    });
    try {
      const sent = await withDeadline(timeoutMs, rig.signal, async (signal) => {
        const result = await fresh.send(request, signal);
        if (result.reply.cut) await fresh.ping(signal);
        return result;
      });
      return { launch: fresh.launch, sent };
    } finally {
      await fresh.stop();
    }
  };
  try {
    const { launch, sent } = await rig.references.get(hashOf([server, request, flags]), run);
    return [recorder.exchange(sent, { purpose, label: 'the request alone', request, server, launch })];
  } catch (error) {
    if (purpose === 'control' && (error instanceof Unsupported || error instanceof StartFailure)) return [];
    throw error;
  }
}

/** A server that we did not launch can only be asked again as it is. */
function canMeet(need: Need, { rig }: Setting): boolean {
  if (rig.target.info.launched) return true;
  return !(need.need === 'rerun' ? need.change.flags : need.flags)?.length;
}
