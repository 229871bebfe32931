import { type Column, columnsOf, type RequestResult, TABLE_KEY, verdictText } from '../requests.js';
import type { ReportRow } from '../row.js';
import { type Markup, markup } from './markup.js';

/** The table of a check. Each row is a card, which opens onto its diff. */
export function renderRequestTable(
  all: readonly ReportRow[],
  cardOf: (row: ReportRow, title?: Markup) => Markup,
): Markup {
  const rows = all.filter(({ result }) => result.request);
  const columns = columnsOf(rows.map(({ result }) => result as RequestResult));
  return markup`
    <div class="cards">${all.filter(({ result }) => !result.request).map((row) => cardOf(row))}</div>
    <section class="requests">
      <div class="heading" aria-hidden="true">
        <span class="title">request</span><span class="verdict">verdict</span>
        <span class="cells">${columns.map((column) => markup`<span class="${widthOf(column)}">${column.heading}</span>`)}</span>
      </div>
      <div class="cards">${rows.map((row) => cardOf(row, renderCells(row.result as RequestResult, columns)))}</div>
      <p class="facts">${TABLE_KEY.join(' ')}</p>
    </section>`;
}

function renderCells({ id, request }: RequestResult, columns: Column[]): Markup {
  const cells = columns.map((column) => {
    const { heading, condition, textOf } = column;
    const counts = condition && request.conditions[condition];
    const tone = !counts ? 'quiet' : counts.differed > 0 ? 'bad' : 'good';
    const text = condition ? markup`<b>${textOf(request)}</b>` : textOf(request);
    return markup`<span class="${tone} ${widthOf(column)}"><small>${heading}</small> ${text}</span>`;
  });
  return markup`
    <span class="title">${id}</span>
    <span class="verdict"><span class="badge">${verdictText(request)}</span></span>
    <span class="cells">${cells}</span>`;
}

function widthOf({ heading }: Column): string {
  return heading === 'closest call' ? 'call' : heading === 'pinned' ? 'pin' : 'narrow';
}
