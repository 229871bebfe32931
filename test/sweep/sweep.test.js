// No command exits 0 after a fault at one of its calls, unless harmless.js says why it may.
import { test } from 'node:test';

import { expect } from 'chai';
import pLimit from 'p-limit';

import { Dice } from '#support/search/workload/dice.js';

import { LONG, WHOLE } from '../helpers/lockstep.js';
import { COMMANDS } from './commands.js';
import { isHarmless } from './harmless.js';
import { sweepOf } from './strikes.js';

const SEED = 1;

/** One strike of each kind. A death is tried at any call, and the others where there is an answer to spoil. */
function sampleOf(strikes, { calls }, dice) {
  const telling = strikes.filter(({ fault, at }) => fault === 'death' || calls[at].route === '/completion');
  return [...new Map(dice.shuffled(telling).map((strike) => [strike.fault, strike])).values()];
}

for (const [index, command] of Object.keys(COMMANDS).entries()) {
  test(`${command} exits 0 after no fault that matters`, LONG, async (context) => {
    const { clean, strikes, attempt } = await sweepOf(command);
    expect(clean.code, clean.all).to.equal(0);
    const runs = await pLimit(WHOLE ? 3 : 1).map(
      WHOLE ? strikes : sampleOf(strikes, clean, Dice.for(SEED, index)),
      attempt,
    );
    const green = runs.filter(({ code }) => code === 0);
    context.diagnostic(`${runs.length} faults, and exit 0 after ${green.length}`);
    const missed = green.filter((run) => !isHarmless(run, clean));
    expect(missed.map(({ fault, at, call, all }) => `${fault} at call ${at}, ${call.route}:\n${all}`)).to.deep.equal(
      [],
    );
  });
}
