// Whether a changed reply is a fix: the base's is not what the base gives to that request alone, and the head's is.
import type { Traces } from '../../core/trace.js';
import { type OnBothBuilds, hasForked, repliesOf, twinsOf } from './twins.js';

export function isMended(label: string, both: OnBothBuilds<Traces>, alone: Traces): boolean {
  const reference = repliesOf(alone).at(-1);
  const agrees = (side: Traces): boolean => {
    const own = repliesOf(side).find(({ reply }) => reply.label === label)!;
    const base = { replies: [{ ...reference!.reply, label, request: own.reply.request }], traces: reference!.traces };
    const twins = twinsOf({ base, head: { replies: [own.reply], traces: own.traces } })[0]![0]!;
    return (
      twins.base.refusal === twins.head.refusal &&
      twins.answers.every((answers) => {
        const { largest, compared } = answers.measured;
        return largest <= twins.base.ceiling && (!hasForked(answers) || (compared && largest > 0));
      })
    );
  };
  return reference !== undefined && !agrees(both.base) && agrees(both.head);
}
