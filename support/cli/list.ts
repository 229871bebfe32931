import { count } from '../core/wording.js';
import { printable } from '../report/text.js';
import type { Console } from './console.js';
import type { SuiteFlags } from './options.js';
import { loadSuite } from './suite-input.js';

/** A line for each selected scenario. Its place is an argument for `run`, and its id one for `--name`. */
export async function list(
  console: Console,
  features: string[],
  options: SuiteFlags,
  comparing = false,
): Promise<number> {
  const { scenarios } = await loadSuite(console, features, options, comparing);
  for (const { file, line, id } of scenarios) console.print(printable(`${file}:${line}  ${id}`));
  console.warn(`${count(scenarios.length, 'scenario')} selected, and none run.`);
  return 0;
}
