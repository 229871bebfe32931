import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import { execa } from 'execa';

import { feature, PASSING } from '../helpers/features.js';
import { lockstep, ROOT, runFeature, scenario, scratch, serverPath } from '../helpers/lockstep.js';

const SENT = PASSING.slice(0, -1);
const withSteps = (text, files, names = Object.keys(files)) =>
  runFeature(text, { files, args: names.flatMap((name) => ['--steps', name]) });

test('step files of every kind reach the running Cucumber, even beside another copy', async () => {
  const counting = (phrase) =>
    `Then('${phrase}', async function () { expect(await this.answers()).to.have.length(2); });`;
  const files = {
    'ours.mjs': `import { Then, expect } from 'llama-lockstep';\n${counting('ours holds')}`,
    'theirs [1].mjs': `import { Then } from '@cucumber/cucumber';\nimport { expect } from 'chai';\n${counting('theirs holds')}`,
    'common.cjs': `const { Then } = require('@cucumber/cucumber');
      const assert = require('node:assert');
      Then('common holds', async function () { assert.equal((await this.answers()).length, 2); });`,
    'required.cjs': `const { Then, expect } = require('llama-lockstep');\n${counting('required holds')}`,
  };
  const copy = { 'node_modules/@cucumber/cucumber/index.js': 'throw new Error("The other copy was loaded.");' };
  const text = scenario(...SENT, ...['ours', 'theirs', 'common', 'required'].map((name) => `Then ${name} holds`));
  const { code, all } = await withSteps(text, { ...files, ...copy }, Object.keys(files));
  expect(code, all).to.equal(0);
});

test("a user's step can queue, check, fail, throw or stay pending, and each has its status", async () => {
  const steps = `import { Given, Then, expect } from 'llama-lockstep';
    import assert from 'node:assert';
    Given('a greeting', function () { this.plan.queue({ route: '/completion', body: { prompt: 'Hello', n_predict: 4 } }); });
    Then('they agree', function () { return this.check({ type: 'equal', by: 'text' }); });
    Then('chai objects', async function () { expect((await this.answers())[0].text).to.equal('Never.'); });
    Then('node objects', () => assert.fail('No.'));
    Then('it breaks', () => undefined.field);
    Then('it is pending', () => 'pending');
    Then('it is skipped', () => 'skipped');
    Then('there are answers', function () { return this.answers(); });
    setInterval(() => {}, 1000);`;
  const { code, scenarios, all, out } = await withSteps(
    feature({
      Queue: [PASSING[0], 'And a greeting', 'And a greeting', SENT.at(-1), 'Then they agree'],
      Chai: [...SENT, 'Then chai objects'],
      Node: [...SENT, 'Then node objects'],
      Broken: [...PASSING, 'Then it breaks'],
      Pending: [...PASSING, 'Then it is pending'],
      Skipped: [...PASSING, 'Then it is skipped'],
      Unsent: [PASSING[0], 'Then there are answers'],
    }),
    { 'steps.mjs': steps },
  );
  expect(
    scenarios.map(({ status }) => status),
    all,
  ).to.deep.equal(['passed', 'failed', 'failed', 'error', 'inconclusive', 'inconclusive', 'inconclusive']);
  expect(scenarios[1].finding.summary).to.contain('Never.');
  expect(code).to.equal(1);

  const replay = ['replay', join(out, scenarios[1].bundle), '--server', await serverPath()];
  expect((await lockstep(replay)).code, 'the same output fails the assertion again').to.equal(1);
  expect((await lockstep([...replay, '--', '-ctk', 'q8_0'])).code, 'other output cannot be judged').to.equal(3);
});

test('a step file in TypeScript loads, with what it imports', async () => {
  const files = {
    'steps.ts': `import { type Answer, expect, Then } from 'llama-lockstep';
      import { Amount } from './amount.js';
      Then('there are two', async function (): Promise<void> {
        const answers: Answer[] = await this.answers();
        expect(answers).to.have.length(Amount.Two);
      });`,
    'amount.ts': 'export enum Amount { Two = 2 }',
  };
  const { code, all } = await withSteps(scenario(...SENT, 'Then there are two'), files, ['steps.ts']);
  expect(code, all).to.equal(0);
});

test("the compiler knows a step's this, and lets a step declare state of its own", async () => {
  const cwd = scratch({
    'steps.mts': `import { Before, Then, type World } from ${JSON.stringify(join(ROOT, 'dist/support/index.js'))};
      Then('fine', async function (least: number) { this.log(String((await this.answers()).length > least)); });
      Before({ tags: '@a' }, function (this: World & { mine: number }) { this.mine = 1; });
      Then('misspelt', function () { return this.answerz(); });
      Before(function () { this.plan.configure({ slotz: 1 }); });`,
  });
  const args = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', 'steps.mts'];
  const { stdout } = await execa(join(ROOT, 'node_modules/.bin/tsc'), args, { cwd, reject: false });
  expect(stdout.match(/^steps\.mts\(\d+/gm), stdout).to.deep.equal(['steps.mts(4', 'steps.mts(5']);
});

const IMPORTS = "import { BeforeAll, Given, setWorldConstructor } from '@cucumber/cucumber';\n";

for (const [name, content, message] of [
  ['is missing', undefined, /^steps\.mjs: no such step file/],
  ['does not parse', 'Given(', /^steps\.mjs: the step file did not load/],
  ['replaces the world', `${IMPORTS}setWorldConstructor(class {});`, /^steps\.mjs: calls setWorldConstructor/],
  ['redefines a phrase', `${IMPORTS}Given(/^all predictions .*$/, () => {});`, /^my\.feature:7: .*matches both/],
  ['has a broken pattern', `${IMPORTS}Given('a {', () => {});`, /^steps\.mjs: /],
  ['fails before all scenarios', `${IMPORTS}BeforeAll(() => { throw new Error('No licence.'); });`, /No licence\./],
]) {
  test(`a step file that ${name} exits 2`, async () => {
    const { code, stderr } = await withSteps(scenario(...PASSING), content ? { 'steps.mjs': content } : {}, [
      'steps.mjs',
    ]);
    expect(code).to.equal(2);
    expect(stderr).to.match(message).and.not.contain('Lockstep itself failed');
  });
}
