// Writes down what each request said, and holds that against what it said before.
import { withoutScaffolding } from '../backends/llama/scaffolding.js';
import { againstPin, withPinsPast } from '../checkers/own-requests/pinned.js';
import { pinnable, saidOf, valuesOf } from '../checkers/own-requests/said.js';
import type { Tally } from '../checkers/own-requests/tally.js';
import { packed } from '../core/floats.js';
import { hashOf } from '../core/hash.js';
import { withChanges } from '../core/json.js';
import type { Pin } from '../core/pin.js';
import type { ServerSpec } from '../core/plan.js';
import type { ModelInfo, Run } from '../core/run.js';
import { masked } from '../core/secrets.js';
import { joinWords } from '../core/shell.js';
import type { OwnRequest } from '../core/own-requests.js';
import { fieldTexts } from '../core/written-json.js';
import { machineOf, variablesOf } from '../runs/machine.js';
import { type ExcerptContext, judgeExcerpt } from './excerpt.js';
import type { JudgedRequest } from './judging.js';
import type { Sample } from './sample.js';

const WAYS_TO_MATCH = [['id', 'written'], ['written'], ['id', 'request'], ['request'], ['id']] as const;

export type PinnedSetUp = NonNullable<Pin['setUp']>;

/** All that may change an answer, with no address or time. */
export function describeSetUp(
  { server, machine }: Pick<Run, 'server' | 'machine'>,
  model: ModelInfo,
  { flags }: ServerSpec,
  slots: number | undefined,
): PinnedSetUp {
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
  const [id, hashes] = [entry.id, hashesOf(entry)];
  if (!answered || unseeded) return { id, unpinned: answered ? 'unseeded' : 'unanswered', ...hashes };
  const said = first!.observed.answers.map((answer) => ({
    ...pinnable(saidOf(answer)),
    values: tally.isVector || tally.terms.wantsLogprobs ? packed(valuesOf(answer)) : undefined,
  }));
  return { id, ...(said.length === 1 ? said[0] : { choices: said }), varies: !holds || undefined, ...hashes };
}

/** The answers of an earlier check. */
export class Pinned {
  private readonly found = new Map<OwnRequest, Pin>();

  /**
   * A line's number changes when another is put before it, so the request itself counts for more than its id. Each way
   * to find a pin is tried for all the requests before the next, and takes only the pins that are left.
   */
  constructor(
    private readonly pins: readonly Pin[],
    entries: readonly OwnRequest[],
    private readonly setUp: PinnedSetUp,
  ) {
    const keys = new Map(entries.map((entry) => [entry, { id: entry.id, ...hashesOf(entry) }]));
    for (const fields of WAYS_TO_MATCH) {
      const keyOf = (marks: Pick<Pin, 'id' | 'request' | 'written'>): string =>
        hashOf(fields.map((field) => marks[field]));
      const left = new Map<string, Pin[]>();
      for (const pin of this.unclaimed) if (!left.get(keyOf(pin))?.push(pin)) left.set(keyOf(pin), [pin]);
      for (const [entry, marks] of keys) {
        const pin = this.found.has(entry) ? undefined : left.get(keyOf(marks))?.shift();
        if (pin) this.found.set(entry, pin);
      }
    }
  }

  get unclaimed(): Pin[] {
    const claimed = new Set(this.found.values());
    return this.pins.filter((pin) => !claimed.has(pin));
  }

  get notes(): string[] {
    const differences = this.differencesFrom(masked(this.setUp));
    if (!differences) return ['The pinned answers do not say what gave them.'];
    return differences.length > 0 ? differences : ['The set-up is the same as the pinned one.'];
  }

  /** A request that holds, and no longer says what it said, gets that as its finding. */
  async judge(row: JudgedRequest, tally: Tally<Sample>, shared: ExcerptContext): Promise<JudgedRequest> {
    const pin = this.found.get(tally.entry);
    const edited = pin?.request !== hashesOf(tally.entry).request;
    const given = { pin, edited, sameSetUp: this.differencesFrom(masked(this.setUp))?.length === 0 };
    const { stability, verdict, check } = againstPin(tally, row.outcome.verdict, given);
    const { plan, outcome } = check ? await judgeExcerpt(tally.first!, tally.first!, check, shared) : row;
    return {
      plan,
      outcome: {
        ...outcome,
        verdict: check ? withPinsPast(outcome.verdict, given) : verdict,
        evidence: row.outcome.evidence,
      },
      stability: { ...row.stability, ...stability },
    };
  }

  private differencesFrom(now: PinnedSetUp): string[] | undefined {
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

/** `request` leaves out the model, since another server may know that by another name. */
function hashesOf({ request: { route, body } }: OwnRequest): Required<Pick<Pin, 'request' | 'written'>> {
  return {
    request: hashOf([route, withChanges(body, { model: null })]).slice(0, 8),
    written: hashOf([route, fieldTexts(body)]).slice(0, 8),
  };
}
