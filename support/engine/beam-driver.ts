import { searchBeams, type Searching } from '../check/beam-search.js';
import type { Searched } from '../check/beams.js';
import { refusalVerdict, replyFault } from '../check/delivery.js';
import { Halt, type Item, itemsOf } from '../check/inquiry.js';
import { survivalFault } from '../check/survival.js';
import { SetupError, Unsupported } from '../core/errors.js';
import type { Candidate, Observed } from '../core/history.js';
import { asArray, asObject, parseJson } from '../core/json.js';
import type { BeamSearch, Request } from '../core/plan.js';
import { failed } from '../core/verdict.js';
import { count } from '../core/wording.js';
import { type BeamRequests, LLAMA_REQUESTS, VLLM_REQUESTS } from './beam-requests.js';
import { inquire, type Setting } from './inquire.js';
import type { Stage } from './stage.js';

const REQUESTS: Record<string, BeamRequests> = { 'llama.cpp': LLAMA_REQUESTS, vLLM: VLLM_REQUESTS };

/** Feeds a beam search with a server's probabilities. A reply that is not whole throws `Halt`. */
export class BeamDriver {
  readonly requests: BeamRequests;
  private readonly tried = new Set<number>();
  private readonly texts = new Map<number, string>();

  constructor(
    private readonly setting: Setting,
    private readonly stage: Stage,
    private readonly actionIndex: number,
  ) {
    const { dialect } = setting.rig.target.info;
    if (!REQUESTS[dialect])
      throw new Unsupported(`A beam search needs candidates' token ids, and ${dialect} gives none.`);
    this.requests = REQUESTS[dialect];
  }

  async search(search: BeamSearch): Promise<Searched> {
    const prompt = typeof search.prompt === 'string' ? await this.tokenize(search.prompt) : search.prompt;
    const { contextPerSlot = Infinity } = this.stage.current.server.launch;
    if (prompt.length + search.maxTokens > contextPerSlot) {
      const problem = `The prompt and its beams take ${prompt.length + search.maxTokens} tokens, and a slot holds ${contextPerSlot}.`;
      if (!this.setting.rig.target.info.launched) throw new Unsupported(problem);
      throw new SetupError(`${problem} Raise the KV cache size, or lower max tokens.`);
    }
    const endTokens = search.endTokens ?? (await this.listedEndTokens(prompt));
    for (;;) {
      const rules = { ...search, prompt, endTokens: [...endTokens] };
      const searched: Searched = { rules, beams: [], steps: new Map(), exchanges: [] };
      const running = searchBeams(rules);
      let step = running.next();
      while (!step.done) {
        if (!search.endTokens) endTokens.push(...(await this.unlistedEndTokens(prompt, step.value)));
        // One more end token changes K and every step so far, so the search starts again.
        if (endTokens.length > rules.endTokens.length) break;
        step = running.next(await this.candidates(searched, step.value));
      }
      if (step.done) return { ...searched, beams: step.value.slice(0, search.returned) };
    }
  }

  /** Runs a checker that needs more of a search's candidates. */
  async feed<Result>(searched: Searched, checker: Searching<Result>): Promise<Result> {
    let step = checker.next();
    while (!step.done) step = checker.next(await this.candidates(searched, step.value));
    return step.value;
  }

  async ask(request: Request): Promise<Observed> {
    const observed = await this.send(request);
    const fault = (await inquire(refusalVerdict(observed), this.setting, async () => [])) ?? replyFault(observed);
    if (fault) throw new Halt(fault);
    return observed;
  }

  private async send(request: Request): Promise<Observed> {
    const sent = await this.stage.send({ do: 'send', how: 'serial', requests: [request] }, this.actionIndex);
    const fault = survivalFault(sent);
    if (fault) throw new Halt(fault);
    return sent[0]!;
  }

  private async tokenize(text: string): Promise<number[]> {
    const { reply } = await this.ask(this.requests.tokenize(text));
    const tokens = asArray(asObject(parseJson(reply.body)).tokens).map(Number);
    if (tokens.length === 0) throw new Unsupported('The server gave no tokens for the prompt. Give "prompt tokens".');
    return tokens;
  }

  private async listedEndTokens(prompt: number[]): Promise<number[]> {
    const reply = this.requests.endTokens && (await this.ask(this.requests.endTokens(prompt)));
    return [...new Set(reply?.answers[0]?.echo?.bannedTokens)];
  }

  /** Older builds list only one end token, and vLLM none. So each token without text is tried before a beam grows on it. */
  private async unlistedEndTokens(prompt: number[], beams: number[][]): Promise<number[]> {
    const found: number[] = [];
    for (const token of beams.flatMap((tokens) => tokens.slice(-1))) {
      if (this.tried.has(token) || this.texts.get(token) !== '') continue;
      this.tried.add(token);
      const [answer] = (await this.send(this.requests.force(prompt, token))).answers;
      if (answer?.finish === 'end' || answer?.finish === 'stop') found.push(token);
    }
    return found;
  }

  private async candidates({ rules, steps, exchanges }: Searched, beams: number[][]): Promise<Candidate[][]> {
    const missing = beams.filter((tokens) => !steps.has(String(tokens)));
    // The prompts of one request are queued in one go, so they spread over the slots in a fixed order, with no gate.
    const together = this.setting.rig.target.info.launched && (this.stage.current.server.launch.slots ?? 1) > 1;
    for (const group of together && missing.length > 0 ? [missing] : missing.map((tokens) => [tokens])) {
      const prompts = group.map((tokens) => [...rules.prompt, ...tokens]);
      const observed = await this.ask(this.requests.candidates(prompts, rules));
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
