// No shipped scenario passes once its subject has been taken away.
import { test } from 'node:test';

import { expect } from 'chai';

import { Dice } from '#support/search/workload/dice.js';

import { generatedRows, rows } from '../builds/tables.js';
import { load } from '../helpers/in-process.js';
import { LONG, WHOLE } from '../helpers/lockstep.js';
import { passingWithout } from './proxy.js';
import { THINGS } from './things.js';

const SEED = 1;
/** Without a cancellation, a scenario runs into its time limit. */
const sizeOf = (name) => (name === 'a cancellation' ? 2 : 8);

const failing = new Set([...rows, ...generatedRows].filter(([codes]) => !codes.endsWith('.')).map(([, id]) => id));
let loading;

async function plansOfPassing() {
  const suite = await load({});
  const plans = [];
  for (const scenario of suite.scenarios)
    if (!failing.has(scenario.id)) plans.push([scenario, await suite.planOf(scenario)]);
  return plans;
}

async function scenariosAbout({ isAbout }) {
  const plans = await (loading ??= plansOfPassing());
  return plans.filter(([scenario, plan]) => isAbout(scenario, plan)).map(([{ id }]) => id);
}

for (const [index, [name, thing]] of Object.entries(THINGS).entries()) {
  test(`no scenario about ${name} passes without it`, LONG, async (context) => {
    const about = await scenariosAbout(thing);
    const sample = Dice.for(SEED, index).shuffled(about).slice(0, sizeOf(name));
    context.diagnostic(`${about.length} scenarios are about it`);
    expect(sample).to.have.length(sizeOf(name));
    // The proxy itself must not be what stops them.
    expect(await passingWithout({}, sample)).to.have.members(sample);
    expect(await passingWithout(thing, WHOLE ? about : sample)).to.deep.equal([]);
  });
}
