// repro.sh: it sends the runs that show a finding, and makes the one comparison that its witness names.
import { queueOrder } from '../backends/llama/gate/arrival.js';
import { provisionFor, USUAL_SLOTS } from '../backends/llama/provision.js';
import { SPARE_HTTP_THREADS } from '../backends/llama/scaffolding.js';
import { slotsAsked } from '../backends/llama/spelling.js';
import { isConcurrent, wavesOfLaunch } from '../core/actions.js';
import type { Bundle } from '../core/bundle.js';
import type { Exchange } from '../core/history.js';
import type { ActionOf, Request, ServerSpec } from '../core/plan.js';
import { joinWords } from '../core/shell.js';
import { isFatal } from '../core/verdict.js';
import type { Witness } from '../core/witness.js';
import { shorten } from '../core/wording.js';
import { visible } from '../report/text.js';
import { jsonLine } from './json-text.js';
import { readingsOf, runsOf, type ShownRun } from './runs.js';
import { COMMON, OPTIONAL } from './script-functions.js';
import { asInReply, ERROR_LINE, pipelineFor } from './script-readings.js';
import { driftAdviceOn } from './titles.js';

export interface ScriptTerms {
  /** The server to run where the user names none. */
  recordedServer: string;
  timeoutSeconds: number;
  /** How many trials must pass before the finding counts as gone. */
  tries: number;
  startCommand: (server: ServerSpec, flags: string[]) => string;
}

const MAY_BE_EMPTY = ['thought', 'content', 'call names', 'call arguments'];

/** A POSIX shell script that shows a finding with no need of Lockstep. */
export function renderScript(bundle: Bundle, terms: ScriptTerms): string {
  const finding = bundle.result.finding!;
  const runs = runsOf(bundle);
  const lines = [...runs.flatMap((run) => sendingLines(run, terms)), ...judgingLines(runs, bundle)];
  const [drift, noun] = [driftAdviceOn(finding), finding.kind === 'drift' ? 'difference' : 'bug'];
  // One of these may call a later one.
  const optional = Object.entries(OPTIONAL).reduce<string[]>(
    (texts, [name, text]) =>
      [...lines, ...texts].some((line) => new RegExp(`(^|[\\s(])${name}(\\s|$)`).test(line)) ? [...texts, text] : texts,
    [],
  );
  // Only a line's own start is indented: a quoted text may go on over several.
  return withoutNul(`#!/bin/sh
# ${finding.kind}: ${visible(shorten(finding.summary, 300))}${drift ? `\n# ${drift}` : ''}
# Usage: sh repro.sh [LLAMA-SERVER [FLAGS...]], with curl installed and the model files beside it.
# Exits 1 while the ${noun} is there, 0 once it is gone, and 125 if it cannot tell, as "git bisect run" expects.
trial() {
${lines.map((line) => `  ${line}`).join('\n')}
}

# The rest runs servers and reads replies.
server=\${1:-\${LLAMA_SERVER_BIN_PATH:-$(command -v ${joinWords([terms.recordedServer])} || echo llama-server)}} limit=\${REPRO_SECONDS:-${Math.ceil(terms.timeoutSeconds)}}; [ $# = 0 ] || shift
label=${drift ? 'FOUND' : 'BUG'}
${[COMMON, ...optional].join('\n')}
trials=0; while trial "$@"; survived; [ $((trials += 1)) -lt "\${REPRO_TRIALS:-${terms.tries}}" ]; do :; done; echo 'The ${noun} did not show.'
`);
}

function sendingLines({ name, actions, flags }: ShownRun, { startCommand }: ScriptTerms): string[] {
  let server: ServerSpec;
  let sent = 0;
  return actions.flatMap((action, index): string[] => {
    if (action.do === 'launch') {
      server = action.server;
      const { width, gated } = provisionFor({ server, flags }, wavesOfLaunch(actions, index));
      const threads = width > 1 ? ` --threads-http ${width + SPARE_HTTP_THREADS}` : '';
      return [`${startCommand(server, flags)}${threads}${gated ? ' -v' : ''} "$@"`];
    }
    if (action.do === 'cut') return [joinWords(['cut_end', action.file, String(action.bytes)])];
    if (action.do === 'sleep') return ['until_asleep'];
    if (action.do === 'check')
      return action.check.type === 'server' && action.check.is === 'idle' ? ['until_idle 0.02'] : [];
    if (action.do !== 'send') return [];
    const names = action.requests.map(() => `${name}-${++sent}`);
    return waveLines(action, names, slotsAsked(server, [...server.flags, ...flags]) ?? USUAL_SLOTS);
  });
}

function waveLines(wave: ActionOf<'send'>, names: string[], slots: number): string[] {
  const { how, requests } = wave;
  // Asked more often, the server would not see that a silent client has left.
  const idle = (some: Request[]): string[] => {
    if (some.some(({ leavesAfter }) => leavesAfter)) return ['until_idle 1.5'];
    return some.some(({ cancelAfter }) => cancelAfter) ? ['until_idle 0.02'] : [];
  };
  const inBackground = (command: string): string => `${command} & wave="$wave $!"`;
  if (!isConcurrent(wave))
    return withLoops(
      requests.flatMap((request, place) => [
        commandFor(request.role === 'neighbour' ? 'neighbour' : names[place]!, request),
        ...idle([request]),
      ]),
    );
  if (how === 'race')
    return [
      "wave=''",
      ...requests.map((request, place) => inBackground(commandFor(names[place]!, request))),
      'end_wave',
      ...idle(requests),
    ];
  const queued = queueOrder(requests, slots).map(({ request, place }, index) => {
    const command = commandFor(names[place] ?? `pacer-${index}`, request);
    // A request for the server's state jumps the queue, so the log does not confirm it in turn.
    return request.method ? `${inBackground(command)}; sleep 0.02` : `queue ${command}`;
  });
  return ['close_gate', ...queued, 'open_gate', ...idle(requests)];
}

/** A line that comes several times in a row is written once. */
function withLoops(lines: string[]): string[] {
  const starts = [...lines.keys()].filter((place) => lines[place] !== lines[place - 1]);
  return starts.map((start, index) => {
    const times = (starts[index + 1] ?? lines.length) - start;
    return times === 1 ? lines[start]! : `sent=0; while [ $((sent += 1)) -le ${times} ]; do ${lines[start]}; done`;
  });
}

/** A crash or a hang needs no comparison, since every request and every start looks out for one. */
function judgingLines(runs: ShownRun[], { plan, history: { exchanges }, result }: Bundle): string[] {
  const finding = result.finding!;
  const { witness, action = Infinity } = finding;
  const nameOf = (exchange: Exchange): string | undefined => {
    const run = runs.find((each) => each.exchanges.includes(exchange));
    return run && `${run.name}-${run.exchanges.indexOf(exchange) + 1}`;
  };
  const needed = new Set(witness && readingsOf(witness).flatMap(({ exchange = -1 }) => exchanges[exchange] ?? []));
  const searches = plan.actions.slice(0, action + 1).some((each) => each.do === 'beams');
  if (searches || !(witness || isFatal(finding)) || ![...needed].every(nameOf))
    return [`unsure 'this script cannot show this finding. Use minimal.feature.'`];
  if (!witness) return [];
  const shown = (side: Witness['expected']): string => {
    if (typeof side !== 'object') return joinWords([asInReply(String(side))]);
    const exchange = exchanges[side.exchange ?? -1];
    return `$(${pipelineFor(side, exchange ? nameOf(exchange)! : 'props', exchange)})`;
  };
  const advice = driftAdviceOn(finding);
  const { expected, got, differ, bound, within } = witness;
  const inBounds = bound ? `[ "$got" ${bound === 'at least' ? '-ge' : '-le'} "$expected" ] || ` : '';
  const files = [...needed].map((exchange) => `"$work/${nameOf(exchange)}"`);
  // A refusal, or a reply without the value, shows neither the bug nor its absence.
  const refused =
    got.part !== 'error' && files.length > 0 ? [`! grep -E '${ERROR_LINE}' ${files.join(' ')} | plain | grep .`] : [];
  const guards = [
    ...refused,
    ...(typeof expected === 'object' && !differ && !MAY_BE_EMPTY.includes(got.part) ? ['[ -n "$expected" ]'] : []),
  ];
  return [
    ...(got.exchange === undefined ? ['send props /props'] : []),
    `expected=${shown(expected)}`,
    `got=${shown(got)}`,
    ...(guards.length > 0 ? [`${guards.join(' && ')} || unsure 'there is nothing to compare.'`] : []),
    `${inBounds}expect ${differ ? 'different' : 'same'}${within === undefined ? '' : ` ${Number(within.toPrecision(3))}`} || found ${joinWords([visible(shorten(finding.summary, 120)), ...(advice ? [advice] : [])])}`,
  ];
}

function commandFor(
  name: string,
  { route, method, body, rawBody, renderChat, cancelAfter, leavesAfter, headers = {} }: Request,
): string {
  const leaving = leavesAfter
    ? ['give_up_after', String(leavesAfter)]
    : cancelAfter && ['leave_after', String(cancelAfter)];
  const lead = joinWords([
    ...Object.entries(headers).flatMap(([header, value]) => ['with_header', `${header}: ${value}`]),
    ...(leaving && !method ? leaving : ['send', name]),
    route,
  ]);
  if (method) return lead;
  if (!renderChat) return `${lead} ${joinWords([rawBody ?? jsonLine(body)])}`;
  const { messages = [], prompt: _prompt, ...rest } = body;
  const closing = Object.keys(rest).length > 0 ? `, ${jsonLine(rest).slice(1)}` : '}';
  return `${lead} "{$(rendered ${joinWords([jsonLine({ messages })])})"${joinWords([closing])}`;
}

/** No shell can hold that character. */
function withoutNul(text: string): string {
  return text.replaceAll('\0', '');
}
