// How repro.sh takes one value from a reply: a short pipeline for each part that a finding's witness can name.
import { answersDueTo, kindOf, type RouteKind } from '../backends/llama/request.js';
import type { Exchange } from '../core/history.js';
import { asObject } from '../core/json.js';
import type { Request } from '../core/plan.js';
import { joinWords } from '../core/shell.js';
import type { Reading } from '../core/witness.js';

const TEXT_KEYS: Partial<Record<RouteKind, string>> = {
  native: 'content',
  chat: 'reasoning_content|content',
  messages: 'thinking|text',
};

export const ERROR_LINE = String.raw`^error:|^(data: )?\{"error"`;

const ENDING = '"stop":true|"finish_reason":"';

const values = (keys: string): string => `values ${joinWords([keys])}`;

/** Strings keep their JSON escapes, and are joined. */
const JOINED = String.raw`sed -n 's/^"\(.*\)"$/\1/p' | tr -d '\n'`;
const NUMBERS = String.raw`tr '[],' '   ' | xargs`;

/** The pipeline that prints a reading of the reply in the file `name`. */
export function pipelineFor(
  { part, answer, field, first, occurrencesOf }: Reading,
  name: string,
  exchange?: Exchange,
): string {
  const request = { route: exchange?.path ?? '', body: asObject(exchange?.body) };
  const stages = [
    `cat "$work/${name}"`,
    // A verbose server, as the gate needs, repeats a whole reply inside those of OpenAI's routes.
    ['openai', 'chat'].includes(kindOf(request)) && `sed 's/"__verbose".*"timings"//'`,
    answer !== undefined && `answer ${answer}`,
    ...(part === 'text' && kindOf(request) === 'other' ? documentStages(field, exchange) : stagesFor(part, request)),
    first !== undefined && `cut -d ' ' -f 1-${first}`,
    occurrencesOf !== undefined && `grep -cF -e ${joinWords([asInReply(occurrencesOf)])}`,
  ];
  return stages.filter((stage) => stage !== false).join(' | ');
}

export function asInReply(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

function stagesFor(part: Reading['part'], request: Request): string[] {
  const kind = kindOf(request);
  const streamed = request.body.stream === true;
  const counting = (pattern: string): string[] => [`grep -oE '${pattern}'`, 'grep -c .'];
  const lastCount = (key: string): string[] => [values(key), `awk '{ last = $1 } END { print last + 0 }'`];
  switch (part) {
    case 'error':
      return [`grep -E '${ERROR_LINE}'`];
    case 'text':
      return [values(TEXT_KEYS[kind] ?? (kind === 'responses' && streamed ? 'delta' : 'text')), JOINED];
    case 'spelling':
      // Only the token that was chosen has a list of candidates after it.
      return [String.raw`grep -oE '"token":"([^"\\]|\\.)*"[^{}]*"top_'`, values('token'), JOINED];
    case 'prompt':
      return [values('prompt'), JOINED];
    case 'logprobs':
      return [values('logprob|prob'), NUMBERS];
    case 'vector':
      return [values('embedding|relevance_score|score'), NUMBERS];
    case 'reported tokens':
      return [values(countKeyOf(kind, streamed)), 'tail -n 1'];
    case 'token ids':
      return ['grep -v prompt_progress', values('tokens'), ...counting('[0-9]+')];
    case 'probability lists':
      return counting(String.raw`"(top_logprobs|top_probs|probs)":\[\{`);
    case 'placeholders':
      return counting(String.raw`"top_(log)?probs":\[\]`);
    case 'non-numbers':
      return [values('logprob|prob|embedding|relevance_score'), ...counting('null')];
    case 'indexes':
      return [values('index'), streamed ? 'sort -nu' : 'sort -n', NUMBERS];
    case 'whole streams':
      if (answersDueTo(request) > 1) return [`grep -E '${ENDING}'`, values('index'), 'sort -u', 'grep -c .'];
      if (kind !== 'messages' && kind !== 'responses') return counting(ENDING);
      return [
        `awk '/"type":"(message_start|response.created)"/, 0'`,
        ...counting('"type":"(message_stop|response.completed|response.incomplete)"'),
      ];
    case 'endings at the limit':
      if (kind === 'responses') return [`grep -c '"status":"incomplete".*"usage"'`];
      return counting('"(stop_type|finish_reason|stop_reason)":"(limit|length|max_tokens)"');
    case 'endings with calls':
      if (kind === 'responses') return [`grep -c '"type":"function_call".*"usage"'`];
      return counting('"(finish_reason|stop_reason)":"(tool_calls|tool_use)"');
    case 'prompt tokens':
      return [
        values('prompt_tokens|tokens_evaluated|(cache_read_)?input_tokens'),
        `awk '{ sum += $1 } END { print sum }'`,
      ];
    case 'tokens that it computes':
      return lastCount('prompt_n');
    case 'tokens that it reuses':
      // Older builds give only the prompt's length, and after it how much of that they computed.
      return [
        values('tokens_evaluated|prompt_tokens|prompt_n'),
        `awk '{ all = own; own = $1 } END { print all - own }'`,
      ];
    case 'tokens that it drafts':
      return lastCount('draft_n');
    case 'tokens that it accepts':
      return lastCount('draft_n_accepted');
    case 'tokens that it leaves':
      return lastCount('tokens_cached');
    case 'thought':
    case 'content':
    case 'call names':
    case 'call arguments':
      return [...partStages(part, kind, streamed), JOINED];
    case 'seed':
      return [values('seed')];
    case 'slots':
      return [values('total_slots')];
  }
}

/** For each part: its key in chat, its key in messages, and in responses its type and key when whole and its event and key in a stream. */
const PART_KEYS = {
  thought: ['reasoning_content', 'thinking', '"reasoning_text"', 'text', 'reasoning_text.delta', 'delta'],
  content: ['content', 'text', '"output_text"', 'text', 'output_text.delta', 'delta'],
  'call names': ['name', 'name', '"function_call"', 'name', 'output_item.added', 'name'],
  'call arguments': ['arguments', 'partial_json', '"function_call"', 'arguments', 'arguments.delta', 'delta'],
} as const;

function partStages(part: keyof typeof PART_KEYS, kind: RouteKind, streamed: boolean): string[] {
  const [chat, messages, type, wholeKey, event, eventKey] = PART_KEYS[part];
  if (kind !== 'responses') return [values(kind === 'messages' ? messages : chat)];
  if (streamed) return [`grep -F '${event}"'`, values(eventKey)];
  return [String.raw`awk '{ gsub(/[{]"(id|type|text|content)":/, "\n&") } 1'`, `grep -F '${type}'`, values(wholeKey)];
}

/** A stream that was read again is taken for a native or a chat one. */
function documentStages(field: string | undefined, exchange: Exchange | undefined): string[] {
  if (field !== undefined) return [values(field.replace(/.*\./, '')), `sed 's/^"//; s/"$//'`, 'head -n 1'];
  return exchange?.reply.body.startsWith('data:') ? [values(TEXT_KEYS.chat!), JOINED] : [String.raw`tr -d '\n'`];
}

function countKeyOf(kind: RouteKind, streamed: boolean): string {
  if (kind === 'native') return 'tokens_predicted';
  return streamed && kind !== 'messages' && kind !== 'responses' ? 'predicted_n' : '(completion|output)_tokens';
}
