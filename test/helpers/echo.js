// An OpenAI-style server that repeats the last message. It stands in for the faults of a service that cannot run here.
import { startStandIn } from './running-servers.js';

/**
 * `edit` gets the reply's choice, the call and its number, and may return a whole `{ status, body }`. With `overlaps`, the
 * times that it reports show that its requests ran at once.
 */
export async function startEcho(context, { edit = () => {}, models = ['m'], overlaps = true } = {}) {
  let answered = 0;
  const echo = await startStandIn((call) => {
    const { path, body } = call;
    if (!body) return path.endsWith('/v1/models') ? { body: { data: models.map((id) => ({ id })) } } : { status: 404 };
    const content = `Re: ${body.messages?.at(-1).content ?? body.prompt}`;
    const choice = {
      index: 0,
      ...(body.messages ? { message: { content } } : { text: content }),
      finish_reason: 'stop',
    };
    const timings = overlaps ? { prompt_n: 4, predicted_ms: 1e9 } : undefined;
    return edit(choice, call, ++answered) ?? { body: { choices: [choice], usage: { completion_tokens: 4 }, timings } };
  });
  context.after(echo.stop);
  return echo;
}

/** Makes a choice call a tool with this text as its arguments. */
export function calling(choice, text) {
  choice.message = { tool_calls: [{ id: 'a', function: { name: 'pay', arguments: text } }] };
  choice.finish_reason = 'tool_calls';
}
