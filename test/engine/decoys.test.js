import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import { execa } from 'execa';

import { faultyServer, plant } from '../helpers/faulty-server.js';
import { SMALL } from '../helpers/features.js';
import { expectOutcome, playOne } from '../helpers/in-process.js';
import { lockstep, LONG, readJson, runFeature, scenario, serverPath } from '../helpers/lockstep.js';

const DECOYS = 'Then no answer depends on the other requests';
const OPTIONAL = `${DECOYS}, where decoys can be used`;
const Q4 = ['Given the generated model "Q4_0"', 'And 6 max tokens to predict', 'And the prompt cache is on'];
const server = await faultyServer();

const chat = (...turns) =>
  JSON.stringify({ messages: turns.map((content, turn) => ({ role: turn % 2 ? 'assistant' : 'user', content })) });
const INPUTS = {
  text: ['a prompt "Once upon a time there was"', 'a prompt "Once upon a hill"', 'a prompt "The tide came in"'],
  tokens: ['1-40', '1-20 101-130', '201-210'].map((ranges) => `a prompt of the tokens "${ranges}"`),
  chat: [chat('Hello'), chat('Hello', 'Yes', 'Go on'), chat('Goodbye')].map(
    (body) => `a request to "/v1/chat/completions" with ${body}`,
  ),
  embeddings: ['"The tide came in"', '["Salt", "Rope and tar"]', '[300, 301, 302]'].map(
    (input) => `a request to "/v1/embeddings" with {"input": ${input}}`,
  ),
};

for (const [name, requests] of Object.entries(INPUTS)) {
  for (const how of ['start together', 'are sent one after another']) {
    test(`a quantised model keeps every bit when requests of ${name} ${how}`, async () => {
      const flags = name === 'embeddings' ? ['And the server flags "--embeddings --pooling mean"'] : [];
      const steps = [
        ...Q4,
        'And 4 slots',
        'And a unified KV cache',
        ...flags,
        ...requests.map((each) => `And ${each}`),
      ];
      const result = await playOne(scenario(...steps, `When the requests ${how}`, DECOYS));
      expectOutcome(result, 'passed');
      const answers = requests.length + Number(name === 'embeddings') - Number(how !== 'start together');
      expect(result.evidence).to.include(`${answers} answers kept every bit with decoys for the other requests.`);
    });
  }
}

test("decoys change every token of a request beside the victim, and none of the victim's", async () => {
  const wave = ['And 2 slots', 'And a prompt of 20 tokens', 'And it is a neighbour', 'And a prompt of 20 tokens'];
  const { history } = await playOne(scenario(SMALL, ...wave, 'When the requests start together', DECOYS));
  const [real, own, decoy, victim] = history.exchanges.filter(({ wave: index }) => index !== undefined);
  expect(victim.body).to.deep.equal(own.body);
  expect(decoy.body.prompt.map((token, place) => token === real.body.prompt[place])).to.deep.equal(
    Array(20).fill(false),
  );
});

const HISTORY = [
  'And a prompt of the tokens "901-930"',
  'And it is a neighbour',
  'And a prompt of the tokens "1-300 501-510"',
  'And it is a neighbour',
  'And a prompt of the tokens "1-300 601-620"',
  'When the requests are sent one after another',
];

test('one stale token passes for drift on a quantised model, and decoys name the request that it came from', async () => {
  const steps = [...Q4, 'And 1 max tokens to predict', plant('prefix-too-long'), ...HISTORY];
  expectOutcome(
    await playOne(scenario(...steps, 'Then each answer is the same as alone, drift aside'), { server, tolerance: 1 }),
    'passed',
  );
  const { finding } = await playOne(scenario(...steps, DECOYS), { server, tolerance: 1 });
  expect(finding).to.include({ kind: 'state', cause: 'dependence', summary: 'Request 3 depends on request 2.' });
  expect(finding.decoys.map(({ request, leaked }) => [request, leaked])).to.deep.equal([
    ['request 2', true],
    ['request 1', false],
  ]);
});

const WAVE = [
  'And 3 slots',
  'And 6 max tokens to predict',
  'And 0 temperature',
  ...INPUTS.text.map((each) => `And ${each}`),
];

test('a leak far below any tolerance is traced to one neighbour of several', async () => {
  const { finding } = await playOne(
    scenario(SMALL, plant('first-neighbour-leaks'), ...WAVE, 'When the requests start together', DECOYS),
    { server },
  );
  expect(finding.summary).to.equal('Request 2 depends on request 1.');
  expect(finding.difference.largest).to.be.within(1e-9, 1e-3);
  expect(finding.leaks).to.have.keys('request 2', 'request 3');
});

test('with experts, a change within drift is a leak only if it stays where each expert gets one row', async () => {
  const played = (fault) =>
    playOne(
      scenario(
        'Given the generated model "mixture-of-experts"',
        plant(fault),
        ...WAVE.slice(0, -1),
        'When the requests start together',
        DECOYS,
      ),
      { server },
    );
  const drifted = await played('kernel-by-rows');
  expectOutcome(drifted, 'passed');
  expect(drifted.caveats.join()).to.include('as experts do');
  expectOutcome(await played('first-neighbour-leaks'), 'state');
});

test("a neighbour's own setting that leaks is a finding, though no stand-in has it", async () => {
  const neighbour = 'And a neighbour to "/completion" with {"prompt": "a", "presence_penalty": 9}';
  const steps = [
    SMALL,
    plant('neighbours-penalty-leaks'),
    'And 2 slots',
    'And 0 temperature',
    neighbour,
    'And a prompt "hello"',
  ];
  const result = await playOne(scenario(...steps, 'When the requests start together', DECOYS), { server });
  expectOutcome(result, 'sampler');
  expect(result.finding.summary).to.contain('lose their own settings');
});

test('a server that does not repeat itself gets that finding, and no leak', async () => {
  const { finding } = await playOne(
    scenario(SMALL, plant('nudged-at-random'), ...WAVE, 'When the requests start together', DECOYS),
    { server },
  );
  expect(finding.kind).to.equal('drift');
  expect(finding.summary).to.contain('does not repeat itself');
});

test('runs of different shapes are inconclusive, also where the step is optional', async () => {
  const reused = [
    'Given the generated model "one-layer"',
    'And the server flags "--cache-reuse 8"',
    'And the prompt cache is on',
    'And a prompt of the tokens "1-200"',
    'And a prompt of the tokens "1-2 61-200 901-903"',
    'When the requests are sent one after another',
  ];
  for (const step of [DECOYS, OPTIONAL]) {
    const result = await playOne(scenario(...reused, step));
    expectOutcome(result, 'inconclusive');
    expect(result.reason).to.match(/differ in shape: request 2 had \d+ cached tokens in one, and 2 in the other/);
  }
});

test('a race, a lone request, an unseeded one and a dropped neighbour prove nothing', async () => {
  const unseeded = ['And 2 prompts "a"', 'And it has {"seed": null}', 'When the requests are sent one after another'];
  const refused = 'And a neighbour to "/completion" with {"prompt": "a", "n_cmpl": 5}';
  for (const { steps, reason } of [
    { steps: [...WAVE, 'When the requests race'], reason: 'a wave raced' },
    { steps: ['And a prompt "a"', 'When the request is sent'], reason: 'no answer came after or beside' },
    { steps: unseeded, reason: 'samples with no seed' },
    { steps: [...WAVE, refused, 'When the requests start together'], reason: 'several answers was refused' },
  ]) {
    const result = await playOne(scenario(SMALL, ...steps, DECOYS));
    expectOutcome(result, 'inconclusive');
    expect(result.reason).to.contain(reason);
  }
});

test('the optional step that is left out says so on the console, and alone it is no pass', async () => {
  const raced = [SMALL, ...WAVE, 'And 64 max tokens to predict', 'When the requests race'];
  const { code, all } = await runFeature(scenario(...raced, 'Then every reply is whole', OPTIONAL), {
    args: ['--verbose'],
  });
  expect(
    [code, all.match(/The check for leaks between requests was left out, since a wave raced\./g)?.length],
    all,
  ).to.deep.equal([0, 2]);
  expectOutcome(await playOne(scenario(...raced, OPTIONAL)), 'inconclusive');
});

test("a real build's leak shows both runs in the report, and repro.sh makes them too", LONG, async () => {
  const feature = scenario(
    'Given the generated model "recurrent"',
    'And the prompt cache is on',
    'And 32 as batch size',
    'And 0 temperature',
    'And a prompt of 200 tokens',
    'When the request is sent',
    'And slot 0 is saved as "story"',
    'Given a prompt of the tokens "501-650"',
    'And it only prepares the server',
    'When the request is sent',
    'And slot 0 is restored from "story"',
    'Given a prompt of 200 tokens',
    'When the request is sent',
    DECOYS,
  );
  const { out, scenarios, all } = await runFeature(feature);
  expect(scenarios[0].finding?.summary, all).to.equal('Request 5 depends on request 3.');
  expect(readFileSync(join(out, 'report.html'), 'utf8'))
    .to.contain('with the real prompts')
    .and.contain(`<mark>${scenarios[0].finding.decoys[0].decoy}</mark>`);

  const explained = await lockstep(['explain', join(out, scenarios[0].bundle), '--server', await serverPath()]);
  expect(readJson(join(explained.out, 'explain.json')).script, explained.all).to.equal('confirmed');
  expect(readFileSync(join(explained.out, 'issue.md'), 'utf8'))
    .to.contain('**Run 1**')
    .and.contain('**Run 2**');
  const mended = await execa('sh', [join(explained.out, 'repro.sh'), await serverPath('b5649')], { reject: false });
  expect(mended.exitCode, mended.stdout).to.equal(0);
});
