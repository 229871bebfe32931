import type { KnownEntry, Result, Run } from '../core/run.js';
import { count } from '../core/wording.js';
import type { Suite } from '../gherkin/suite.js';
import { listing } from '../report/listing.js';
import { printable } from '../report/text.js';
import { knownOn, obstaclesOn } from '../runs/catalogue.js';
import { names } from '../runs/known.js';
import { variablesOf } from '../runs/machine.js';
import { updateKnown } from '../runs/update-known.js';
import { changeKnown, openKnown, readKnown } from '../store/known.js';
import { writeReports } from '../store/reports.js';
import { conclude } from './conclude.js';
import type { Console } from './console.js';
import { list } from './list.js';
import type { ServerOptions, SuiteFlags } from './options.js';
import { loadSuite, openSuiteRun } from './suite-input.js';
import { openTarget } from './target.js';
import { watch } from './watch.js';

interface RunOptions extends ServerOptions, SuiteFlags {
  known?: string;
  updateKnown?: string;
  strict?: boolean;
  verbose?: boolean;
  watch?: boolean;
}

export async function run(console: Console, features: string[], options: RunOptions): Promise<number> {
  if (options.list) return list(console, features, options);
  if (options.watch) return watch(console, features, options);
  const suite = await loadSuite(console, features, options);
  const given = options.known === undefined ? undefined : await readKnown(options.known);
  const own = options.updateKnown === undefined ? [] : await openKnown(options.updateKnown);
  const target = await openTarget(console, options);
  const listed = given ?? knownOn(target.info);
  console.print(printable(`Running ${count(suite.scenarios.length, 'scenario')} on ${target.info.name}`));
  const { out: folder, verbose } = options;
  const linesFor = listing(suite.scenarios, { folder, server: target.info, colour: console.colour, verbose });
  const onResult = (result: Result): void => linesFor(result).forEach((text) => console.print(text));
  const known = options.strict ? [] : [...own, ...listed, ...obstaclesOn(target.info)];
  const running = await openSuiteRun(console, options, { suite, target, command: 'run', known, onResult });
  await running.run(suite.scenarios);
  const recorded = await running.record();
  const fixable = isAsShipped(recorded, options) ? known : [...own, ...(given ?? [])];
  const ran = { ...recorded, fixed: recorded.fixed.filter((entry) => fixable.includes(entry)) };
  if (options.updateKnown === undefined || ran.partial) return conclude(console, folder, ran, { verbose });

  // Should the list fail to be written, the findings are still on record.
  await writeReports(folder, ran);
  const lists = { offered: listed, covers: (entry: KnownEntry) => covers(suite, entry) };
  const updated = await changeKnown(options.updateKnown, (now) => updateKnown(ran, { ...lists, own: now }));
  return conclude(console, folder, updated.run, { verbose });
}

/** The shipped list is of the scenarios as written, on a CPU. Anywhere else, a bug that does not show may still be there. */
function isAsShipped({ server, machine }: Run, { model, flags, tolerance }: RunOptions): boolean {
  const changes = [...flags, ...variablesOf(server), ...(machine.devices ?? [])];
  return server.launched && model === undefined && tolerance === undefined && changes.length === 0;
}

/** An entry may also name a scenario that was not selected, or with an early star, those of features that were not given. */
function covers({ unselected }: Suite, entry: KnownEntry): boolean {
  return !/^[^/]*\*/.test(entry.scenario) && !unselected.some((id) => names(entry, id));
}
