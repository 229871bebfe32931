// Whether a plan's replies behave as another build's did. It holds only for the very requests that were recorded.
import type { CheckOf } from '../../core/plan.js';
import { failed, inconclusive, passed, type Verdict } from '../../core/verdict.js';
import type { Case } from '../checker.js';
import { fixedOutputs } from '../output-hash.js';
import { tracesOf } from '../traces.js';
import { sortBehaviour } from './behaviour.js';
import { twinsOf } from './twins.js';

export function checkBehaviour({ sent, backend }: Case, { as: base }: CheckOf<'behaviour'>): Verdict {
  const own = sent.filter(({ wave }) => wave);
  const both = { base, head: tracesOf(fixedOutputs(own, passed()), backend) };
  if (twinsOf(both).flat().length < base.replies.length)
    return inconclusive('Not every recorded request was sent, in the recorded way, so the replies cannot be compared.');
  const { change } = sortBehaviour(both);
  if (!change) return passed('It behaves as the base did.');
  return failed('setting', 'changed-behaviour', change.reason, { difference: change.difference });
}
