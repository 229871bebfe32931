// vLLM's routes and reply shapes over a real llama-server, with a beam search of its own that can be made wrong.
import { forward, startStandIn } from './running-servers.js';

const END_TOKEN = 2;

/** `scoring` names the rules of its beam search, and `mistake` is planted in it. Both may be changed between runs. */
export async function startVllm(llamaUrl, settings = {}) {
  const post = async (path, body) => JSON.parse((await forward(llamaUrl, { path, text: JSON.stringify(body) })).body);
  // Remembered, so that the many searches of a test cost few decodes.
  const lists = new Map();
  const next = async (prompt) => {
    if (!lists.has(String(prompt))) {
      const reply = await post('/completion', {
        prompt,
        n_predict: 1,
        n_probs: 20,
        temperature: 0,
        cache_prompt: false,
      });
      lists.set(String(prompt), reply.completion_probabilities[0].top_logprobs);
    }
    return lists.get(String(prompt));
  };
  const standIn = await startStandIn(async ({ path, body }) => {
    if (path === '/v1/models')
      return { body: { data: [{ id: 'tiny', owned_by: settings.owner ?? 'vllm', max_model_len: 2048 }] } };
    if (path === '/tokenize') return { body: await post(path, { content: body.prompt, add_special: true }) };
    if (path !== '/v1/completions') return { status: 404, body: { detail: 'Not Found' } };
    if (body.use_beam_search) {
      const beams = await beamSearch(body, next, settings);
      return {
        body: { choices: beams.map((token_ids, index) => ({ index, text: '…', token_ids, finish_reason: 'stop' })) },
      };
    }
    if (body.return_tokens_as_token_ids) return { body: oneStep(await next(body.prompt), body.logprobs) };
    if (body.logit_bias) return { body: oneStep([{ id: Number(Object.keys(body.logit_bias)[0]), logprob: -1 }], 1) };
    const { max_tokens, logprobs = 0, cache_salt, ...fields } = body;
    const native = {
      ...fields,
      n_predict: max_tokens,
      n_probs: logprobs,
      cache_prompt: !cache_salt,
      return_tokens: true,
    };
    return { body: completionOf(await post('/completion', settings.edit?.(native) ?? native)) };
  });
  return { ...standIn, settings };
}

function oneStep(top, listed) {
  const [{ id, logprob }] = top;
  const logprobs = {
    tokens: [`token_id:${id}`],
    token_logprobs: [logprob],
    top_logprobs: [Object.fromEntries(top.slice(0, listed).map((each) => [`token_id:${each.id}`, each.logprob]))],
  };
  const finish_reason = id === END_TOKEN ? 'stop' : 'length';
  return {
    choices: [{ index: 0, text: 'x', token_ids: [id], logprobs, finish_reason }],
    usage: { completion_tokens: 1 },
  };
}

function completionOf({ content, tokens, stop_type, completion_probabilities: steps = [] }) {
  const logprobs = {
    tokens: steps.map(({ token }) => token),
    token_logprobs: steps.map(({ logprob }) => logprob),
    top_logprobs: steps.map((step) =>
      Object.fromEntries(step.top_logprobs.map(({ token, logprob }) => [token, logprob])),
    ),
  };
  const finish_reason = stop_type === 'limit' ? 'length' : 'stop';
  return {
    choices: [{ index: 0, text: content, token_ids: tokens, logprobs, finish_reason }],
    usage: { completion_tokens: tokens.length },
  };
}

/** Written apart from the search under test. Its transformers rules are those of the mode "true". */
async function beamSearch({ prompt, n, best_of = n, max_tokens, length_penalty }, next, { scoring, mistake }) {
  const width = mistake === 'narrow' ? n : best_of;
  const kept = mistake === 'few candidates' ? width : 2 * width;
  const scoreOf = ({ tokens, sum }) => {
    const uncounted = scoring === 'older vLLM' && tokens.at(-1) === END_TOKEN ? 1 : 0;
    const counted = scoring === 'older vLLM' || mistake === 'prompt counted' ? prompt.length : 0;
    return sum / (tokens.length + counted - uncounted) ** length_penalty;
  };
  const bestScores = (beams) => beams.toSorted((a, b) => scoreOf(b) - scoreOf(a)).slice(0, width);
  let live = [{ tokens: [], sum: 0 }];
  let pool = [];
  for (let length = 1; live.length > 0 && !(scoring === 'transformers' && pool.length === width); length++) {
    let candidates = [];
    for (const [place, beam] of live.entries()) {
      const parent = mistake === 'wrong parent' ? live[(place + 1) % live.length] : beam;
      for (const { id, logprob } of (await next([...prompt, ...beam.tokens])).slice(0, kept))
        candidates.push({ tokens: [...parent.tokens, id], sum: beam.sum + logprob });
    }
    candidates.sort((a, b) => b.sum - a.sum);
    if (scoring === 'transformers') candidates = candidates.slice(0, kept);
    const ends = ({ tokens }) => tokens.at(-1) === END_TOKEN || length === max_tokens;
    pool = bestScores([...pool, ...candidates.slice(0, scoring === 'transformers' ? width : undefined).filter(ends)]);
    live = candidates
      .filter((beam) => !ends(beam))
      .slice(0, width - (mistake === 'finished push out live' ? pool.length : 0));
    if (mistake === 'live push out finished' && live.length > 0)
      pool = pool.filter((beam) => scoreOf(beam) > scoreOf(live[0]));
  }
  return pool.slice(0, n).map(({ tokens }) => tokens.filter((token) => token !== END_TOKEN));
}
