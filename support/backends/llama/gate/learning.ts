// Works out a log's lines from what it printed during the gate's trial. It knows no word of any server.
import type { Span } from '../../../core/history.js';
import { columnsOf, type Line } from './log-shapes.js';
import { type SchedulerLines, SchedulerLog, type SlotLines } from './scheduler-log.js';

/**
 * The trial's wave, for two slots and a batch of 32. Each request has `prompts` prompts and asks for `tokens` tokens.
 * The first two start at once, the third's prompts follow the first in its slot, and the last takes three batches.
 */
export const TRIAL_WAVE = [
  { prompts: 1, promptTokens: 3, tokens: 2 },
  { prompts: 1, promptTokens: 4, tokens: 6 },
  { prompts: 2, promptTokens: 5, tokens: 2 },
  { prompts: 1, promptTokens: 80, tokens: 1 },
];
/** The first and the last decode of each task but the last. */
const TRIAL_SPANS = '0-1 0-5 2-3 4-5';

/** The lines that each step of the trial brought. */
export interface Transcript {
  save: Line[];
  /** A request about a slot, behind the closed gate. */
  erase: Line[];
  /** One list for each request of the trial's wave. */
  requests: Line[][];
  /** From the opening of the gate to the last reply. */
  work: Line[];
  /** By the server's own counter, if it has one. */
  decodes: number | undefined;
}

/** Undefined if the log says too little, or if a step's lines were cut off by a slow moment. */
export function learnLines(transcript: Transcript): SchedulerLines | undefined {
  const { save, erase, requests } = transcript;
  const [first = [], second = []] = requests;
  const lasts = requests.flatMap((lines) => lines.slice(-1));
  const shape = lasts[0]?.shape;
  const held = save.at(-1)?.shape;
  if (shape === undefined || held === undefined || shapesOf(first) !== shapesOf(second)) return undefined;
  if (lasts.length < requests.length || lasts.some((line) => line.shape !== shape)) return undefined;

  const columns = columnsOf(lasts[0]!);
  const valuesIn = (column: number): number[] => lasts.map(({ numbers }) => numbers.at(column)!);
  const prompts = TRIAL_WAVE.map((request) => request.prompts);
  const group = columns.find((column) => String(valuesIn(column)) === String(prompts));
  const posts = requests.flat().filter((line) => line.shape === shape);
  // Task ids are consecutive, though they may be posted out of order. A time stamp could look the same only by luck,
  // and stands earlier in the line.
  const task = columns.findLast((column) =>
    posts
      .map(({ numbers }) => numbers.at(column)!)
      .sort((a, b) => a - b)
      .every((id, place, ids) => id === ids[0]! + place),
  );
  const zeros = columns.filter(
    (column) => column > (task ?? group ?? 0) && valuesIn(column).every((value) => value === 0),
  );
  const queuedAlone = erase.at(-1)?.shape;
  // Any task gives the line that the loop is held. It is the save's only after the save's own post.
  const posted = queuedAlone !== held && save.some((line) => line.shape === queuedAlone) ? [queuedAlone!] : [];
  const lines = { held: [...posted, held], queuedAlone, queued: { shape, task, group, zeros } };
  return { ...lines, slots: learnSlots(transcript, lines) };
}

/**
 * Several shapes come once a decode, and give the trial's wave its known schedule. Those that follow the reading of the
 * prompts are the decode proper: a request that is refused there has no part in it.
 */
function learnSlots(transcript: Transcript, lines: SchedulerLines): SlotLines | undefined {
  const { shape: queued, task } = lines.queued;
  if (task === undefined) return undefined;
  const tasks = transcript.requests.flat().flatMap((line) => (line.shape === queued ? line.numbers.at(task)! : []));
  const byShape = new Map<string, Line[]>();
  for (const line of transcript.work) byShape.set(line.shape, [...(byShape.get(line.shape) ?? []), line]);
  const holding = [...byShape.values()].flatMap((alike) => holdingLine(alike, tasks) ?? []);
  const fitting = [...byShape].filter(([shape, { length }]) => {
    const spans = replay(transcript, { ...lines, slots: { pass: shape, decode: [shape], holding } });
    const schedule = spans.slice(0, -1).map(({ firstDecode, lastDecode }) => `${firstDecode}-${lastDecode}`);
    return length === transcript.decodes && schedule.join(' ') === TRIAL_SPANS;
  });
  const slotLinesBefore = ([, [first]]: [string, Line[]]): number =>
    transcript.work
      .slice(0, transcript.work.indexOf(first!))
      .filter((line) => holding.some(({ shape }) => shape === line.shape)).length;
  const most = Math.max(...fitting.map(slotLinesBefore));
  const decode = fitting.filter((each) => slotLinesBefore(each) === most).map(([shape]) => shape);
  return fitting[0] && { pass: fitting[0][0], decode, holding };
}

/** A shape that names each task once, and its slot. */
function holdingLine(alike: Line[], tasks: number[]): SlotLines['holding'][number] | undefined {
  if (alike.length !== tasks.length) return undefined;
  const columns = columnsOf(alike[0]!);
  const lineFor = (id: number, column: number): Line | undefined =>
    alike.find(({ numbers }) => numbers.at(column) === id);
  const task = columns.find((column) => tasks.every((id) => lineFor(id, column)));
  if (task === undefined) return undefined;
  const slot = columns.find((column) =>
    ['0,1,0,0', '1,0,1,1'].includes(String(tasks.slice(0, -1).map((id) => lineFor(id, task)!.numbers.at(column)))),
  );
  return slot === undefined ? undefined : { shape: alike[0]!.shape, task, slot };
}

function replay({ save, requests, work }: Transcript, lines: SchedulerLines): Span[] {
  const scheduler = new SchedulerLog(lines);
  for (const line of save) scheduler.take(line);
  for (const [place, queueing] of requests.entries()) {
    scheduler.expectRequest(place);
    for (const line of queueing) scheduler.take(line);
  }
  scheduler.expectNothing();
  for (const line of work) scheduler.take(line);
  return scheduler.spans();
}

function shapesOf(lines: Line[]): string {
  return lines.map(({ shape }) => shape).join('\n');
}
