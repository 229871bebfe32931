import { figure } from '../../core/wording.js';
import { groupsOf, LABELS, MARKS, type ReportRow } from '../row.js';
import { type Markup, markup } from './markup.js';

const MAX_COLUMNS = 8;

export type AnchorOf = (row: ReportRow) => string;

/** The examples of one outline. One of its parameters runs across the top where that fills the table; the rest run down. */
export function renderGrid(rows: readonly ReportRow[], anchorOf: AnchorOf): Markup {
  const keys = [...new Set(rows.flatMap(({ result }) => Object.keys(result.example ?? {})))];
  const varying = keys.filter((key) => groupBy(rows, [key]).length > 1);
  const across = varying.findLast((key) => fillsTable(rows, key, varying));
  const down = varying.length === 0 ? keys : varying.filter((key) => key !== across);
  const columns = across === undefined ? [''] : [...new Set(rows.map((row) => valueOf(row, across)))];

  const heads =
    across === undefined
      ? markup`<th scope="col">result</th>`
      : columns.map((value) => markup`<th scope="col"><span>${across}</span> ${value}</th>`);
  const lines = groupBy(rows, down).map((line) => {
    const cells = columns.map((value) => line.filter((row) => across === undefined || valueOf(row, across) === value));
    return markup`
      <tr>
        ${down.map((key) => markup`<th scope="row">${line[0] && valueOf(line[0], key)}</th>`)}
        ${cells.map((cell) => markup`<td>${cell.map((row) => renderCell(row, anchorOf))}</td>`)}
      </tr>`;
  });
  return markup`
    <figure class="grid">
      <figcaption>${rows[0]?.result.outline}</figcaption>
      <div class="scroll"><table>
        <thead><tr>${down.map((key) => markup`<th scope="col"><span>${key}</span></th>`)}${heads}</tr></thead>
        <tbody>${lines}</tbody>
      </table></div>
    </figure>`;
}

function renderCell(row: ReportRow, anchorOf: AnchorOf): Markup {
  const { result, category, tone } = row;
  const { finding } = result;
  const size =
    finding?.kind === 'drift' && finding.difference && markup` <small>${figure(finding.difference.largest)}</small>`;
  const word = finding?.kind ?? LABELS[category];
  const label = `${result.id}: ${LABELS[category]}${finding ? `, ${finding.kind}` : ''}`;
  return markup`<a class="cell ${tone}" href="#${anchorOf(row)}" aria-label="${label}">${MARKS[tone]} ${word}${size}</a>`;
}

function fillsTable(rows: readonly ReportRow[], across: string, varying: readonly string[]): boolean {
  const others = varying.filter((key) => key !== across);
  const columns = groupBy(rows, [across]).length;
  return others.length > 0 && columns <= MAX_COLUMNS && rows.length > 0.6 * columns * groupBy(rows, others).length;
}

function groupBy(rows: readonly ReportRow[], keys: readonly string[]): ReportRow[][] {
  return groupsOf(rows, (row) => JSON.stringify(keys.map((key) => valueOf(row, key))));
}

function valueOf({ result: { example = {} } }: ReportRow, key: string): string {
  return (Object.hasOwn(example, key) && example[key]) || '–';
}
