import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import { execa } from 'execa';

import { Launcher } from '#support/backends/llama/launcher.js';
import { reservePort } from '#support/backends/shared/port.js';
import { Reproduction } from '#support/reproduce/reproduction.js';

import { faultyServer } from '../helpers/faulty-server.js';
import { SMALL } from '../helpers/features.js';
import { playOne } from '../helpers/in-process.js';
import { LONG, plainEnv, scenario, scratch, serverPath, surroundings } from '../helpers/lockstep.js';
import { modelBytes } from '../helpers/models.js';
import { reworded, SCRAMBLED } from '../helpers/wrappers.js';

const FEW_TOKENS = ['And 8 max tokens to predict'];
const SENT = 'When the requests are sent one after another';
const TOGETHER = 'When the requests start together';
const AS_ALONE = 'Then each answer is the same as alone, drift aside';

/** Each is a real bug, with a build that has it and a build, or flags, without it. */
const REAL = {
  'a crash that needs the gate': {
    builds: ['b6999', 'b7126'],
    says: 'died',
    steps: [
      'And 2 slots',
      'And the server flags "--embeddings --pooling mean -b 64 -ub 64"',
      'And a request to "/embedding" with {"content": "ba"}',
      `And a neighbour to "/embedding" with {"content": "${'ba '.repeat(100)}"}`,
      TOGETHER,
      AS_ALONE,
    ],
  },
  'a hang': {
    builds: ['b6999', 'b9222'],
    says: 'no whole reply',
    steps: [
      'And a time limit of 2 seconds',
      'And a prompt "ba" with {"id_slot": 9}',
      SENT,
      'Then the server is healthy',
    ],
  },
  'answers under the wrong index': {
    builds: ['b7700', 'b9222'],
    says: "another prompt's answer",
    steps: ['And a request to "/completion" with {"prompt": ["hello", "bada"], "temperature": 0}', SENT, AS_ALONE],
  },
  'tokens lost to speculation, whose flags the two builds spell differently': {
    builds: ['b7700', 'b9222'],
    says: 'and reports 8',
    steps: [
      'And the model drafts up to 8 tokens for itself',
      'And a prompt "ba" with {"temperature": 0}',
      SENT,
      'Then every reply is whole',
    ],
  },
  'an embedding that depends on its batch': {
    builds: ['b9222', 'b9222', '-kvu'],
    says: 'differs from the same request alone',
    steps: [
      'And 2 slots',
      'And the server flags "--embeddings --pooling mean"',
      'And a request to "/v1/embeddings" with {"input": ""}',
      'And its inputs are 8 and 9 tokens long',
      SENT,
      'Then each input gets the same answer as on its own, drift aside',
    ],
  },
  'an adapter that leaks through the cache': {
    builds: ['b9222', 'b5649'],
    says: 'differs from the same request alone',
    steps: [
      'And the adapter A is loaded',
      'And the prompt cache is on',
      'And a prompt "Write a story" with {"lora": [{"id": 0, "scale": 0}]}',
      'And a prompt "Write a story"',
      SENT,
      AS_ALONE,
    ],
  },
  'a hang in a wave': {
    builds: ['b6999', 'b9222'],
    says: 'no whole reply',
    steps: [
      'And a time limit of 2 seconds',
      'And 2 slots',
      'And a prompt "ba"',
      'And a prompt "ba" with {"id_slot": 9}',
      TOGETHER,
      'Then the server is healthy',
    ],
  },
  'a prompt that is computed again': {
    builds: ['b8646', 'b9222'],
    says: 'reuses 0 tokens, and not at least 40',
    steps: [
      'And the generated model "sliding-window"',
      'And the server flags "--override-kv gemma3.attention.sliding_window=int:128"',
      'And the prompt cache is on',
      'And a prompt of the tokens "1-110"',
      'And it only prepares the server',
      'And a prompt of the tokens "1-108 501-502"',
      SENT,
      'Then each request reuses at least 40 tokens',
    ],
  },
  'drafts that stop': {
    builds: ['b7880', 'b8224'],
    says: 'Request 2 drafts',
    steps: [
      'And "ngram-simple" speculation drafts up to 8 tokens',
      'And 2 prompts "ba" with {"temperature": 0, "n_predict": 400, "grammar": "root ::= \\"0123456789#$%&*+=@\\"{6}"}',
      SENT,
      'Then each request drafts as many tokens as alone',
    ],
  },
  'a slot count': {
    builds: ['b6999', 'b9222'],
    says: 'expected: 1\ngot:      4',
    steps: ['And the server flags "-np 1"', 'Then the server has 1 slot'],
  },
  'a field with no effect': {
    builds: ['b7700', 'b9222'],
    says: 'not 8',
    steps: [
      'And a prompt "ba" with {"ignore_eos": true, "logit_bias": [[2, 100]]}',
      SENT,
      'Then every answer has 8 tokens',
    ],
  },
  'a saved slot that was cut short': {
    builds: ['b9222', 'b7700'],
    says: 'died',
    steps: [
      'And a prompt "Write a very long story"',
      SENT,
      'And slot 0 is saved as "story"',
      'And the last 1000 bytes of "story" are lost',
      'And a client tries to restore slot 0 from "story"',
      'Then the server is healthy',
    ],
  },
  'half a tag in a chat stream': {
    builds: ['b6441', 'b9222'],
    says: 'differs from request 1',
    steps: [
      'And the generated model "thinker-split"',
      'And a chat message "Hi"',
      'And it has {"temperature": 0, "max_tokens": 20}',
      'And it is also queued as a stream',
      SENT,
      'Then all predictions are equal',
    ],
  },
  'a budget that a request cannot set': {
    builds: ['b9222', 'b9222', '--reasoning-budget', '1'],
    says: 'should not contain "look"',
    steps: [
      'And the generated model "thinker"',
      'And a chat message "Hi"',
      'And it has {"temperature": 0, "reasoning_budget_tokens": 1}',
      'And it goes to "/v1/responses"',
      SENT,
      'Then every thought lacks "look"',
    ],
  },
  'a picture that stays in the memory': {
    builds: ['b8646', 'b9222'],
    says: 'differs from the same request alone',
    steps: [
      'And the generated model "delta-net"',
      'And the generated projector is loaded',
      'And 0 temperature',
      ...['red', 'blue'].flatMap((name) => ['And a chat message "What is this?"', `And it has the picture "${name}"`]),
      SENT,
      AS_ALONE,
    ],
  },
  'drift from a late arrival, beside a client that leaves': {
    builds: ['b9222', 'b9222', '-ub', '1'],
    says: 'differs from the same request alone',
    steps: [
      'And 3 slots',
      'And a prompt "Name three rivers" with {"n_predict": 200}',
      'And it is cancelled after 2 tokens',
      'And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hi"}], "stream": true}',
      'And a request to "/completion" with {"messages": [{"role": "user", "content": "Ho"}], "cache_prompt": false}',
      'And its messages are rendered as a prompt',
      'And it arrives at decode step 2',
      TOGETHER,
      'Then each answer is the same as alone, bit for bit',
    ],
  },
};

for (const [name, { builds, says, steps }] of Object.entries(REAL)) {
  test(`repro.sh shows ${name}, and passes once it is gone`, LONG, async () => {
    const [bad, good, ...flags] = builds;
    const script = await scriptFor([SMALL, ...FEW_TOKENS, ...steps], await serverPath(bad));
    expectFailure(await run(script, []), says);
    if (!steps.includes(TOGETHER)) expect(readFileSync(script, 'utf8').split('\n')).to.have.length.below(60);
    const mended = await run(script, [await serverPath(good), ...flags]);
    expect(mended.exitCode, mended.all).to.equal(0);
  });
}

test('repro.sh finds its port and holds its gate behind a log with no word left', async () => {
  const { builds, says, steps } = REAL['a crash that needs the gate'];
  const script = await scriptFor([SMALL, ...steps], await serverPath(builds[0]));
  const [bad, good] = await Promise.all(builds.map((build) => reworded(SCRAMBLED, { build })));
  expectFailure(await run(script, [bad]), says);
  expect((await run(script, [good])).exitCode).to.equal(0);
});

test('repro.sh gives up a request that would never end, as its client did', async () => {
  const endless = ['And a prompt "ho" with {"n_predict": -1}', 'And its client leaves after 0.2 seconds'];
  const steps = [SMALL, ...FEW_TOKENS, 'And context shift is on', ...endless, 'And a prompt "ba"', SENT];
  const script = await scriptFor([...steps, 'Then every answer has 9 tokens'], await serverPath());
  expect(readFileSync(script, 'utf8')).to.include('give_up_after 0.2 /completion');
  expectFailure(await run(script, []), 'not 9');
});

test('repro.sh loads its adapters from a folder whose name holds a colon', async () => {
  const steps = [SMALL, ...FEW_TOKENS, 'And the adapter A is loaded at scale 0.5', 'And a prompt "ba"', SENT];
  const script = await scriptFor([...steps, 'Then every answer has 9 tokens'], await serverPath());
  expectFailure(await run(script, []), 'not 9');
});

test('repro.sh reads a chat reply once, with the gate of a later launch or a -v of the user', async () => {
  const chat = 'And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "ba"}]}';
  const steps = [SMALL, ...FEW_TOKENS, 'And 2 slots', chat, SENT];
  const later = ['And the server restarts', chat.replace('"ba"', '"da ki"'), chat, TOGETHER];
  const { history } = await playOne(scenario(...steps, 'Then every reply is whole'));
  const { content } = JSON.parse(history.exchanges[0].reply.body).choices[0].message;
  const script = await scriptFor([...steps, ...later, 'Then every text is "never"'], await serverPath());
  const starts = readFileSync(script, 'utf8').match(/^ {2}start .*/gm);
  expect(starts.map((line) => line.includes(' -v '))).to.deep.equal([false, true]);
  for (const args of [[], [await serverPath(), '-v']])
    expectFailure(await run(script, args), `\ngot:      ${content}\n`);
});

test('repro.sh cannot tell where a request is refused, or where the finding names no comparison', async () => {
  const steps = [SMALL, ...FEW_TOKENS, 'And a prompt "ba"', SENT];
  const script = await scriptFor([...steps, 'Then every answer has 9 tokens'], await serverPath());
  const refused = await run(script, [await serverPath(), '--api-key', 'unknown']);
  expect([refused.exitCode, refused.stderr]).to.deep.equal([125, 'Cannot tell: there is nothing to compare.']);
  const table = ['Then the tokens and logprobs are:', '| token | logprob |', '| 300 | -0.1 |'];
  expect((await run(await scriptFor([...steps, ...table], await serverPath()), [])).exitCode).to.equal(125);
});

test('repro.sh cannot tell of a stream that opens and ends, and whose pieces do not fit', async () => {
  const steps = [
    'Given the generated model "thinker-channels"',
    'And a request to "/v1/responses" with {"input": "Hi", "temperature": 0, "max_output_tokens": 8, "stream": true}',
    SENT,
    'Then every reply is whole',
  ];
  expect((await run(await scriptFor(steps, await serverPath('b8224')), [])).exitCode).to.equal(125);
});

test('repro.sh writes the presets of a router, waits for its sleep and sends its headers', async () => {
  const steps = [
    `Given a router with a preset "one" of the generated model "small" and the flags "--samplers 'top_k;temperature'"`,
    'And the server flags "--sleep-idle-seconds 1"',
    'And every request has {"model": "one", "temperature": 2, "n_predict": 8}',
    'And a prompt "Once upon a time"',
    'And it has the header "X-Request-Id: it\'s mine"',
    SENT,
    'And the server falls asleep',
    'Given the same request again',
    SENT,
    'Then the setting gives the answer that comes without the router',
  ];
  const script = await scriptFor(steps, await serverPath());
  expect(readFileSync(script, 'utf8'))
    .to.match(/^ {2}until_asleep$/m)
    .and.match(/^ {2}with_header /m);
  expectFailure(await run(script, []), 'without the router');
  const mended = await run(script, [await serverPath(), '--samplers', 'top_k;temperature']);
  expect(mended.exitCode, mended.all).to.equal(0);
});

test('issue.md tells a model from a draft model of the same file name', async () => {
  const folder = scratch({ 'a/m.gguf': await modelBytes(), 'b/m.gguf': await modelBytes() });
  const [model, draft] = ['a', 'b'].map((name) => ({ kind: 'file', path: join(folder, name, 'm.gguf') }));
  const server = { model, speculation: { kind: 'draft', model: draft, maxTokens: 4 }, flags: [] };
  const finding = { kind: 'crash', cause: 'SIGABRT', summary: 'It died.', details: [] };
  const bundle = {
    plan: { flags: [], actions: [{ do: 'launch', server }] },
    history: { launches: [{ purpose: 'plan', args: ['-m', model.path, '-md', draft.path] }], exchanges: [] },
    result: { finding },
    server: { name: 'b9222' },
    machine: { cpu: 'A CPU', platform: 'linux-x64' },
  };
  const reproduction = new Reproduction(folder, bundle, await Launcher.find(await serverPath(), surroundings));
  await reproduction.writeScript(30, 1);
  await reproduction.writeIssue({ finding, trials: { failed: 1, total: 1 }, cures: [], noCures: [] });
  expect(readFileSync(join(folder, 'issue.md'), 'utf8')).to.contain('llama-server -m m.gguf -md 2-m.gguf');
});

const TWO_SEEDS = ['And 32 max tokens to predict', 'And the prompt "ba" with seeds 1 and 2', SENT];
const PLANTED = {
  'seed-constant': [
    ['gave the same answer as', ...TWO_SEEDS, 'Then all predictions are different'],
    ['draws the same random numbers', ...TWO_SEEDS, 'Then all draw different random numbers'],
  ],
  'draws-carried-over': [
    ['other random numbers', 'And 2 prompts "ba"', SENT, 'Then all draw the same random numbers'],
    ['differs from request 1', 'And 2 prompts "ba"', SENT, 'Then all predictions are equal'],
  ],
  'server-error': [['got 500', 'And a prompt "ba"', SENT, AS_ALONE]],
  'dropped-from-text': [['its tokens spell', ...FEW_TOKENS, 'And a prompt "ba"', SENT, 'Then every reply is whole']],
  'no-stop-event': [
    ['without its stop event', 'And a prompt "ba" with {"stream": true}', SENT, 'Then every reply is whole'],
  ],
};

for (const [fault, cases] of Object.entries(PLANTED)) {
  test(`repro.sh shows the planted fault ${fault}, and passes without it`, async () => {
    const server = await faultyServer({ fault });
    for (const [says, ...steps] of cases) {
      const script = await scriptFor([SMALL, ...steps], server);
      const port = await reservePort();
      expectFailure(await run(script, [], { REPRO_PORT: String(port.number) }).finally(() => port.release()), says);
      const mended = await run(script, [], { LLAMA_SERVER_BIN_PATH: await serverPath() });
      expect(mended.exitCode, mended.all).to.equal(0);
    }
  });
}

test("a user's text stays text, and no server or folder is left behind", async () => {
  const text = "'; touch owned; ' $(touch owned) `touch owned` \\\" %s \\\\ #";
  const steps = [
    `And a prompt "ba" with {"prompt": "${text}\\n", "grammar": ${JSON.stringify(`root ::= "${text}"`)}, "n_predict": 99}`,
    'And the server flags "--alias \'$(touch owned)\'"',
    SENT,
    'Then every text lacks "$(touch owned) `touch owned` \\" %s"',
  ];
  const real = await serverPath();
  const folder = scratch({ server: `#!/bin/sh\n"${real}" "$@" &\necho $! >>"$0.pids"\nwait $!\n` });
  const script = await scriptFor([SMALL, ...steps], real);
  const [cwd, temporary] = [scratch(), scratch()];
  expectFailure(
    await run(script, [join(folder, 'server')], { TMPDIR: temporary }, cwd),
    'should not contain "$(touch owned)',
  );
  expect([...readdirSync(cwd), ...readdirSync(temporary)]).to.deep.equal([]);
  expect(existsSync(join(script, '../owned'))).to.equal(false);
  for (const pid of readFileSync(join(folder, 'server.pids'), 'utf8').trim().split('\n')) {
    expect((await execa('ps', ['-o', 'stat=', '-p', pid], { reject: false })).stdout).to.match(/^(Z.*)?$/);
  }
  const broken = await run(script, [join(folder, 'missing')]);
  expect([broken.exitCode, broken.stderr]).to.satisfy(([code, said]) => code === 125 && said.includes('does not run'));
});

async function scriptFor(steps, server) {
  const { plan, history, ...result } = await playOne(scenario(...steps), { server });
  expect(result.status, result.reason).to.equal('failed');
  const folder = join(scratch(), "C: it's here");
  await new Reproduction(folder, { plan, history, result }, await Launcher.find(server, surroundings)).writeScript(
    plan.timeoutSeconds ?? 30,
    1,
  );
  return join(folder, 'repro.sh');
}

function run(script, args, env = {}, cwd = scratch()) {
  return execa('sh', [script, ...args], {
    cwd,
    env: { ...plainEnv, ...env },
    extendEnv: false,
    reject: false,
    all: true,
  });
}

function expectFailure({ exitCode, all }, says) {
  expect(exitCode, all).to.equal(1);
  expect(all).to.contain(says);
}
