// A conversation's next request, in the form of its route.
import type { Observed } from '../../core/history.js';
import type { JsonObject } from '../../core/json.js';
import type { Request } from '../../core/plan.js';
import { withFields } from '../../core/variation.js';
import { turnsFor, turnsOf } from './chat-forms.js';
import { kindOf } from './request.js';

/** What the user says next, or what each of the last answer's calls returned. */
export type NextTurn = { says: string } | { results: string[] };

/** As a plan holds it: the settings of the request before it, and only what is new of its messages. */
export function plannedTurn(before: Request, turn: number, next: NextTurn): Request {
  const messages: JsonObject[] =
    'says' in next
      ? [{ role: 'user', content: next.says }]
      : next.results.map((content, place) => ({ role: 'tool', tool_call_id: callId(turn - 1, place), content }));
  const { route, body, headers } = withFields(before, { [turnsOf(before).field]: turnsFor(kindOf(before), messages) });
  const results = 'results' in next ? next.results.length : undefined;
  return { route, body, headers, conversation: { name: before.conversation?.name, turn, results } };
}

/** As it is sent. */
export function continued({ conversation, ...planned }: Request, before: Observed): Request {
  const { thought, content, calls } = before.answers[0]!.parts!;
  const answer: JsonObject = {
    role: 'assistant',
    content,
    ...(thought !== '' && { reasoning_content: thought }),
    ...(calls.length > 0 && {
      tool_calls: calls.map((call, place) => ({
        id: callId(conversation!.turn - 1, place),
        type: 'function',
        function: { name: call.name, arguments: call.arguments },
      })),
    }),
  };
  const { field, turns } = turnsOf(planned);
  const all = [...turnsOf(before.request).turns, ...turnsFor(kindOf(planned), [answer]), ...turns];
  return withFields(planned, { [field]: all });
}

/** The server's own ids are random, and a template may print them. Some templates demand nine letters and digits. */
function callId(turn: number, place: number): string {
  return `t${String(turn).padStart(4, '0')}c${String(place).padStart(3, '0')}`;
}
