// The requests around one answer, and the waves that put stand-ins in their place.
import { hashOf } from '../../core/hash.js';
import { type Observed, type Span, tokenIdsOf } from '../../core/history.js';
import type { Request } from '../../core/plan.js';
import type { Checker } from '../checker.js';
import type { DecoyRequests } from './requests.js';
import { sharedStart, swapTokens } from './swap.js';

/** What must not depend on the rest: all the answers to a request for text, or the vector of one input. */
export interface Victim {
  observed: Observed;
  input?: number;
}

/** Another request, or the victim's own with its other inputs. */
export interface OtherRequest {
  observed: Observed;
  /** By the index of the input. The victim's own is left out. */
  prompts: (number[] | undefined)[];
  /** How many tokens its stand-in generates. */
  length: number;
}

export function labelOf({ observed, input }: Victim): string {
  return input === undefined ? observed.label : `${observed.label}, index ${input}`;
}

export type Waves = Record<number, Request[]>;

export class Cast {
  /** Undefined where the backend cannot tell the victim's tokens. */
  static *around(victim: Victim, sent: Observed[], backend: DecoyRequests): Checker<Cast | undefined> {
    const { observed: own, input } = victim;
    const end = own.wave!.start === 'serial' ? sent.indexOf(own) : sent.findLastIndex(({ wave }) => wave === own.wave);
    const exchanges = sent.slice(0, end + 1).filter(({ wave }) => wave !== undefined);
    const pacers: number[][] = [];
    for (const { request } of sent.filter(({ wave }) => !wave))
      pacers.push(...((yield* backend.inputsOf(request)) ?? []));
    const inputs = yield* backend.inputsOf(own.request);
    if (!inputs) return undefined;
    const prompts = inputs.filter((_, index) => index === (input ?? index));
    const others: OtherRequest[] = [];
    for (const observed of exchanges.filter(isAnswered)) {
      const theirs = yield* backend.inputsOf(observed.request);
      if (observed !== own && theirs) others.push(otherOf(observed, theirs, prompts));
      else if (observed === own && prompts.length < inputs.length)
        others.push({
          observed,
          prompts: inputs.map((each, index) => (index === input ? undefined : each)),
          length: 0,
        });
    }
    // No later prompt may continue with the token that a stand-in generates, or it would hit that stand-in's cache.
    const all = [...prompts, ...promptsOf(others)];
    const goingOn = new Set(promptsOf(others).flatMap(({ length }) => all.map((prompt) => prompt[length])));
    const recites = others.some(({ length }) => length > 0);
    const words = recites ? [...new Set(yield* backend.words())].filter((word) => !goingOn.has(word)) : [];
    if (recites && words.length < 2) return undefined;
    return new Cast(own, exchanges, others, prompts, pacers, words.slice(0, 2), backend);
  }

  private constructor(
    private readonly victim: Observed,
    /** All that can reach the victim, and the victim, in the order of the plan. */
    readonly exchanges: Observed[],
    readonly others: OtherRequest[],
    private readonly prompts: number[][],
    private readonly pacers: number[][],
    /** What stand-ins say beside the real prompts, and beside decoys. */
    readonly words: number[],
    private readonly backend: DecoyRequests,
  ) {}

  /** The other requests that were answered, and whose tokens the backend cannot tell. They get no decoys. */
  get unread(): Observed[] {
    const read = new Set([this.victim, ...this.others.map(({ observed }) => observed)]);
    return this.exchanges.filter((observed) => isAnswered(observed) && !read.has(observed));
  }

  /** Whether anything can be swapped. The other requests may hold only the start of the victim's own input. */
  get swapsAnything(): boolean {
    return hashOf(this.wavesWith([]) ?? null) !== hashOf(this.wavesWith(this.others) ?? null);
  }

  /** The prompts of `decoyed`, in their order, with every token swapped that the victim must not depend on. */
  decoysFor(decoyed: OtherRequest[]): OtherRequest['prompts'][] | undefined {
    // A start that the victim shares only with requests beside it serves no cache, and so need not be kept.
    const before = promptsOf(this.others.filter(({ observed }) => !this.ranBeside(observed)));
    const shared = this.prompts.map((own) =>
      own.slice(0, Math.max(0, ...before.map((each) => sharedStart(own, each)))),
    );
    const swapped = swapTokens(
      {
        swapped: promptsOf(decoyed),
        kept: [...shared, ...this.pacers, ...promptsOf(this.others.filter((other) => !decoyed.includes(other)))],
        avoided: this.prompts,
      },
      this.backend.pool.filter((token) => !this.words.includes(token)),
    );
    return swapped && decoyed.map(({ prompts }) => prompts.map((prompt) => prompt && swapped.shift()));
  }

  /** Every other request becomes a stand-in: with decoys if it is among `decoyed`, and else with its real prompts. */
  wavesWith(decoyed: OtherRequest[]): Waves | undefined {
    const decoys = this.decoysFor(decoyed);
    if (!decoys) return undefined;
    const waves: Waves = {};
    for (const observed of this.exchanges) {
      const other = this.others.find((each) => each.observed === observed);
      const request = other ? this.standIn(other, decoys[decoyed.indexOf(other)]) : observed.request;
      const role = observed === this.victim ? undefined : (request.role ?? 'neighbour');
      (waves[observed.wave!.action] ??= []).push({ ...request, role });
    }
    return waves;
  }

  private standIn({ observed, prompts, length }: OtherRequest, decoys: OtherRequest['prompts'] | undefined): Request {
    const { request, answers, asked } = observed;
    if (asked.output === 'vectors') return this.backend.withInputs(request, decoys ?? prompts);
    const decoy = decoys !== undefined;
    const recital = { token: this.words[Number(decoy)]!, length, choices: answers.length / prompts.length, decoy };
    return this.backend.standIn(request, (decoys ?? prompts) as number[][], recital);
  }

  private ranBeside(other: Observed): boolean {
    const { wave } = this.victim;
    if (other.wave !== wave || other === this.victim) return false;
    const mates = this.exchanges.filter((each) => each.wave === wave);
    const spansOf = (observed: Observed): Span[] =>
      wave!.spans?.filter(({ request }) => request === mates.indexOf(observed)) ?? [];
    const [ours, theirs] = [spansOf(this.victim), spansOf(other)];
    const meet = (a: Span, b: Span): boolean => a.firstDecode <= b.lastDecode && b.firstDecode <= a.lastDecode;
    return ours.length > 0 && theirs.length > 0 && ours.every((a) => theirs.every((b) => meet(a, b)));
  }
}

/** Where the victim's prompt goes on with what another request generated, that becomes part of the other's prompt. */
function otherOf(observed: Observed, prompts: number[][], victims: number[][]): OtherRequest {
  const { answers, asked } = observed;
  if (asked.output === 'vectors') return { observed, prompts, length: 0 };
  const said = tokenIdsOf(answers[0]!);
  const whole = [...prompts[0]!, ...said.slice(0, -1)];
  if (answers.length === 1 && victims.some((victim) => sharedStart(victim, whole) > prompts[0]!.length))
    return { observed, prompts: [whole], length: 1 };
  const lengths = answers.map(({ generated, steps }) => generated ?? (steps.length || (asked.tokenLimit ?? 1)));
  return { observed, prompts, length: Math.max(1, ...lengths) };
}

function isAnswered({ answers, refusal }: Observed): boolean {
  return answers.length > 0 && !refusal;
}

function promptsOf(others: OtherRequest[]): number[][] {
  return others.flatMap(({ prompts }) => prompts.filter((prompt) => prompt !== undefined));
}
