import type { Result } from '../core/run.js';
import { count } from '../core/wording.js';
import { renderResult } from '../report/terminal.js';
import { printable } from '../report/text.js';
import { readKnown } from '../store/known.js';
import { conclude } from './conclude.js';
import type { Console } from './console.js';
import type { ServerOptions, SuiteFlags } from './options.js';
import { loadSuite, runSuite } from './run-suite.js';
import { openTarget } from './target.js';

interface RunOptions extends ServerOptions, SuiteFlags {
  known?: string;
  strict?: boolean;
}

export async function run(console: Console, features: string[], options: RunOptions): Promise<number> {
  const suite = await loadSuite(console, features, options);
  const listed = await readKnown(options.known);
  const target = await openTarget(console, options);
  console.print(printable(`Running ${count(suite.scenarios.length, 'scenario')} on ${target.info.name}`));
  const onResult = (result: Result): void =>
    console.print(renderResult(result, { folder: options.out, server: target.info, colour: console.colour }));
  const known = options.strict ? [] : listed;
  return conclude(
    console,
    options.out,
    await runSuite(console, options, { suite, target, command: 'run', known, onResult }),
  );
}
