// Whether the server lived and answered. It cannot tell a server that hangs from one slower than the time limit.
import type { Launch, Observed } from '../core/history.js';
import { failed, type Verdict } from '../core/verdict.js';
import { capital, lastLines, shorten } from '../core/wording.js';

const LOG_LINES = 12;
const SEARCHED_LINES = 300;
const FATAL_LINE = /GGML_ASSERT.*|what\(\):.*|(?<=\.(?:cpp|c|h):\d+: ).+/;

export function survivalFault(exchanges: readonly Observed[]): Verdict | undefined {
  const dead = exchanges.find(({ launch }) => launch.death !== undefined);
  if (dead) return crashOf(dead.launch, exchanges);
  const silent = exchanges.find(({ reply }) => reply.cut === 'timeout');
  if (!silent) return undefined;
  const symptom = silent.reply.status === undefined ? 'got no reply' : 'got a reply that never ended';
  return failed('hang', 'no-reply', `${capital(silent.label)} ${symptom} within the time limit.`, {
    details: ['If the server is only slow, raise the limit with --timeout.'],
    log: lastWords(silent.launch),
  });
}

export function crashOf(launch: Launch, exchanges: readonly Observed[]): Verdict {
  const log = lastWords(launch);
  // The verbose log is written by another thread, and may go on for a while after the fatal line.
  const fatal = lastWords(launch, SEARCHED_LINES)
    .map((line) => FATAL_LINE.exec(line)?.[0])
    .findLast((line) => line !== undefined);
  const lost = exchanges.filter((observed) => observed.launch === launch && observed.reply.cut === 'connection');
  // Numbers and paths vary from one occurrence of a crash to the next.
  const cause = fatal === undefined ? `${launch.death}` : shorten(fatal.replaceAll(/\S*\/\S*|\d+/g, '_'), 100);
  const summary = `The server died with ${launch.death}${fatal === undefined ? '.' : `: ${fatal}`}`;
  const details = lost.length > 0 ? [`Left without an answer: ${lost.map(({ label }) => label).join(', ')}.`] : [];
  return { status: 'failed', finding: { kind: 'crash', cause, summary, details, log } };
}

function lastWords({ log }: Launch, most = LOG_LINES): string[] {
  return lastLines(log, most).map((line) => shorten(line, 300));
}

export function stallOf(launch: Launch, symptom: string): Verdict {
  return failed('hang', 'stalled', `The server ${symptom}.`, { log: lastWords(launch) });
}
