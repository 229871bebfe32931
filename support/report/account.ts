import type { Difference, Finding } from '../core/finding.js';
import type { Result } from '../core/run.js';
import { bundleIdOf, DEFAULT_OUT } from '../core/run-files.js';
import { masked } from '../core/secrets.js';
import { commandLine } from '../core/shell.js';
import { isFatal } from '../core/verdict.js';
import { capital, count, shorten } from '../core/wording.js';
import { nameOf } from '../runs/catalogue.js';
import { sentenceOn } from './bugs.js';
import type { ReportContext } from './context.js';
import { symptomOf } from './symptoms.js';
import { printable, visible } from './text.js';

const MAX_LINE_LENGTH = 600;
const MAX_LOG_LINES = 12;
const MAX_LOG_LINE_LENGTH = 240;
const CONTEXT_LENGTH = 36;

/** All that a result has to say, as printable lines. The terminal, JUnit and annotations share it. */
export function accountOf(result: Result, context: ReportContext): string[] {
  const { finding, request: { change } = {} } = result;
  const sentences = sentencesOf(result);
  // A checker's first detail says where the answers part, so the texts follow it.
  const split = Math.max(1, openingOf(result).length) + Math.min(1, finding?.details.length ?? 0);
  const lines = [
    ...sentences.slice(0, split),
    ...indent(excerptOf(finding?.difference)),
    ...sentences.slice(split),
    ...(change?.position !== undefined ? ['Against the pinned answer:', ...indent(excerptOf(change))] : []),
    ...result.notes.map((note) => `Note: ${note}`),
    ...(lastWordsOf(finding).length > 0 ? ["The server's last log lines:", ...indent(lastWordsOf(finding))] : []),
    placeOf(result),
  ];
  return [...lines.map((line) => shorten(line, MAX_LINE_LENGTH)), ...commandsOf(result, context)].map(printable);
}

/** What was found and what it means, or else why nothing could be. */
export function sentencesOf(result: Result): string[] {
  const { finding, further = [], bugs = [], unjudged, reason, status, trials, required } = result;
  const isSaid = bugs.some((bug) => reason === `${nameOf(bug)}.`);
  return [
    ...openingOf(result),
    ...(finding?.details ?? []),
    ...(finding && trials ? [`It failed in ${trials.failed} of ${count(trials.total, 'trial')}.`] : []),
    ...further.map(({ kind, summary }) => `Also ${kind}: ${summary}`),
    ...bugs.map(sentenceOn),
    ...(unjudged && status !== 'error' ? `Also ${unjudged.status}: ${unjudged.reason}`.split('\n') : []),
    ...(reason === undefined || isSaid ? [] : (status === 'known' ? `Known: ${reason}` : reason).split('\n')),
    ...(required ? ['To accept that this server lacks it, give it a known entry of the kind "unsupported".'] : []),
  ];
}

/**
 * A finding's symptom in plain words, and then the request that shows it. A crash, a hang and the findings of `check`
 * have summaries that are plain already.
 */
export function openingOf({ finding, request }: Pick<Result, 'finding' | 'request'>): string[] {
  if (!finding) return [];
  const symptom = request || isFatal(finding) ? undefined : symptomOf(finding);
  return [...(symptom === undefined ? [] : [`${capital(symptom)}.`]), finding.summary];
}

/** The first differing token in its context, on two aligned lines; none where the texts are equal. */
export function excerptOf(difference: Difference | undefined): string[] {
  if (difference?.position === undefined) return [];
  const sides = [difference.expected, difference.actual];
  const labels = sides.map(({ label }) => shorten(visible(label), 40));
  const width = Math.max(...labels.map((label) => label.length));
  const shared = Array.from(visible(masked(difference.before.join(''))));
  const isCut = shared.length > CONTEXT_LENGTH || difference.before.length < difference.position;
  const lead = `${isCut ? '…' : ''}${shared.slice(-CONTEXT_LENGTH).join('')}`;
  return sides.map(({ tokens: [first, ...rest] }, index) => {
    const token = first === undefined ? '(ends here)' : `[${shorten(visible(first), CONTEXT_LENGTH)}]`;
    return `${labels[index]?.padEnd(width)}   ${lead}${token}${shorten(visible(rest.join('')), CONTEXT_LENGTH / 2)}`;
  });
}

/** The end of the log, for the kinds of finding that it explains. */
export function lastWordsOf(finding: Finding | null): string[] {
  if (!finding || !isFatal(finding)) return [];
  return (finding.log ?? []).slice(-MAX_LOG_LINES).map((line) => shorten(line, MAX_LOG_LINE_LENGTH));
}

export function placeOf({ file, line, shipped }: Result): string {
  return `${file}:${line}${shipped ? ' (shipped)' : ''}`;
}

/** What to run next, from where the run was started. */
export function commandsOf({ bundle, finding }: Result, { folder, server }: ReportContext): string[] {
  if (bundle === null) return [];
  const words = [shortNameOf(folder, bundle)];
  if (server) words.push(server.launched ? '--server' : '--url', server.name);
  return (finding && server?.launched !== false ? ['replay', 'explain'] : ['replay']).map((command) =>
    commandLine(['lockstep', command, ...words]),
  );
}

/** What commands take for a bundle: its id, after its run folder unless that is the default one. */
export function shortNameOf(runFolder: string, bundle: string): string {
  const folder = runFolder.replace(/\/+$/, '');
  const id = bundleIdOf(bundle);
  if (id !== undefined && folder === DEFAULT_OUT) return id;
  return `${folder.startsWith('-') ? './' : ''}${folder}/${id ?? bundle}`;
}

function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `    ${line}`);
}
