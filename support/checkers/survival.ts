// Whether the server lived and answered. It cannot tell a server that hangs from one slower than the time limit.
import { hasCause } from '../core/cause.js';
import type { Finding } from '../core/finding.js';
import type { History, Launch, Observed } from '../core/history.js';
import { type Result, type Scenario, SOAK, TIMING } from '../core/run.js';
import { failed, findingsOf, type Verdict } from '../core/verdict.js';
import { capital, lastLines, shorten } from '../core/wording.js';

const LOG_LINES = 12;
const SEARCHED_LINES = 300;
const BARE_DEATH = /^(SIG[A-Z]+|exit code \d+)$/;
const THROWN = 'what():';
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

/**
 * The crashes and broken connections of any server in a history that these verdicts do not report. A control run may be
 * refused or too slow, but it must not kill the server.
 */
export function accidentsIn({ launches, exchanges }: History, verdicts: readonly Verdict[]): Verdict[] {
  const known = verdicts.flatMap(findingsOf);
  const crashes = crashesAmong(launches, known).map((finding): Verdict => ({ status: 'failed', finding }));
  const cut = exchanges.find(
    ({ purpose, reply, launch }) => purpose === 'control' && reply.cut === 'connection' && !launches[launch]!.death,
  );
  if (!cut || known.some((finding) => hasCause(finding, 'cut'))) return crashes;
  const summary = `The reply to a control run on ${cut.path} was cut off: the connection closed before its end.`;
  return [...crashes, failed('delivery', 'cut', summary)];
}

export function hasFailed({ death, report }: Launch): boolean {
  return death !== undefined || report !== undefined;
}

/** One finding for each cause of death among these that is not already known. */
export function crashesAmong(launches: Iterable<Launch>, known: readonly Pick<Finding, 'kind' | 'cause'>[]): Finding[] {
  const crashes: Finding[] = [];
  for (const launch of launches) {
    const finding = hasFailed(launch) ? crashOf(launch, []).finding : undefined;
    const causes = [...known, ...crashes].filter(({ kind }) => kind === 'crash').map(({ cause }) => cause);
    if (finding && !causes.some((cause) => cause === finding.cause || threw(launch, cause))) crashes.push(finding);
  }
  return crashes;
}

/** The log's thread can write into an exception's line, which garbles its cause. The message still follows in one piece. */
function threw({ log }: Launch, cause: string): boolean {
  if (!cause.startsWith(THROWN) || !log.includes(THROWN)) return false;
  const message = cause.slice(THROWN.length).replace(/…$/, '').trim();
  return message !== '' && withoutParticulars(log.slice(log.lastIndexOf(THROWN))).includes(message);
}

/** Numbers and paths vary from one occurrence of a crash to the next. */
function withoutParticulars(words: string): string {
  return words.replaceAll(/\S*\/\S*|\d+/g, '_');
}

/** A death with no last words may be a kill from outside, or depend on the state of the heap. */
export function isBareDeath({ kind, cause }: Finding): boolean {
  return kind === 'crash' && BARE_DEATH.test(cause);
}

/** Whether it holds a crash that another run of the same build might not. */
export function mayBeChance(result: Result): boolean {
  const { failed: died = 0, total = 0 } = result.trials ?? {};
  return findingsOf(result).some((finding) => isBareDeath(finding) || (finding.kind === 'crash' && died < total));
}

/**
 * Whether a comparison can skip the further trials of a crash. For a soak it can, unless timing plays a part in it, or
 * the head dies with last words that the `bases` do not have.
 */
export function isSettledCrash({ id, tags }: Scenario, crash: Finding, bases?: ReadonlyMap<string, Result>): boolean {
  if (!tags.includes(SOAK) || tags.includes(TIMING) || isBareDeath(crash)) return false;
  if (!bases) return true;
  const base = bases.get(id);
  return !!base && findingsOf(base).some(({ cause, action }) => cause === crash.cause && action === crash.action);
}

export function crashOf(launch: Launch, exchanges: readonly Observed[]): Verdict & { status: 'failed' } {
  if (launch.report) return { status: 'failed', finding: sanitizerFinding(launch.report) };
  const log = lastWords(launch);
  // The verbose log is written by another thread, and may go on for a while after the fatal line.
  const fatal = lastWords(launch, SEARCHED_LINES)
    .map((line) => FATAL_LINE.exec(line)?.[0])
    .findLast((line) => line !== undefined);
  const lost = exchanges.filter((observed) => observed.launch === launch && observed.reply.cut === 'connection');
  const cause = fatal === undefined ? `${launch.death}` : shorten(withoutParticulars(fatal), 100);
  const summary = `The server died with ${launch.death}${fatal === undefined ? '.' : `: ${fatal}`}`;
  const details = lost.length > 0 ? [`Left without an answer: ${lost.map(({ label }) => label).join(', ')}.`] : [];
  return { status: 'failed', finding: { kind: 'crash', cause, summary, details, log } };
}

function sanitizerFinding(report: string[]): Finding {
  const log = report.map((line) => shorten(line, 300));
  const said = log[0]!.replace(/^(?:==\d+== ?)?(?:ERROR|WARNING): /, '');
  // Addresses, process ids and line numbers vary from run to run, and from build to build.
  const cause = said.replace(/ (?:on |at |\(pid).*/, '').replaceAll(/\S*\/|0x[\da-f]+|\d+/g, '');
  return { kind: 'crash', cause: shorten(cause, 100), summary: `A sanitizer reported: ${said}`, details: [], log };
}

function lastWords({ log }: Launch, most = LOG_LINES): string[] {
  return lastLines(log, most).map((line) => shorten(line, 300));
}

export function stallOf(launch: Launch, symptom: string): Verdict {
  return failed('hang', 'stalled', `The server ${symptom}.`, { log: lastWords(launch) });
}
