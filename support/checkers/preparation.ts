// Whether a scenario got as far as its checks. These give no verdict where all is well.
import { hasCause } from '../core/cause.js';
import type { Observed } from '../core/history.js';
import type { ActionOf, Request, ServerSpec } from '../core/plan.js';
import { inconclusive, unsupported, type Verdict } from '../core/verdict.js';
import { capital, count } from '../core/wording.js';
import type { Checker } from './checker.js';
import { refusalVerdict, replyFault } from './delivery.js';
import { arrivalVerdicts } from './lost-gate.js';
import { survivalFault } from './survival.js';

/** The server lived through a wave, took its setup requests, and started it as planned. */
export function* checkWave(wave: Observed[]): Checker<Verdict[]> {
  const fault = survivalFault(wave);
  if (fault) return [fault];
  for (const observed of wave.filter(({ request }) => request.role === 'setup')) {
    const verdict = (yield* refusalVerdict(observed)) ?? replyFault(observed);
    if (verdict) return [verdict];
  }
  return arrivalVerdicts(wave);
}

/** There is an answer for a conversation to go on from, with a call for each result. */
export function* checkTurn({ conversation }: Request, before: Observed): Checker<Verdict[]> {
  const fault = (yield* refusalVerdict(before)) ?? replyFault(before);
  if (fault) return [fault];
  const calls = before.answers[0]?.parts?.calls.length;
  if (calls === undefined) return [inconclusive(`${capital(before.label)} gave no answer to go on from.`)];
  const { results = 0 } = conversation ?? {};
  const problem = `${capital(before.label)} made ${count(calls, 'call')}, and the next turn has ${count(results, 'result')}.`;
  return calls < results ? [inconclusive(problem)] : [];
}

/** A fresh server offers what the scenario is about. */
export function* checkRequirement(
  { request, echoes, gives }: ActionOf<'require'>,
  server: ServerSpec,
): Checker<Verdict[]> {
  const trial = yield { need: 'alone', server, request };
  const [observed] = trial;
  const fault = survivalFault(trial);
  if (fault || !observed) return fault ? [fault] : [];
  if (observed.refusal)
    return [unsupported(`The server refuses ${request.route} as asked: ${observed.refusal.message}`)];
  const problem = replyFault(observed);
  if (problem && observed.reply.cut) return [problem];
  const unmultiplied = [1, observed.asked.inputs.length].includes(observed.answers.length);
  if (problem?.status === 'failed' && hasCause(problem.finding, 'answer-count') && unmultiplied)
    return [unsupported('The server gives fewer answers than are asked for.')];
  if (gives && !observed.answers.some(({ parts, finish }) => parts?.[gives].length && finish !== 'limit'))
    return [unsupported(`The server finds no whole ${gives} in this model's output, so it does not know its format.`)];
  const listed = echoes === undefined || observed.answers[0]?.echo?.settings.includes(echoes);
  return listed ? [] : [unsupported(`The server does not know the field "${echoes}".`)];
}
