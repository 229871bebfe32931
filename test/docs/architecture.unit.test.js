// Holds docs/architecture.md, and the linter's rules for it, against the code.
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import { execa } from 'execa';

import { LAYERS } from '../../scripts/lint-rules.js';
import { ROOT, scratch } from '../helpers/lockstep.js';

const page = readFileSync(join(ROOT, 'docs/architecture.md'), 'utf8');

test('the page lists the layers in the order that the linter holds them to', () => {
  expect([...page.matchAll(/^\| `support\/([\w-]+)\/` /gm)].map(([, name]) => name)).to.deep.equal(LAYERS);
  expect(readdirSync(join(ROOT, 'support'))).to.have.members([...LAYERS, 'index.ts']);
});

test('every file that the page names exists', () => {
  const paths = [...page.matchAll(/`([\w./-]+\/[\w.-]*)`/g)].map(([, path]) => path);
  expect(paths.length).to.be.above(40);
  expect(
    paths.filter((path) => ![ROOT, join(ROOT, 'support')].some((base) => existsSync(join(base, path)))),
  ).to.deep.equal([]);
});

test('no two types share a name', () => {
  const names = ['support', 'steps', 'generator'].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true })
      .filter((file) => file.endsWith('.ts'))
      .map((file) => readFileSync(join(ROOT, folder, file), 'utf8'))
      .flatMap((text) => [...text.matchAll(/^(?:export )?(?:type|interface|class) (\w+)/gm)].map(([, name]) => name)),
  );
  expect(names.length).to.be.above(300);
  expect(names.filter((name, place) => names.indexOf(name) !== place)).to.deep.equal([]);
});

test('the linter refuses what the page forbids, and takes the rest', async () => {
  const refused = {
    'checkers/flag.ts': "export const flags = ['-ub', '1'];",
    'checkers/sentence.ts': 'export const say = (how: string): string => `With --cache-ram 0 it is ${how}.`;',
    'checkers/field.ts': 'export const probabilities = { n_probs: 10 };',
    'engine/route.ts': "export const route = '/completion';",
    'engine/pattern.ts': 'export const slots = /\\/slots\\/.*action=/;',
    'engine/verdict.ts': "export { passed } from '../core/verdict.js';",
    'own-requests/verdict.ts': "export const verdict = { status: 'passed' };",
    'own-requests/equality.ts': "export { measure } from '../checkers/difference.js';",
    'cli/verdict.ts': "export { inconclusive } from '../core/verdict.js';",
    'cli/unmasked.ts': "export { writeAtomically } from '../cache/atomic.js';",
    'engine/backend.ts': "export { spell } from '../backends/llama/spelling.js';",
    'backends/shared/special.ts': "export { spell } from '../llama/spelling.js';",
    'core/upward.ts': "export { judge } from '../checkers/judge.js';",
    'cli/cucumber.ts': "export { Given } from '@cucumber/cucumber';",
    'cache/insides.ts': "export { default } from 'undici/lib/dispatcher/agent.js';",
    'backends/shared/bare.ts': "export { request } from 'node:http';",
    'runs/one.ts': "import type { Other } from './other.js';\nexport type One = Other[];",
    'runs/other.ts': "import type { One } from './one.js';\nexport type Other = One[];",
  };
  const taken = {
    'checkers/words.ts': "export const say = 'A near-tie in a 1/2 batch; raise --timeout.';",
    'backends/shared/client.ts': "export { Client } from 'undici';",
    'engine/target.ts': "export { StartFailure } from '../backends/target.js';",
  };
  const cwd = scratch(
    Object.fromEntries(Object.entries({ ...refused, ...taken }).map(([name, text]) => [`support/${name}`, text])),
  );
  for (const file of ['.oxlintrc.json', 'scripts/lint-rules.js', 'fixtures/llama-options.json', 'package.json'])
    cpSync(join(ROOT, file), join(cwd, file));
  const { stdout } = await execa(join(ROOT, 'node_modules/.bin/oxlint'), ['--format', 'json', 'support'], {
    cwd,
    reject: false,
  });
  const files = JSON.parse(stdout).diagnostics.map(({ filename }) => filename.replace('support/', ''));
  expect([...new Set(files)]).to.have.members(Object.keys(refused));
});
