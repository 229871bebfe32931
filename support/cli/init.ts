import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';

import { PACKAGE_ROOT } from '../core/package.js';
import { asRecord, writeUnlessThere } from '../store/output.js';
import type { Console } from './console.js';

const FEATURES = 'features/**/*.feature';
const OWN_STEPS = 'features/**/*.{js,cjs,mjs}';
const SUPPORT = 'features/support/lockstep.mjs';
const GLUE = 'node_modules/llama-lockstep/dist/steps/*.js';
const CUCUMBER = '@cucumber/cucumber';

interface Starter {
  /** The file is written under the first of these names, unless a file with any of them exists. */
  names: string[];
  text: string;
  /** What the user's own file must hold in its place. */
  needs?: string;
}

export async function init(console: Console): Promise<number> {
  const { cwd } = console.surroundings;
  for (const { names, text, needs } of await starters()) {
    const name = names.find((each) => existsSync(join(cwd, each))) ?? names[0]!;
    if (await writeUnlessThere(join(cwd, name), text)) console.print(`Wrote ${name}`);
    else {
      const isOurs = (await readFile(join(cwd, name), 'utf8').catch(() => '')) === text;
      console.print(`Kept ${name}${needs && !isOurs ? `. See that it ${needs}` : ''}`);
    }
  }
  console.print(
    isInstalledIn(cwd)
      ? '\nRun the feature with either of:\n  npx lockstep run features\n  npx cucumber-js'
      : '\nRun the feature with:\n  lockstep run features\n' +
          'For cucumber-js and for editors, run "npm install && npm pack" in Lockstep\'s clone, and install that archive here:\n' +
          '  npm install --save-dev path/to/llama-lockstep-*.tgz',
  );
  return 0;
}

async function starters(): Promise<Starter[]> {
  return [
    { names: ['features/first.feature'], text: await readFile(join(PACKAGE_ROOT, 'fixtures/first.feature'), 'utf8') },
    { names: [SUPPORT], text: "import 'llama-lockstep/steps';\n", needs: "imports 'llama-lockstep/steps'" },
    {
      names: ['json', 'js', 'cjs', 'mjs', 'yaml', 'yml'].map((ending) => `cucumber.${ending}`),
      text: asRecord({ default: { paths: [FEATURES], import: [OWN_STEPS] } }),
      needs: `imports ${SUPPORT}`,
    },
    {
      names: ['.vscode/settings.json'],
      text: asRecord({ 'cucumber.features': [FEATURES], 'cucumber.glue': [GLUE, OWN_STEPS] }),
      needs: `has "${GLUE}" in "cucumber.glue"`,
    },
  ];
}

/** Steps work only under the copy of Cucumber that they import. */
function isInstalledIn(project: string): boolean {
  const own = createRequire(join(project, 'package.json'));
  try {
    return own.resolve(CUCUMBER) === createRequire(own.resolve('llama-lockstep/package.json')).resolve(CUCUMBER);
  } catch {
    return false;
  }
}
