import { join } from 'node:path';

import type { Launcher } from '../backends/llama/launcher.js';
import { RACE_TRIALS, RISK } from '../checkers/thresholds.js';
import { requestsOf, serversOf } from '../core/actions.js';
import type { Bundle } from '../core/bundle.js';
import { SetupError } from '../core/errors.js';
import type { Explanation } from '../core/explanation.js';
import { shortHashOf } from '../core/hash.js';
import type { Plan } from '../core/plan.js';
import { masked } from '../core/secrets.js';
import { commandLine, joinWords } from '../core/shell.js';
import { verdictWith } from '../core/verdict.js';
import { count } from '../core/wording.js';
import { runPlan } from '../engine/plan-run.js';
import { resultOf } from '../engine/result.js';
import { RunContext } from '../engine/run-context.js';
import { excerptOf, openingOf, shortNameOf } from '../report/account.js';
import { duration, printable } from '../report/text.js';
import { scenarioNameOf, writeFeature } from '../reproduce/feature.js';
import { Reproduction } from '../reproduce/reproduction.js';
import { workaroundText } from '../reproduce/workaround.js';
import { explanationExitCodeOf, NOTHING_SHOWN } from '../runs/exit-code.js';
import { Explainer } from '../search/explain.js';
import type { FailingTrial } from '../search/trial.js';
import { asLine, retire, writeOutput } from '../store/output.js';
import { RunFolder } from '../store/run-folder.js';
import { openBundle } from './bundle-input.js';
import type { Console } from './console.js';
import { timeLeft } from './meter.js';
import type { ServerOptions } from './options.js';
import { beginSearch, untilStopped } from './search-time.js';
import { openLauncher } from './target.js';

interface ExplainOptions extends ServerOptions {
  minutes: number;
}

interface Explained {
  minimal: Bundle;
  explanation: Explanation;
  best: FailingTrial;
  context: RunContext;
  target: Launcher;
}

/** The share of the time limit that goes to shrinking. The rest is for the cures. */
const SHRINKING_SHARE = 0.7;
const HANG_SCRIPT_SECONDS = 3;
const FILES = ['explain.json', 'minimal.feature', 'repro.sh', 'issue.md'];

export async function explain(console: Console, path: string, options: ExplainOptions): Promise<number> {
  const { bundle, plan } = await openBundle(console, path, options);
  const target = await openLauncher(console, options);
  const folder = await RunFolder.open(options.out, target, { command: 'explain', files: [...FILES, 'minimal.json'] });
  // An earlier explanation must not pass for this one's.
  await retire(options.out, FILES);
  const signal = await beginSearch(console, options.minutes);
  const context = new RunContext(target, signal);
  const start = performance.now();
  const say = (lines: string[]): void => console.print(lines.map(printable).join('\n'));
  say([`Explaining ${bundle.result.id} on ${target.info.name}`]);

  let trials = 0;
  let phase = '';
  const explainer = new Explainer({
    attempt: (each) => {
      console.progress(
        `trial ${++trials}: ${phase}; at most ${timeLeft(60_000 * options.minutes - (performance.now() - start))}`,
      );
      return runPlan(each, context);
    },
    curesFor: target.curesFor,
    isLate: () => performance.now() - start > SHRINKING_SHARE * 60_000 * options.minutes,
    onProgress: (doing, best) => {
      const now = `${doing}, ${count(requestsOf(best).length, 'request')}`;
      if (now !== phase && !console.interactive) say([`  ${now}`]);
      phase = now;
    },
  });
  await untilStopped(console, signal, explainer.run(withCheckOfRepeats(plan, bundle), bundle.result.finding));
  const { best, instead } = explainer;
  if (!best) {
    if (instead?.verdict.status === 'error') throw new SetupError(instead.verdict.reason);
    say(absenceOf(explainer, bundle));
    return NOTHING_SHOWN;
  }

  const scenario = { ...bundle.result, file: join(options.out, 'minimal.feature'), line: 1, shipped: undefined };
  const circumstances = { sourceHash: shortHashOf(best.plan) };
  // The plan may give other findings too, and this is the one that was explained.
  const verdict = verdictWith([best.finding])!;
  const result = { ...resultOf(scenario, { ...best.outcome, verdict }, circumstances), trials: explainer.trials };
  const minimal = masked(folder.bundleOf(result, best.plan, best.outcome.history));
  target.deaths.report([best.finding]);
  const otherFindings = [];
  for (const other of explainer.others.all) {
    const { plan: changed, outcome, trials: rate } = other;
    const met = resultOf(bundle.result, { ...outcome, trials: rate }, { sourceHash: shortHashOf(changed) });
    const stored = await folder.add(met, changed, outcome.history);
    otherFindings.push({ finding: stored.finding!, flags: changed.flags, bundle: stored.bundle!, trials: rate });
  }
  const explanation: Explanation = {
    format: 1,
    server: minimal.server,
    finding: minimal.result.finding!,
    requests: requestCountOf(minimal),
    requestsBefore: requestCountOf(bundle),
    trials: explainer.trials,
    ...explainer.remedies,
    otherFindings,
    crashes: target.deaths.unreported,
    trialsPerCure: explainer.tries,
    script: 'untried',
    partial: !explainer.complete,
  };
  await writeFiles(console, options.out, { minimal, explanation, best, context, target });
  say([...accountOf(explanation, options.out), ...closingOf(options.out, trials, performance.now() - start)]);
  return explanationExitCodeOf(explanation);
}

/** A finding that came from comparing repeats belongs to no check. The same request alone stands for the other repeat. */
function withCheckOfRepeats(plan: Plan, { result: { finding, trials } }: Bundle): Plan {
  if (!finding || finding.action !== undefined || !trials) return plan;
  const actions = plan.actions.filter((action) => action.do !== 'check');
  return { ...plan, actions: [...actions, { do: 'check', check: { type: 'alone', by: 'bits' } }] };
}

/** A beam search makes up its requests as it goes, so only the history has them. */
function requestCountOf({ plan, history }: Bundle): number {
  return Math.max(requestsOf(plan).length, history.exchanges.filter(({ purpose }) => purpose === 'plan').length);
}

async function writeFiles(
  console: Console,
  out: string,
  { minimal, explanation, best, context, target }: Explained,
): Promise<void> {
  const { finding, trialsPerCure: tries } = explanation;
  const advice = `It does not come every time: run it with --repeat ${tries}.`;
  const comments = [finding.summary, ...(tries > 1 ? [advice] : [])];
  const heading = { feature: 'A minimal case', scenario: scenarioNameOf(finding), comments };
  await writeOutput(join(out, 'minimal.json'), minimal, asLine);
  await writeFeature(join(out, 'minimal.feature'), minimal.plan, heading);

  const reproduction = new Reproduction(out, minimal, target);
  const limits = await Promise.all(
    serversOf(best.plan).map((each) => context.timeoutMs(best.plan, target.modelOf(each, best.plan.flags))),
  );
  const scriptTries = tries * (best.outcome.start === 'race' ? 4 * RACE_TRIALS : 1);
  await reproduction.writeScript(Math.max(...limits) / 1000, scriptTries);
  if (!context.signal.aborted && process.platform !== 'win32') {
    console.progress('trying repro.sh');
    const limitSeconds = finding.kind === 'hang' ? HANG_SCRIPT_SECONDS : undefined;
    const fails = await reproduction.scriptFails(limitSeconds, context.signal);
    if (!context.signal.aborted) explanation.script = fails ? 'confirmed' : 'unconfirmed';
    console.progress('');
  }
  await reproduction.writeIssue(explanation);
  await writeOutput(join(out, 'explain.json'), explanation);
}

function absenceOf({ instead, trials }: Explainer, { result, server }: Bundle): string[] {
  if (!instead) return ['Stopped before the first trial had ended, so there is nothing to show.'];
  const { verdict } = instead;
  const lead = result.finding ? `The recorded ${result.finding.kind} finding did not come` : 'The plan gave no finding';
  return [
    `${lead} in ${count(trials.total, 'trial')}, so there is nothing to explain.`,
    ...(verdict.status === 'failed' ? [`In its place came ${verdict.finding.kind}: ${verdict.finding.summary}`] : []),
    ...('reason' in verdict ? [`It is ${verdict.status}: ${verdict.reason}`] : []),
    `It was recorded on ${server.name}; --server chooses the build to try.`,
  ];
}

function accountOf(explanation: Explanation, out: string): string[] {
  const { finding, requests, requestsBefore, trials, cures, noCures, trialsPerCure, script, partial } = explanation;
  const sureness = `Each cure held in ${trialsPerCure} trials; at that rate, luck does so less than ${100 * RISK}% of the time.`;
  const [first, ...rest] = openingOf({ finding });
  const lines = [
    ...rest,
    ...finding.details.slice(0, 1),
    ...excerptOf(finding.difference).map((line) => `    ${line}`),
    `It needs ${count(requests, 'request')} of the ${requestsBefore} recorded, and showed in ${trials.failed} of ${count(trials.total, 'trial')}.`,
    ...cures.map((cure) => `Cured by ${workaroundText(cure)}`),
    ...(cures.length > 0 && trialsPerCure > 1 ? [sureness] : []),
    ...(noCures.length > 0 ? [`Not cured by ${noCures.map(workaroundText).join(', ')}`] : []),
    ...(explanation.otherFindings ?? []).flatMap(({ finding: { kind, summary }, flags, bundle, trials: rate }) => [
      `A trial${flags.length > 0 ? ` with ${joinWords(flags)}` : ''} met another finding${rate?.failed === 1 ? ' once' : ''}, ${kind}: ${summary}`,
      `    ${commandLine(['lockstep', 'replay', shortNameOf(out, bundle)])}`,
    ]),
    ...(script === 'unconfirmed' ? ['repro.sh did not show the finding here. Use minimal.feature in its place.'] : []),
    ...(partial ? ['The search was cut short: a smaller case or further cures may exist.'] : []),
  ];
  return [`${finding.kind}: ${first}`, ...lines.map((line) => `  ${line}`)];
}

function closingOf(out: string, trials: number, durationMs: number): string[] {
  return [
    `${count(trials, 'trial')} in ${duration(durationMs)}.`,
    `Wrote issue.md, repro.sh, minimal.feature, minimal.json and explain.json to ${commandLine([out])}`,
  ];
}
