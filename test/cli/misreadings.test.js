import { test } from 'node:test';

import { expect } from 'chai';

import { feature, PASSING } from '../helpers/features.js';
import { runFeature, scenario } from '../helpers/lockstep.js';

test('a field that no build knows, and that is no slip, is sent and named beside the pass', async () => {
  const { code, stdout } = await runFeature(scenario('Given every request has {"forks_own": 1}', ...PASSING));
  expect(code).to.equal(0);
  expect(stdout).to.match(/No build knows the field "forks_own"; the nearest is/);
});

test('two prompts that each follow a temperature of their own differ, and the finding says why', async () => {
  const steps = [
    'Given 16 max tokens',
    'And 0 temperature',
    'And a prompt "Hello"',
    'And 1.5 temperature',
    'And a prompt "Hello"',
    'When the requests are sent one after another',
  ];
  const { scenarios } = await runFeature(
    feature({
      True: [...steps, 'Then all predictions are different'],
      False: [...steps, 'Then all predictions are equal'],
    }),
  );
  expect(scenarios.map(({ status }) => status)).to.deep.equal(['passed', 'failed']);
  expect(scenarios[1].finding.details.join()).to.contain('the temperatures 0 and 1.5');
});
