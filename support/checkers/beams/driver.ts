import { SetupError, Unsupported } from '../../core/errors.js';
import type { Candidate, Launch, Observed } from '../../core/history.js';
import { asArray, asObject, parseJson } from '../../core/json.js';
import type { BeamSearch, Request } from '../../core/plan.js';
import { failed } from '../../core/verdict.js';
import { count } from '../../core/wording.js';
import { type Checker, Halt, type Item, itemsOf, type Terms } from '../checker.js';
import { refusalVerdict, replyFault } from '../delivery.js';
import { survivalFault } from '../survival.js';
import type { Searched } from './compare.js';
import { type BeamRequests, searchBeams, type Searching } from './search.js';

/** Feeds a beam search with a server's probabilities. A reply that is not whole throws `Halt`. */
export class BeamDriver {
  private readonly tried = new Set<number>();
  private readonly texts = new Map<number, string>();

  constructor(
    readonly requests: BeamRequests,
    private readonly launch: Launch,
    readonly terms: Terms,
  ) {}

  *search(search: BeamSearch): Checker<Searched> {
    const prompt = typeof search.prompt === 'string' ? yield* this.tokenize(search.prompt) : search.prompt;
    const { contextPerSlot = Infinity } = this.launch;
    if (prompt.length + search.maxTokens > contextPerSlot) {
      const problem = `The prompt and its beams take ${prompt.length + search.maxTokens} tokens, and a slot holds ${contextPerSlot}.`;
      if (!this.terms.backend.can.configure) throw new Unsupported(problem);
      throw new SetupError(`${problem} Raise the KV cache size, or lower max tokens.`);
    }
    const endTokens = search.endTokens ?? (yield* this.listedEndTokens(prompt));
    for (;;) {
      const rules = { ...search, prompt, endTokens: [...endTokens] };
      const searched: Searched = { rules, beams: [], steps: new Map(), exchanges: [] };
      const running = searchBeams(rules);
      let step = running.next();
      while (!step.done) {
        if (!search.endTokens) endTokens.push(...(yield* this.unlistedEndTokens(prompt, step.value)));
        // One more end token changes K and every step so far, so the search starts again.
        if (endTokens.length > rules.endTokens.length) break;
        step = running.next(yield* this.candidates(searched, step.value));
      }
      if (step.done) return { ...searched, beams: step.value.slice(0, search.returned) };
    }
  }

  /** Runs a checker that needs more of a search's candidates. */
  *feed<Result>(searched: Searched, checker: Searching<Result>): Checker<Result> {
    let step = checker.next();
    while (!step.done) step = checker.next(yield* this.candidates(searched, step.value));
    return step.value;
  }

  *ask(request: Request): Checker<Observed> {
    const observed = yield* this.send(request);
    const fault = (yield* refusalVerdict(observed)) ?? replyFault(observed);
    if (fault) throw new Halt(fault);
    return observed;
  }

  private *send(request: Request): Checker<Observed> {
    const sent = yield { need: 'send', request };
    const fault = survivalFault(sent);
    if (fault) throw new Halt(fault);
    return sent[0]!;
  }

  private *tokenize(text: string): Checker<number[]> {
    const { reply } = yield* this.ask(this.requests.tokenize(text));
    const tokens = asArray(asObject(parseJson(reply.body)).tokens).map(Number);
    if (tokens.length === 0) throw new Unsupported('The server gave no tokens for the prompt. Give "prompt tokens".');
    return tokens;
  }

  private *listedEndTokens(prompt: number[]): Checker<number[]> {
    const reply = this.requests.endTokens && (yield* this.ask(this.requests.endTokens(prompt)));
    return [...new Set(reply?.answers[0]?.echo?.bannedTokens)];
  }

  /** Older builds list only one end token, and vLLM none. So each token without text is tried before a beam grows on it. */
  private *unlistedEndTokens(prompt: number[], beams: number[][]): Checker<number[]> {
    const found: number[] = [];
    for (const token of beams.flatMap((tokens) => tokens.slice(-1))) {
      if (this.tried.has(token) || this.texts.get(token) !== '') continue;
      this.tried.add(token);
      const [answer] = (yield* this.send(this.requests.force(prompt, token))).answers;
      if (answer?.finish === 'end' || answer?.finish === 'stop') found.push(token);
    }
    return found;
  }

  private *candidates({ rules, steps, exchanges }: Searched, beams: number[][]): Checker<Candidate[][]> {
    const missing = beams.filter((tokens) => !steps.has(String(tokens)));
    // The prompts of one request are queued in one go, so they spread over the slots in a fixed order, with no gate.
    const together = this.terms.backend.can.isolate && (this.launch.slots ?? 1) > 1;
    for (const group of together && missing.length > 0 ? [missing] : missing.map((tokens) => [tokens])) {
      const prompts = group.map((tokens) => [...rules.prompt, ...tokens]);
      const observed = yield* this.ask(this.requests.candidates(prompts, rules));
      exchanges.push(observed);
      for (const [place, item] of itemsOf([observed]).entries()) {
        this.confirmOwner(item, group, place);
        for (const { id, text } of listOf(item)) this.texts.set(id!, text);
        steps.set(String(group[place]), item);
      }
    }
    return beams.map((tokens) => listOf(steps.get(String(tokens))!));
  }

  /** Answers under each other's index would send the search astray, and look like a leak. */
  private confirmOwner({ answer, label }: Item, group: number[][], place: number): void {
    const endings = group.map((tokens) => tokens.map((token) => this.texts.get(token)).join(''));
    const fits = endings.map((ending) => ending !== '' && answer.echo?.prompt?.endsWith(ending) === true);
    if (fits[place] || !fits.includes(true) || /[^ -~]/.test(endings[place]!) || endings[place] === '') return;
    throw new Halt(
      failed('delivery', 'misrouted', `The reply to ${label} holds the answer to index ${fits.indexOf(true)}.`),
    );
  }
}

function listOf({ answer, label }: Item): Candidate[] {
  const top = answer.steps[0]?.top ?? [];
  if (answer.afterSampling || top.some(({ id }) => id === undefined)) {
    throw new Unsupported("A beam search needs the model's own probabilities with token ids, which this server lacks.");
  }
  if (top.length > 1) return top;
  throw new Halt(
    failed('delivery', 'missing-probabilities', `The reply to ${label} lists ${count(top.length, 'candidate')}.`),
  );
}
