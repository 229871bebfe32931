// The faults after which a command may still exit 0, each with the reason why. `holds` gets the struck run and the clean one.
import { isDeepStrictEqual } from 'node:util';

/** These are harmless even if the fault is a death. */
const ANY_FAULT = [
  {
    why: 'The calls came in another order, so that the fault met none that it could strike.',
    holds: ({ fault, call }) => !call || (fault === 'token' && call.route !== '/completion'),
  },
  {
    why: 'A fault of the base is no regression of the head, and the console shows that the base failed.',
    holds: ({ command, call, all }) =>
      command === 'compare' && call.server === 'base' && all.includes('Base: 1 failed'),
  },
];

const SHORT_OF_DEATH = [
  {
    why: 'A server that is not ready is asked again.',
    holds: ({ call }) => call.route === '/health',
  },
  {
    why: 'It is asked for a sign of life. Any reply is one, and so is that of a later call.',
    holds: ({ call }) => call.route === '/metrics',
  },
  {
    why: 'It gives only the name under which the model is served.',
    holds: ({ call }) => call.route === '/v1/models',
  },
  {
    why: "The gate's trial has a server and requests of its own. It decides whether waves are gated, and the console says which.",
    holds: ({ call }) => call.args.includes('-np 2 -c 4096 -b 32 '),
  },
  {
    why: 'It holds the gate shut, and its reply is not used. If the gate fails, the wave is raced and judged as a race.',
    holds: ({ call }) => call.route.endsWith('action=save'),
  },
  {
    why: "A pacer's text is not used: it only counts decode steps.",
    holds: ({ fault, call }) => fault === 'token' && call.body.startsWith('{"prompt":"a",'),
  },
  {
    why: 'This server only measures the closest call of a request whose probabilities never moved, which is then left blank.',
    holds: ({ command, call, calls, record }) =>
      command === 'check' &&
      calls.every(({ pid, body }) => pid !== call.pid || !body || body.includes('"post_sampling_probs"')) &&
      record.requests.every(({ drift, closestCall }) => drift === 0 && !closestCall),
  },
  {
    why: 'A hunt gives a server little time to start, so it tries a plan again whose server did not. That plan is judged whole.',
    holds: ({ command, call }) => command === 'hunt' && call.route === '/props',
  },
  {
    why: 'The setting that met the fault is not shown as stable, and another was confirmed on servers of its own.',
    holds: ({ command, call, record }) => {
      const wasStruck = ({ serverFlags }) => serverFlags.includes('-no-kvu') === call.args.includes('-no-kvu');
      return command === 'tune' && !record.settings.filter(wasStruck).some(({ stable }) => stable > 0);
    },
  },
  {
    why: 'Exit 0 says that the finding was explained. It is the same finding, and the lost trial passed for no cure.',
    holds: ({ command, record }, clean) =>
      command === 'explain' &&
      record.finding.summary === clean.record.finding.summary &&
      isDeepStrictEqual(record.cures, clean.record.cures),
  },
  {
    why: 'Exit 0 says that a change was found. It is at the same build, and a build that gave no answer is named.',
    holds: ({ command, record }, clean) =>
      command === 'bisect' && record.changes.length === 1 && record.firstChanged === clean.record.firstChanged,
  },
];

export function isHarmless(run, clean) {
  return [...ANY_FAULT, ...(run.fault === 'death' ? [] : SHORT_OF_DEATH)].some(({ holds }) => holds(run, clean));
}
