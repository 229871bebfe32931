import { Writable } from 'node:stream';

import { runCucumber } from '@cucumber/cucumber/api';

import { messageOf, SetupError } from '../core/errors.js';
import type { Library } from './library.js';

const KEPT_CHARACTERS = 2000;

/** The hooks that Cucumber would run around every file, and that we want once around them all. */
export type AllHooks = 'beforeTestRunHookDefinitions' | 'afterTestRunHookDefinitions';

export interface CucumberRun {
  library: Library;
  cwd: string;
  /** A feature to run, or the hooks to run with none. */
  work: { file: string } | { hooks: AllHooks };
  parameters: Record<string, number>;
}

/** Returns the start of what its first failed step or hook said. */
export async function runInCucumber({ library, cwd, work, parameters }: CucumberRun): Promise<string> {
  const hooks = 'hooks' in work ? { [work.hooks]: library[work.hooks] } : {};
  const support: Library = { ...library, beforeTestRunHookDefinitions: [], afterTestRunHookDefinitions: [], ...hooks };
  let said = '';
  const sink = new Writable({ write: (_chunk, _encoding, done) => done() });
  const paths = 'file' in work ? [work.file] : [];
  await runCucumber(
    {
      sources: { paths, defaultDialect: 'en', names: [], tagExpression: '', order: 'defined' },
      support,
      runtime: {
        dryRun: false,
        failFast: false,
        filterStacktraces: false,
        parallel: 0,
        retry: 0,
        retryTagFilter: '',
        strict: true,
        worldParameters: parameters,
      },
      // It must have a formatter, and this one does the least.
      formats: { stdout: 'rerun', files: {}, publish: false, options: {} },
    },
    { cwd, stdout: sink, stderr: sink, env: {} },
    ({ testStepFinished }) => (said ||= testStepFinished?.testStepResult.message ?? ''),
  ).catch((error: unknown) => {
    if (!(error instanceof Error && error.message.includes('All hook errored'))) throw error;
    throw new SetupError(`In a step file, ${error.message}: ${messageOf(error.cause)}`);
  });
  return said.slice(0, KEPT_CHARACTERS);
}
