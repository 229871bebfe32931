// Checks of the server itself. They take its word for its slots and its health.
import type { Traits } from '../core/backend.js';
import type { Launch, Observed, Probe } from '../core/history.js';
import { failed, inconclusive, passed, unsupported, type Verdict } from '../core/verdict.js';
import { count } from '../core/wording.js';
import { arrangementVerdicts } from './arrangement.js';
import { stallOf, survivalFault } from './survival.js';

export function judgeSlots(expected: number, actual: number | undefined): Verdict {
  if (actual === undefined) return inconclusive('The server does not say how many slots it has.');
  if (actual === expected) return passed(`The server has ${count(actual, 'slot')}.`);
  return failed('setting', 'slot-count', `The server has ${count(actual, 'slot')}, not ${expected}.`, {
    witness: { expected, got: { part: 'slots' } },
  });
}

export function judgeIdle({ holds: idle }: Probe, launch: Launch): Verdict {
  if (idle === undefined) return inconclusive('The server does not show that its slots are idle.');
  return idle ? passed('No slot is busy.') : stallOf(launch, 'kept a slot busy after every request had ended');
}

export function judgeSleep({ holds: asleep }: Probe): Verdict {
  if (asleep === undefined) return unsupported('The server does not say whether it sleeps.');
  return asleep
    ? passed('The server fell asleep.')
    : inconclusive('The server did not fall asleep within the time limit.');
}

export function judgeBusy(lastWave: Observed[], backend: Traits): Verdict[] {
  if (lastWave.length === 0) return [inconclusive('No request was sent, so the server was never busy.')];
  return [passed(), ...arrangementVerdicts({ all: lastWave, backend })];
}

export function judgeHealth({ status, holds }: Probe): Verdict {
  if (holds === undefined) return inconclusive("Nothing shows the server's health.");
  if (holds) return passed();
  return failed('hang', 'unhealthy', `The server's health check gave ${status ?? 'no reply'}.`);
}

/** Nothing, if the server still answered after its last wave. */
export function judgeLife({ holds }: Probe, launch: Launch, lastWave: Observed[]): Verdict[] {
  if (holds) return [];
  return [survivalFault(lastWave) ?? stallOf(launch, 'stopped answering after its last reply')];
}
