import type { Finding } from '../../core/finding.js';
import type { Plan } from '../../core/plan.js';
import { joinWords } from '../../core/shell.js';
import { shorten } from '../../core/wording.js';
import { visible } from '../text.js';
import { withFlagsInLaunches } from './feature.js';
import { ScriptSteps, type Staging, withoutNul } from './script-steps.js';
import { judgeFunction } from './shell-judge.js';
import { FUNCTIONS, OPENING } from './shell-library.js';

export interface ScriptTerms extends Staging {
  /** The server to run where the user names none. */
  recordedServer: string;
  timeoutSeconds: number;
  /** How many trials must pass before the finding counts as gone. */
  tries: number;
}

/** A POSIX shell script that shows a finding with no need of Lockstep. */
export function renderScript(plan: Plan, finding: Finding, terms: ScriptTerms): string {
  const steps = new ScriptSteps(withFlagsInLaunches(plan), finding, plan.tolerance, terms);
  const lines = steps.lines();
  const calls = (name: string): boolean => lines.some((line) => line.includes(name));
  const heading = String.raw`#!/bin/sh
# ${finding.kind}: ${visible(shorten(finding.summary, 300))}
#
# Usage: sh repro.sh [LLAMA-SERVER [FLAGS...]]
# Exits 1 while the bug is there, 0 once it is gone, and 125 if it cannot tell, as "git bisect run" expects.
# Needs curl, and the model files beside it. The function "trial" is the bug; the rest runs servers and reads replies.
# shellcheck disable=SC2015,SC2016,SC2046,SC2086,SC2317`;
  const blocks = [
    heading,
    // Only a line's own start is indented: a quoted text may go on over several.
    `trial() {\n${lines.map((line) => line && `  ${line}`).join('\n')}\n}`,
    [
      `recorded=${joinWords([withoutNul(terms.recordedServer)])}`,
      `limit=\${REPRO_SECONDS:-${Math.ceil(terms.timeoutSeconds)}}`,
      `trials=\${REPRO_TRIALS:-${terms.tries}}`,
    ].join('\n'),
    OPENING,
    ...Object.entries(FUNCTIONS).flatMap(([name, text]) => (calls(name) ? [text] : [])),
    ...(steps.tests.size > 0 ? [judgeFunction([...steps.tests])] : []),
    `while [ "$trials" -gt 0 ]; do trial "$@"; trials=$((trials - 1)); done\necho 'The bug did not show.'`,
  ];
  return `${blocks.join('\n\n')}\n`;
}
