// Writes down what each request said, and holds that against what it said before.
import { withoutScaffolding } from '../backends/llama/scaffolding.js';
import { differenceOf, measure } from '../check/difference.js';
import type { Difference } from '../core/finding.js';
import { hashOf } from '../core/hash.js';
import { withChanges } from '../core/json.js';
import { answerOf, type Pin, type Said, saidOf } from '../core/pin.js';
import type { Check, ServerSpec } from '../core/plan.js';
import type { ModelInfo, Run } from '../core/run.js';
import { joinWords } from '../core/shell.js';
import type { Entry } from '../core/survey.js';
import { failed, inconclusive } from '../core/verdict.js';
import { count, shorten } from '../core/wording.js';
import { machineOf, variablesOf } from '../runs/machine.js';
import { type Court, judgeExcerpt } from './excerpt.js';
import { type Row, withVerdict } from './rows.js';
import { type Tally, textKeyOf } from './tally.js';

export type Described = NonNullable<Pin['setUp']>;

/** All that may change an answer, with no address or time. */
export function describeSetUp(
  { server, machine }: Run,
  model: ModelInfo,
  { flags }: ServerSpec,
  slots: number | undefined,
): Described {
  const parts = {
    server: [server.dialect, server.version, `(${server.fingerprint.slice(0, 8)})`].filter(Boolean).join(' '),
    model: `${model.name.replace(/^\/.*\//, '')} (${model.fingerprint.slice(0, 8)})`,
    slots: String(slots ?? 'unknown'),
  };
  if (!server.launched) return parts;
  return {
    ...parts,
    flags: joinWords(withoutScaffolding(flags)),
    machine: machineOf(machine),
    variables: variablesOf(server).join(' '),
  };
}

export function pinOf(tally: Tally): Pin {
  const { entry, first, answered, unseeded, holds } = tally;
  const [id, request] = [entry.id, fingerprintOf(entry)];
  if (!answered || unseeded) return { id, unpinned: answered ? 'unseeded' : 'unanswered', request };
  const said = first!.observed.answers.map(saidOf);
  return { id, ...(said.length === 1 ? said[0] : { choices: said }), varies: !holds || undefined, request };
}

/** The answers of an earlier check. */
export class Pinned {
  private readonly byId: Map<string, Pin>;
  private readonly byRequest: Map<string, Pin>;
  private readonly requests: Set<string>;

  constructor(
    private readonly pins: readonly Pin[],
    private readonly entries: readonly Entry[],
  ) {
    this.byId = new Map(pins.map((pin) => [pin.id, pin]));
    this.byRequest = new Map(pins.map((pin) => [pin.request, pin]));
    this.requests = new Set(entries.map(fingerprintOf));
  }

  notesOn(now: Described): string[] {
    const found = new Set(this.entries.map((entry) => this.find(entry)));
    const gone = this.pins.filter((pin) => !found.has(pin)).map(({ id }) => id);
    const differences = this.differencesFrom(now);
    return [
      ...(differences ?? ['The pinned answers do not say what gave them.']),
      ...(differences?.length === 0 ? ['The set-up is the same as the pinned one.'] : []),
      ...(gone.length > 0
        ? [`No request was found for ${count(gone.length, 'pinned answer')}: ${shorten(gone.join(', '), 200)}.`]
        : []),
    ];
  }

  /** A request that holds, and no longer says what it said, gets that as its finding. */
  async judge(row: Row, tally: Tally, now: Described, court: Court): Promise<Row> {
    const { entry, first, answered, unseeded, holds, texts } = tally;
    const pin = this.find(entry);
    const uncompared: Row = { ...row, standing: { ...row.standing, pinned: 'not compared' } };
    if (!answered || unseeded) return uncompared;
    if (!pin || pin.unpinned !== undefined) {
      const reason = 'Its text holds, but no answer is pinned for it. Pin the answers of this check.';
      return row.outcome.verdict.status === 'passed'
        ? { ...uncompared, ...withVerdict(row, inconclusive(reason)) }
        : uncompared;
    }
    const { answers, launch } = first!.observed;
    const pinned = pin.choices ?? [pin];
    const change = changeBetween(pinned, answers.map(saidOf));
    // On a server that has seen other requests, which of its texts comes first is chance.
    if (!change || (launch.shared && texts.has(textKeyOf(pinned))))
      return { ...row, standing: { ...row.standing, pinned: 'same' } };
    const edited = pin.request !== fingerprintOf(entry);
    if (launch.shared && !holds && !edited && this.differencesFrom(now)?.length === 0) return uncompared;

    const standing = { ...row.standing, pinned: 'changed' as const, change };
    if (row.outcome.verdict.status === 'failed') return { ...row, standing };
    const details = [
      ...(edited ? ['The request itself has been edited since.'] : []),
      ...(pin.varies ? ['It varied when it was pinned.'] : []),
    ];
    const judged = await judgeExcerpt(first!, first!, checkFor(pinned), court);
    const { verdict } = judged.outcome;
    const shown =
      verdict.status === 'failed' ? { witness: verdict.finding.witness, action: verdict.finding.action } : {};
    const finding = failed('setting', 'text', 'Its text is not the pinned one.', { ...shown, details });
    return {
      ...withVerdict({ ...judged, outcome: { ...judged.outcome, evidence: row.outcome.evidence } }, finding),
      standing,
    };
  }

  /** A line's number changes when another is put before it, so the request itself counts for more than its id. */
  private find(entry: Entry): Pin | undefined {
    const [named, request] = [this.byId.get(entry.id), fingerprintOf(entry)];
    if (named?.request === request) return named;
    return this.byRequest.get(request) ?? (named && !this.requests.has(named.request) ? named : undefined);
  }

  private differencesFrom(now: Described): string[] | undefined {
    const then = this.pins.find(({ setUp }) => setUp)?.setUp;
    if (!then) return undefined;
    const shown = (value: string | undefined): string => (value === undefined ? 'unknown' : value || 'none');
    return Object.keys({ ...then, ...now })
      .filter((part) => (then[part] ?? '') !== (now[part] ?? ''))
      .map(
        (part) => `The set-up differs in its ${part}: pinned with ${shown(then[part])}, and now ${shown(now[part])}.`,
      );
  }
}

/** Another server may know the model by another name. */
function fingerprintOf({ request: { route, body } }: Entry): string {
  return hashOf([route, withChanges(body, { model: null })]).slice(0, 8);
}

function changeBetween(pinned: Said[], now: Said[]): Difference | undefined {
  for (let index = 0; index < Math.max(pinned.length, now.length); index++) {
    const [a, b] = [answerOf(pinned[index] ?? {}), answerOf(now[index] ?? {})];
    if (!measure(a, b).sameText) return differenceOf({ label: 'pinned', answer: a }, { label: 'now', answer: b });
  }
  return undefined;
}

/** The check by which a bundle shows the change, where a plan can say it: for one answer, that calls no tool. */
function checkFor([said, another]: Said[]): Check {
  const isPlain = said && !another && !said.calls && !said.vector;
  return isPlain ? { type: 'text', holds: 'is', text: answerOf(said).text } : { type: 'whole' };
}
