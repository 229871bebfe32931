import { faultyServer, plant } from '../helpers/faulty-server.js';
import { SMALL } from '../helpers/features.js';
import { playOne } from '../helpers/in-process.js';
import { scenario } from '../helpers/lockstep.js';

const STORY = '"Write a story."';
const EXACT = 'And the server flags "-ub 1"';
const WAVE = 'When concurrent completion requests';
const ALONE_THEN_THREE = [`And 1 prompts ${STORY} with seed 42`, WAVE, `And 3 prompts ${STORY} with seed 42`, WAVE];
const THREE_SEEDS = [`And the prompt ${STORY} with seeds 1, 2 and 3`, WAVE];
const AS_ALONE = 'Then each answer is the same as alone, drift aside';

const WORKLOADS = {
  'equal seeds': [EXACT, `And 3 prompts ${STORY} with seed 42`, WAVE, 'Then all predictions are equal'],
  'different seeds': [...THREE_SEEDS, 'Then all predictions are different'],
  probabilities: [EXACT, ...ALONE_THEN_THREE, 'Then all token probabilities are equal'],
  'drift aside': [...ALONE_THEN_THREE, 'Then all answers are equal, drift aside'],
  'one prompt against alone': [EXACT, ...THREE_SEEDS, AS_ALONE],
  'two prompts against alone': [EXACT, `And a prompt ${STORY}`, 'And a prompt "Hello"', WAVE, AS_ALONE],
  draws: [EXACT, ...THREE_SEEDS, 'Then each draws the same random numbers as it does alone'],
  streams: [
    EXACT,
    'And every request has {"stream": true}',
    `And 2 prompts ${STORY} with seed 42`,
    WAVE,
    'Then all predictions are equal',
  ],
};

export const WORKLOAD_NAMES = Object.keys(WORKLOADS);

/** Returns the function that runs a workload with a fault planted. */
export async function proxied(options) {
  const server = await faultyServer(options);
  return (fault, workload, overrides) => {
    const steps = [SMALL, plant(fault), 'And 4 slots', 'And 1.0 temperature', 'And 24 max tokens to predict'];
    return playOne(scenario(...steps, ...WORKLOADS[workload]), { server, ...overrides });
  };
}
