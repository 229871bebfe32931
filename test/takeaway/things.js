// What can be taken from a server behind its client's back, and which scenarios are about it. That is read from what a
// scenario sets up and sends, and never from the evidence that it asks for.
import { askedOf } from '#support/backends/llama/asked.js';
import { flagValue } from '#support/backends/llama/options.js';
import { slotsAsked } from '#support/backends/llama/spelling.js';
import { checksOf, isAbandoned, requestsOf, serversOf } from '#support/core/actions.js';
import { isSubject } from '#support/core/judged.js';

const PICTURE = /^(image|image_url|input_image)$/;

/** A line of bash that drops these flags, each with its value. */
const dropping = (pattern) =>
  `kept=(); while [ $# -gt 0 ]; do case $1 in ${pattern}) shift ;; *) kept+=("$1") ;; esac; shift; done; set -- "\${kept[@]}"`;
const asked = (plan, request) => askedOf(request, serversOf(plan)[0].flags);
const subjectsOf = (plan) => requestsOf(plan).filter(isSubject);

/**
 * `body` changes a request, `reply` a reply to a GET, `flags` and `first` the launch, and `args` the run. With `staysOn`,
 * the server never sees a client leave.
 */
export const THINGS = {
  'the cache': {
    flags: '--no-cache-prompt',
    body: (body) => ({ ...body, cache_prompt: false }),
    isAbout: ({ tags }, plan) => tags.includes('@kv') && followsItsLike(plan),
  },
  drafts: {
    first: dropping('-md|--spec-type'),
    isAbout: (_, plan) =>
      serversOf(plan).some(({ speculation, flags }) => speculation ?? flagValue(flags, '--spec-type')) &&
      !wantsNoDrafts(plan),
  },
  overlap: {
    flags: '-np 1',
    reply: (text, { args }) =>
      text.replace(/"total_slots":1/, `"total_slots":${flagValue(args.split(' '), '-np') ?? 1}`),
    isAbout: (_, plan) =>
      serversOf(plan).every((server) => slotsAsked(server, server.flags) > 1 && !server.router) &&
      plan.actions.some(({ how = 'serial', requests }) => how !== 'serial' && requests.filter(isSubject).length > 1),
  },
  'a cancellation': {
    staysOn: true,
    args: ['--timeout', '8'],
    isAbout: (_, plan) => requestsOf(plan).some((request) => isAbandoned(request) && !asked(plan, request).kept),
  },
  'a picture': {
    body: withoutPictures,
    isAbout: (_, plan) =>
      subjectsOf(plan).some(({ body }) => JSON.stringify(withoutPictures(body)) !== JSON.stringify(body)),
  },
  'an adapter': {
    first: dropping('--lora|--lora-scaled'),
    body: ({ lora: _lora, ...body }) => body,
    isAbout: (_, plan) => serversOf(plan).some(({ adapters }) => adapters),
  },
  'a seed': {
    first: dropping('-s|--seed'),
    body: ({ seed: _seed, ...body }) => body,
    isAbout: ({ id, tags }, plan) =>
      (tags.includes('@seeds') || /^values.*seed/.test(id)) &&
      subjectsOf(plan).some((request) => asked(plan, request).sampled),
  },
};

/** Some judged request may use the cache, and starts as one did that its server had answered by then. */
function followsItsLike(plan) {
  const startOf = (request) => asked(plan, request).opening.slice(0, 12);
  const restores = requestsOf(plan).some(({ route }) => route.endsWith('restore'));
  const answered = new Set();
  return plan.actions.some(({ do: action, how, requests = [] }) => {
    if (action === 'launch' && !restores) answered.clear();
    const caching = requests.filter((request) => asked(plan, request).caches);
    return (how === 'serial' ? caching.map((request) => [request]) : [caching]).some((together) => {
      const follows = together.some((request) => isSubject(request) && answered.has(startOf(request)));
      for (const request of together) answered.add(startOf(request));
      return follows;
    });
  });
}

/** It tries a value that turns drafts off. */
function wantsNoDrafts(plan) {
  const counts = checksOf(plan).filter(({ that }) => that === 'drafts');
  return counts.length > 0 && counts.every(({ tokens }) => tokens === 0);
}

function withoutPictures(value) {
  if (Array.isArray(value)) return value.filter((piece) => !PICTURE.test(piece?.type)).map(withoutPictures);
  if (typeof value !== 'object' || value === null) return value;
  if (value.multimodal_data) return value.prompt_string.replaceAll('<__media__>', '');
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, withoutPictures(member)]));
}
