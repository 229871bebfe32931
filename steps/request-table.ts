// Queues a request for each row of a table.
import { SetupError } from '../support/core/errors.js';
import type { JsonObject } from '../support/core/json.js';
import type { DataTable } from '../support/gherkin/authoring.js';
import type { World } from '../support/gherkin/world.js';
import { chatMessageOf, promptOf, queue } from './queueing.js';
import { settingNamed, valueOf } from './settings.js';
import { tidy, wholeNumber } from './values.js';

const INPUTS = new Map([
  ['prompt', promptOf],
  ['chat message', chatMessageOf],
]);
const COPIES = 'copies';
const EXAMPLE = '| prompt | seed | temperature |';

export function queueTable(world: World, amount: number, table: DataTable | string): void {
  if (typeof table === 'string')
    throw new SetupError(`this step takes a table, and has a doc string. Begin one with ${EXAMPLE}.`);
  const [header = [], ...rows] = table.raw();
  const columns = columnsOf(header.map(tidy), world);
  if (rows.length === 0) throw new SetupError('the table has no row under its first, so it queues nothing. Add one.');
  if (amount > 1 && amount !== rows.length)
    throw new SetupError(`the step says ${amount}, and its table has ${rows.length}. Write "the" in its place.`);
  world.plan.requests.asGroup(() => {
    for (const [place, row] of rows.entries()) {
      try {
        queueRow(world, new Map(columns.flatMap((name, column) => (row[column] ? [[name, row[column]]] : []))));
      } catch (error) {
        if (error instanceof SetupError)
          error.message = `in row ${place + 1} under the table's first, ${error.message}`;
        throw error;
      }
    }
  });
}

function columnsOf(header: string[], { plan }: World): string[] {
  const own = header.map((cell) => [...INPUTS.keys(), COPIES].find((name) => name === cell.toLowerCase()));
  if (!own.some((name) => INPUTS.has(name ?? '')))
    throw new SetupError(`the table's first row must name its columns, with "prompt" among them, as in ${EXAMPLE}.`);
  const columns = header.map((cell, place) => own[place] ?? settingNamed(cell, plan.requests));
  const twice = columns.find((name, place) => columns.indexOf(name) !== place);
  if (twice !== undefined) throw new SetupError(`the table has two columns for the ${twice}. Remove one.`);
  return columns;
}

/** An empty cell is left out, so that its setting has the scenario's value. */
function queueRow(world: World, cells: Map<string, string>): void {
  const wanted = [...INPUTS].flatMap(([name, make]) => (cells.has(name) ? [make(cells.get(name)!)] : []));
  if (wanted.length !== 1) throw new SetupError('there must be one prompt or chat message. Fill in one such cell.');
  const shared: JsonObject = {};
  for (const [name, cell] of cells) {
    if (!INPUTS.has(name) && name !== COPIES) shared[name] = valueOf(name, /^["[{]/.test(cell) ? cell : tidy(cell));
  }
  queue(world, wanted, wholeNumber(tidy(cells.get(COPIES) ?? '1'), 1), { shared, json: {} });
}
