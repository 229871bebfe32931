import { DRAW_FIELDS } from '../../check/draw-intervals.js';
import { isServerCheck } from '../../check/judge.js';
import { UNCALIBRATED } from '../../check/tolerance.js';
import type { Finding } from '../../core/finding.js';
import { hashOf } from '../../core/hash.js';
import type { Action, ActionOf, Check, Request, ServerSpec, Strictness, Variation } from '../../core/plan.js';
import {
  choicesOf,
  inputsOf,
  kindOf,
  splitInputs,
  tokenLimitOf,
  withFields,
  withSettings,
} from '../../core/request.js';
import { joinWords } from '../../core/shell.js';
import { jsonLine } from './json-text.js';

/** What the script needs from the layers that run servers. */
export interface Staging {
  /** The shell command that starts this server, less the flags for a wave. */
  startCommand: (server: ServerSpec) => string;
  /** A wave in the order in which it is queued, with its pacers, whose place is negative. */
  queueOrder: (requests: Request[], server: ServerSpec) => { request: Request; place: number }[];
}

interface Named {
  name: string;
  request: Request;
  server: ServerSpec;
}

const SPARE_HTTP_THREADS = 4;

/**
 * Turns a plan's actions into the lines of a shell function. References need servers of their own, so all judging
 * waits until the plan's server is done with. It tests for the one finding, and not for all that the check could see.
 */
export class ScriptSteps {
  /** The tests of `expect` that the lines call. */
  readonly tests = new Set<string>();
  private readonly sending: string[] = [];
  private readonly referring: string[] = [];
  private readonly judging: string[] = [];
  private readonly references = new Map<string, string>();
  private server: ServerSpec | undefined;
  private sent: Named[] = [];
  private sentCount = 0;
  private compared = false;

  constructor(
    private readonly actions: Action[],
    private readonly finding: Finding,
    private readonly tolerance: number | undefined,
    private readonly staging: Staging,
  ) {}

  lines(): string[] {
    for (const action of this.actions) {
      if (action.do === 'launch') this.launch(action.server);
      else if (action.do === 'send') this.send(action);
      else if (action.do === 'cut') this.sending.push(joinWords(['cut_end', action.file, String(action.bytes)]));
      else if (action.do === 'check') this.check(action.check);
      else if (action.do !== 'require') this.judging.push(`give_up 'this script cannot do all that the plan does.'`);
    }
    // A request that only prepares the server can fail the plan before any check.
    if (!this.compared) this.judgeReplies();
    return [...this.sending, ...this.referring, ...this.judging];
  }

  private launch(server: ServerSpec): void {
    this.server = server;
    const waves = this.actions.filter((action) => action.do === 'send').filter(({ how }) => how !== 'serial');
    const width = Math.max(0, ...waves.map(({ requests }) => requests.length + (server.slots ?? 1)));
    const flags = width > 0 ? ` --threads-http ${width + SPARE_HTTP_THREADS} -v` : '';
    this.sending.push(`${this.staging.startCommand(server)}${flags} "$@"`);
  }

  private send({ how, requests: planned }: ActionOf<'send'>): void {
    const server = this.server!;
    const draws = this.actions.some((action) => action.do === 'check' && action.check.type === 'draws');
    const requests = planned.map((request) => (draws && !request.role ? withFields(request, DRAW_FIELDS) : request));
    const named = requests.map((request) => ({ name: `request-${++this.sentCount}`, request, server }));
    this.sent = [...(this.compared ? [] : this.sent), ...named];
    this.compared = false;
    if (how === 'serial') {
      for (const { name, request } of named) {
        this.sending.push(commandFor(name, request), ...(request.cancelAfter ? ['until_idle'] : []));
      }
    } else if (how === 'race') {
      const lines = named.map(({ name, request }) => `${commandFor(name, request)} & wave="$wave $!"`);
      this.sending.push("wave=''", ...lines, 'wait $wave');
    } else {
      const lines = this.staging.queueOrder(requests, server).map(({ request, place }, index) => {
        const command = commandFor(named[place]?.name ?? `pacer-${index}`, request);
        // A request for the server's state jumps the queue, so the log does not confirm it in turn.
        return request.method ? `${command} & wave="$wave $!"; pause` : `queue ${command}`;
      });
      this.sending.push('close_gate', ...lines, 'open_gate');
    }
    if (how !== 'serial' && requests.some(({ cancelAfter }) => cancelAfter)) this.sending.push('until_idle');
    this.sending.push('survived');
  }

  private check(check: Check): void {
    if (isServerCheck(check)) {
      if (check.type === 'server') this.sending.push(...(check.is === 'idle' ? ['until_idle'] : []));
      else {
        const pattern = `"total_slots": *${check.slots}[,}]`;
        this.sending.push(`http "$url/props" | grep -q '${pattern}' || found 'the slot count is not ${check.slots}.'`);
      }
      return;
    }
    if (!this.compared && check.type !== 'refused') this.judgeReplies();
    this.compared = true;
    const subjects = this.sent.filter(({ request }) => request.role === undefined);
    const names = subjects.map(({ name }) => name);
    const each = (test: string, value: string | number): void =>
      names.forEach((name) => this.expect(test, value, [name]));
    switch (check.type) {
      case 'equal':
        return names.slice(1).forEach((name) => this.agree(check.by, [names[0]!, name]));
      case 'alone':
        return subjects.forEach((subject) =>
          this.agree(check.by, [...this.alone(subject, check.vary, check.split), subject.name]),
        );
      case 'different':
        return this.expect('unlike', check.some ? 'some' : 'all', names);
      case 'draws':
        if (check.expect === 'different') return this.expect('draws', 'different', names);
        return subjects.forEach((subject) =>
          this.expect('draws', 'same', [
            ...(check.expect === 'same' ? [names[0]!] : this.alone(subject)),
            subject.name,
          ]),
        );
      case 'matters': {
        const last = subjects.at(-1);
        if (!check.blame || !last) return;
        return this.expect(
          'changed',
          this.bound(),
          check.between.flatMap((vary) => this.alone(last, vary)),
        );
      }
      case 'complete':
        return check.part === 'token ids' ? each('ids', '') : each('probabilities', 1);
      case 'length':
        return each('tokens', check.tokens);
      case 'text':
        return each(check.holds, asTheReaderSpells(check.text));
      case 'refused':
        return each('refused', '');
      case 'whole':
      case 'evidence':
        return;
      default:
        this.judging.push(`give_up 'this script cannot make the last check of the plan.'`);
    }
  }

  /** Faults that show in one reply by itself. */
  private judgeReplies(): void {
    const { kind, cause } = this.finding;
    for (const named of kind === 'delivery' ? this.sent : []) {
      const { name, request } = named;
      if (request.role === 'neighbour') continue;
      const answers = kindOf(request) === 'other' ? 0 : inputsOf(request).inputs.length * choicesOf(request);
      this.expect('answered', Math.min(answers, Number(request.body.top_n ?? answers)), [name]);
      if (answers === 0) continue;
      const hasIds =
        kindOf(request) === 'native' && (request.body.return_tokens === true || request.body.stream === true);
      if (cause === 'token-count' && hasIds) this.expect('ids', '', [name]);
      if (cause === 'placeholder') this.expect('probabilities', 0, [name]);
      if (cause === 'short') this.expect('reaches', tokenLimitOf(request) ?? 0, [name]);
      if (cause === 'text-mismatch') this.expect('spelt', '', [name]);
      if (cause === 'empty') this.expect('filled', '', [name]);
      if (cause === 'misrouted') this.agree('close', [...this.alone(named, {}, true), name]);
    }
  }

  private agree(by: Strictness, names: string[]): void {
    const { kind, cause, difference } = this.finding;
    // Drift can part two texts, so where the probabilities tell the story the texts are left out of it.
    const measured = (difference?.largest ?? 0) > (difference?.tolerance ?? Infinity);
    if (!measured) this.expect('same_text', '', names);
    if (kind === 'drift' && by === 'text' && difference?.position !== undefined) return;
    this.expect('within', kind === 'drift' ? 0 : this.bound(), names);
    if (['token-count', 'finish', 'missing-probabilities'].includes(cause)) this.expect('same_counts', '', names);
  }

  private bound(): number {
    const vectors = this.sent.some(({ request }) => ['embedding', 'rerank'].includes(kindOf(request)));
    return this.tolerance ?? this.finding.difference?.tolerance ?? UNCALIBRATED[vectors ? 'vector' : 'logprob'];
  }

  /** The names of the replies that fresh servers give to this request, or to each of its inputs. */
  private alone({ request, server }: Named, vary: Variation = {}, split = false): string[] {
    return (split ? splitInputs(request) : [request]).map((part) => {
      const start = `${this.staging.startCommand(withSettings(server, vary.server))} "$@"`;
      const asked = withFields(part, vary.fields);
      const key = hashOf([start, commandFor('', asked)]);
      if (!this.references.has(key)) {
        this.references.set(key, `alone-${this.references.size + 1}`);
        this.referring.push('', start, commandFor(this.references.get(key)!, asked), 'survived');
      }
      return this.references.get(key)!;
    });
  }

  private expect(test: string, value: string | number, names: string[]): void {
    const line = joinWords(['expect', test, withoutNul(String(value)), ...names]);
    this.tests.add(test);
    if (!this.judging.includes(line)) this.judging.push(...(this.judging.length === 0 ? [''] : []), line);
  }
}

function commandFor(name: string, { route, method, body, rawBody, renderChat, cancelAfter }: Request): string {
  const lead = joinWords([...(cancelAfter && !method ? ['leave_after', String(cancelAfter)] : ['send', name]), route]);
  if (method) return lead;
  if (!renderChat) return `${lead} ${joinWords([withoutNul(rawBody ?? jsonLine(body))])}`;
  const { messages = [], prompt: _prompt, ...rest } = body;
  const closing = Object.keys(rest).length > 0 ? `, ${jsonLine(rest).slice(1)}` : '}';
  return `${lead} "{$(rendered ${joinWords([jsonLine({ messages })])})"${joinWords([closing])}`;
}

/** The reader leaves JSON's escapes as they are, except the two that would get in its way. */
function asTheReaderSpells(text: string): string {
  return JSON.stringify(text).slice(1, -1).replaceAll('\\\\', '\\u005c').replaceAll('\\"', '\\u0022');
}

/** No shell can hold that character. */
export function withoutNul(text: string): string {
  return text.replaceAll('\0', '');
}
