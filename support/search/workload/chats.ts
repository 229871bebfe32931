// Chat requests that share their first turns, as the branches of one conversation do.
import { inFormOf } from '../../backends/llama/chat-forms.js';
import { fieldsWithPicture } from '../../backends/llama/pictures.js';
import type { JsonObject } from '../../core/json.js';
import type { Request, ServerSpec } from '../../core/plan.js';
import { withFields } from '../../core/variation.js';
import { generatedPicture, pictureNames } from '../../model/pictures.js';
import type { Dice } from './dice.js';
import type { Prompt } from './prompts.js';

const CHAT = '/v1/chat/completions';
const PARAMETERS = { type: 'object', properties: { city: { type: 'string' }, days: { type: 'integer' } } };
const TOOLS = [{ type: 'function', function: { name: 'weather', description: 'Forecasts', parameters: PARAMETERS } }];

/** Gives a new request at each call. Most go on from an earlier one, or from one of its earlier turns. */
export function chatRequests(dice: Dice, { model, projector }: ServerSpec, texts: Prompt[]): () => Request {
  const calls = model.kind === 'generated' && model.name.startsWith('caller');
  const scripted = model.kind === 'generated' && model.recipe.script !== undefined;
  const earlier: JsonObject[][] = [[]];
  return () => {
    const before = dice.pick(earlier);
    const start = before.slice(0, 2 * dice.between(0, before.length / 2));
    const messages = [...start, { role: 'user', content: dice.pick(texts) }];
    const body = {
      messages,
      seed: dice.between(0, 3),
      temperature: 0,
      max_tokens: scripted ? 200 : dice.pick([1, 4, 12]),
      ...(calls && { tools: TOOLS }),
      ...(dice.chance(0.3) && { stream: true }),
    };
    let request: Request = { route: CHAT, body };
    for (const name of projector ? dice.list(0, 2, () => dice.pick(pictureNames())) : [])
      request = withFields(
        request,
        fieldsWithPicture(request, { mediaType: 'image/png', bytes: generatedPicture(name) }),
      );
    earlier.push([...(request.body.messages as JsonObject[]), { role: 'assistant', content: dice.pick(texts) }]);
    // Only chat gives probabilities, which a model that is not scripted needs to show a close call.
    if (!scripted) return withFields(request, { logprobs: true, top_logprobs: 5 });
    return inFormOf(dice.pick([CHAT, CHAT, '/v1/messages', '/v1/responses']), request);
  };
}
