// What proxy.js can do to a completion: change its `request`, `edit` its answer, or `deliver` it in its own way.
// A fault may also name the routes that it `refuses`.
import { randomInt } from 'node:crypto';

const OUTPUT_FIELDS = ['content', 'tokens', 'completion_probabilities'];
let served = 0;
let cached = [];
const prompted = new Set();

export const FAULTS = {
  none: {},

  'seed-ignored': { request: ({ body }) => delete body.seed },
  'seed-ignored-quietly': { request: ({ body }) => (body.seed = randomInt(2 ** 31)), edit: echoAskedSeed },
  'seed-constant': { request: ({ body }) => (body.seed = 7) },
  'draws-shared': { request: ({ body, ahead }) => (body.seed += 1000 * ahead), edit: echoAskedSeed },
  'draws-carried-over': { request: ({ body }) => (body.seed += 1000 * served++), edit: echoAskedSeed },
  'seed-of-neighbour': { request: ({ body, neighbours }) => (body.seed = neighbours[0]?.body.seed ?? body.seed) },

  // As if the cache were reused for one token more than the two prompts share.
  'prefix-too-long': {
    request: ({ body }) => {
      const { prompt } = body;
      const parting = cached.findIndex((token, place) => token !== prompt[place]);
      if (parting > 0 && parting < prompt.length - 1) body.prompt = prompt.with(parting, cached[parting]);
      cached = Array.isArray(prompt) ? prompt : [];
    },
    edit: (answer) => void (answer.timings.cache_n = 0),
  },
  'first-neighbour-leaks': {
    edit: (answer, { ahead, neighbours: [first] }) => {
      if (ahead > 0)
        nudge(answer, 1e-8 * Buffer.from(JSON.stringify(first.asked.prompt)).reduce((sum, byte) => sum + byte, 0));
    },
  },
  // As where a build picks an expert's kernel by the rows that it gets, of which there is one with -ub 1.
  'kernel-by-rows': {
    edit: (answer, call) => {
      if (!/-ub 1\b/.test(process.argv.join(' '))) FAULTS['first-neighbour-leaks'].edit(answer, call);
    },
  },
  'neighbours-penalty-leaks': {
    request: ({ body, neighbours }) => (body.presence_penalty = neighbours[0]?.asked.presence_penalty),
  },

  swapped: { edit: (_answer, call) => partnersAnswer(call) },
  'output-swapped': {
    edit: async (answer, call) => {
      const other = (await partnersAnswer(call)) ?? answer;
      for (const field of OUTPUT_FIELDS) answer[field] = other[field];
    },
  },
  'text-swapped': {
    edit: async (answer, call) => void (answer.content = ((await partnersAnswer(call)) ?? answer).content),
  },

  'dropped-from-text': { edit: dropFromText },
  'dropped-from-output': { edit: dropFromOutput },
  'dropped-from-all': {
    edit: (answer) => {
      dropFromOutput(answer);
      answer.tokens_predicted--;
      answer.timings.predicted_n--;
    },
  },
  'dropped-probability': { edit: (answer) => void answer.completion_probabilities?.pop() },
  'dropped-id': { edit: (answer) => void answer.tokens.pop() },

  'nudged-slightly': { edit: (answer) => nudge(answer, 1e-4) },
  'nudged-greatly': { edit: (answer) => nudge(answer, 2) },
  'lead-widened': { edit: (answer) => nudge(answer, -2) },
  'nudged-at-random': { edit: (answer) => nudge(answer, 1e-4 * (1 + Math.random())) },
  scrambled: {
    edit: ({ completion_probabilities: steps = [] }) => {
      for (const step of steps) nudge({ completion_probabilities: [step] }, 4 * Math.random());
    },
  },
  nan: { edit: (answer) => nudge(answer, Number.NaN) },
  'nan-spelt-out': {
    deliver: (call, { text }) => send(call, text.replace(/"(log)?prob":[^,}]+/, '"$1prob":NaN')),
  },

  'empty-body': { deliver: (call) => send(call, '') },
  'empty-object': { deliver: (call) => send(call, '{}') },
  'empty-text': { edit: (answer) => void (answer.content = '') },
  'empty-output': { edit: (answer) => ({ ...answer, content: '', tokens: [], completion_probabilities: [] }) },
  garbage: { deliver: (call) => send(call, Buffer.from('<html>\0\u001B[2J\u00FF\u00FE', 'latin1')) },
  'server-error': { deliver: ({ outgoing }) => outgoing.writeHead(500).end('{"error":{"message":"Oops"}}') },
  'not-supported': { deliver: ({ outgoing }) => outgoing.writeHead(500).end('{"error":{"message":"Not supported"}}') },
  'no-saving': { refuses: /action=save/ },
  // Whether waves that race drift is chance, so here a prompt's second sending drifts for certain.
  'no-saving-and-drift': {
    refuses: /action=save/,
    request: (call) => {
      call.drifts = prompted.has(call.body.prompt) && !call.body.post_sampling_probs;
      prompted.add(call.body.prompt);
      if (call.drifts) call.body.temperature *= 1.02;
    },
    edit: (answer, { drifts }) => nudge(answer, drifts ? 0.05 : 0),
  },

  'cut-connection': {
    deliver: ({ outgoing }, { type, text }) =>
      outgoing.writeHead(200, { 'content-type': type }).write(text.slice(0, text.length / 2), () => outgoing.destroy()),
  },
  'cut-cleanly': { deliver: (call, { type, text }) => send(call, text.slice(0, text.length / 2), type) },
  'no-stop-event': {
    deliver: (call, { type, text }) => send(call, text.replace(/data: [^\n]*\n\n$/, ''), type),
  },

  hang: { deliver: () => {} },
  freeze: { request: ({ server }) => server.kill('SIGSTOP') },
  'endless-trickle': { deliver: (call) => endless(call, 1, (write) => setTimeout(() => write(), 20)) },
  'endless-torrent': { deliver: (call) => endless(call, 1e5, (write) => call.outgoing.once('drain', write)) },
  death: { request: ({ server }) => server.kill('SIGABRT') },
  'death-by-exit': { request: () => process.exit(1) },
  'death-after-reply': {
    deliver: ({ outgoing }, { text }) => {
      outgoing.writeHead(200, { 'content-length': Buffer.byteLength(text) }).write(text, () => process.exit(1));
    },
  },
  flood: {
    request: () => {
      const pour = () => process.stderr.write(`${'flood '.repeat(200)}\n`.repeat(100), () => setImmediate(pour));
      pour();
    },
  },
};

function echoAskedSeed(answer, { asked }) {
  if (answer.generation_settings) answer.generation_settings.seed = asked.seed;
}

/** The first two requests of a wave are each other's partners. */
async function partnersAnswer({ ahead, neighbours: [first] }) {
  return ahead < 2 && first ? JSON.parse((await first.reply).text) : undefined;
}

function dropFromText(answer) {
  const last = answer.completion_probabilities?.at(-1).token ?? '.';
  answer.content = answer.content.slice(0, -last.length);
}

function dropFromOutput(answer) {
  dropFromText(answer);
  answer.tokens.pop();
  answer.completion_probabilities?.pop();
}

/** Lowers the likeliest candidate at every token, and leaves the choice of token as it was. */
function nudge({ completion_probabilities: steps = [] }, size) {
  for (const step of steps) {
    const [best] = step.top_logprobs ?? step.top_probs;
    for (const entry of step.id === best.id ? [step, best] : [best]) {
      if ('prob' in entry) entry.prob *= Math.exp(-size);
      else entry.logprob -= size;
    }
  }
}

function send({ outgoing }, body, type = 'application/json') {
  outgoing.writeHead(200, { 'content-type': type }).end(body);
}

function endless({ outgoing }, size, whenReady) {
  outgoing.writeHead(200, { 'content-type': 'text/event-stream' });
  const write = () => {
    if (outgoing.destroyed) return;
    outgoing.write(`data: {"content":"${'a'.repeat(size)}","stop":false}\n\n`);
    whenReady(write);
  };
  write();
}
