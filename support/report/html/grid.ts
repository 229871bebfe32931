import { figure } from '../../core/wording.js';
import { type Entry, LABELS, MARKS } from '../entry.js';
import { type Markup, markup } from './markup.js';

const MAX_COLUMNS = 8;

export type AnchorOf = (entry: Entry) => string;

/** The examples of one outline. One of its parameters runs across the top where that fills the table; the rest run down. */
export function renderGrid(entries: readonly Entry[], anchorOf: AnchorOf): Markup {
  const keys = [...new Set(entries.flatMap(({ result }) => Object.keys(result.example ?? {})))];
  const varying = keys.filter((key) => groupBy(entries, [key]).length > 1);
  const across = varying.findLast((key) => fillsTable(entries, key, varying));
  const down = varying.length === 0 ? keys : varying.filter((key) => key !== across);
  const columns = across === undefined ? [''] : [...new Set(entries.map((entry) => valueOf(entry, across)))];

  const heads =
    across === undefined
      ? markup`<th scope="col">result</th>`
      : columns.map((value) => markup`<th scope="col"><span>${across}</span> ${value}</th>`);
  const rows = groupBy(entries, down).map((row) => {
    const cells = columns.map((value) =>
      row.filter((entry) => across === undefined || valueOf(entry, across) === value),
    );
    return markup`
      <tr>
        ${down.map((key) => markup`<th scope="row">${row[0] && valueOf(row[0], key)}</th>`)}
        ${cells.map((cell) => markup`<td>${cell.map((entry) => renderCell(entry, anchorOf))}</td>`)}
      </tr>`;
  });
  return markup`
    <figure class="grid">
      <figcaption>${entries[0]?.result.outline}</figcaption>
      <div class="scroll"><table>
        <thead><tr>${down.map((key) => markup`<th scope="col"><span>${key}</span></th>`)}${heads}</tr></thead>
        <tbody>${rows}</tbody>
      </table></div>
    </figure>`;
}

function renderCell(entry: Entry, anchorOf: AnchorOf): Markup {
  const { result, standing, tone } = entry;
  const { finding } = result;
  const size =
    finding?.kind === 'drift' && finding.difference && markup` <small>${figure(finding.difference.largest)}</small>`;
  const word = finding?.kind ?? LABELS[standing];
  const label = `${result.id}: ${LABELS[standing]}${finding ? `, ${finding.kind}` : ''}`;
  return markup`<a class="cell ${tone}" href="#${anchorOf(entry)}" aria-label="${label}">${MARKS[tone]} ${word}${size}</a>`;
}

function fillsTable(entries: readonly Entry[], across: string, varying: readonly string[]): boolean {
  const others = varying.filter((key) => key !== across);
  const columns = groupBy(entries, [across]).length;
  return (
    others.length > 0 && columns <= MAX_COLUMNS && entries.length > 0.6 * columns * groupBy(entries, others).length
  );
}

function groupBy(entries: readonly Entry[], keys: readonly string[]): Entry[][] {
  return groupsOf(entries, (entry) => JSON.stringify(keys.map((key) => valueOf(entry, key))));
}

/** In the order in which each group is first met. */
export function groupsOf(entries: readonly Entry[], keyOf: (entry: Entry) => string): Entry[][] {
  const groups = new Map<string, Entry[]>();
  for (const entry of entries) {
    const key = keyOf(entry);
    if (!groups.get(key)?.push(entry)) groups.set(key, [entry]);
  }
  return [...groups.values()];
}

function valueOf({ result: { example = {} } }: Entry, key: string): string {
  return (Object.hasOwn(example, key) && example[key]) || '–';
}
