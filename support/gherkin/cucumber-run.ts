import { Writable } from 'node:stream';

import { type IFilterablePickle, runCucumber } from '@cucumber/cucumber/api';

import { messageOf, SetupError } from '../core/errors.js';
import { PACKAGE_ROOT } from '../core/package.js';
import type { Library } from './library.js';
import type { FoundScenario } from './scenarios.js';

const KEPT_CHARACTERS = 2000;
const PLUGIN = new URL('pickles-plugin.js', import.meta.url).href;

/** The hooks that Cucumber would run around every file, and that we want once around them all. */
export type AllHooks = 'beforeTestRunHookDefinitions' | 'afterTestRunHookDefinitions';

/** Runs one scenario, or these hooks with none. Returns the start of what its first failed step or hook said. */
export async function runInCucumber(library: Library, work: FoundScenario | AllHooks): Promise<string> {
  const hooks = typeof work === 'string' ? { [work]: library[work] } : {};
  const pickles = typeof work === 'string' ? [] : [pickleOf(work)];
  const support: Library = { ...library, beforeTestRunHookDefinitions: [], afterTestRunHookDefinitions: [], ...hooks };
  let said = '';
  const sink = new Writable({ write: (_chunk, _encoding, done) => done() });
  await runCucumber(
    {
      // Cucumber asks its plugins for scenarios only if it has read a file.
      sources: {
        paths: ['fixtures/empty.feature'],
        defaultDialect: 'en',
        names: [],
        tagExpression: '',
        order: 'defined',
      },
      plugins: { specifiers: [PLUGIN], options: { pickles } as never },
      support,
      runtime: {
        dryRun: false,
        failFast: false,
        filterStacktraces: false,
        parallel: 0,
        retry: 0,
        retryTagFilter: '',
        strict: true,
        worldParameters: {},
      },
      // It must have a formatter, and this one needs no feature's text.
      formats: { stdout: 'message', files: {}, publish: false, options: {} },
    },
    { cwd: PACKAGE_ROOT, stdout: sink, stderr: sink, env: {} },
    ({ testStepFinished }) => (said ||= testStepFinished?.testStepResult.message ?? ''),
  ).catch((error: unknown) => {
    if (!(error instanceof Error && error.message.includes('All hook errored'))) throw error;
    throw new SetupError(`In a step file, ${error.message}: ${messageOf(error.cause)}`);
  });
  return said.slice(0, KEPT_CHARACTERS);
}

function pickleOf({ document, pickle, line }: FoundScenario): IFilterablePickle {
  return { gherkinDocument: document, pickle, location: { line } };
}
