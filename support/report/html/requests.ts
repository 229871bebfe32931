import type { Condition } from '../../core/survey.js';
import { callText, conditionsIn, conditionText, type RequestResult, TABLE_KEY, verdictText } from '../requests.js';
import type { Row } from '../row.js';
import { type Markup, markup } from './markup.js';

/** The table of a check. Each row is a card, which opens onto its diff. */
export function renderRequestTable(all: readonly Row[], cardOf: (row: Row, title?: Markup) => Markup): Markup {
  const rows = all.filter(({ result }) => result.request);
  const conditions = conditionsIn(rows.map(({ result }) => result as RequestResult));
  return markup`
    <div class="cards">${all.filter(({ result }) => !result.request).map((row) => cardOf(row))}</div>
    <section class="requests">
      <div class="heading" aria-hidden="true">
        <span class="title">request</span><span class="verdict">verdict</span>
        <span class="cells">${conditions.map((name) => markup`<span>${name}</span>`)}<span class="call">closest call</span></span>
      </div>
      <div class="cards">${rows.map((row) => cardOf(row, renderCells(row.result as RequestResult, conditions)))}</div>
      <p class="facts">${TABLE_KEY.join(' ')}</p>
    </section>`;
}

function renderCells({ id, request }: RequestResult, conditions: Condition[]): Markup {
  const cells = conditions.map((name) => {
    const counts = request.conditions[name];
    const tone = !counts ? 'quiet' : counts.differed > 0 ? 'bad' : 'good';
    return markup`<span class="${tone}"><small>${name}</small> <b>${conditionText(request, name)}</b></span>`;
  });
  return markup`
    <span class="title">${id}</span>
    <span class="verdict${request.fragile && request.pinned !== 'changed' && ' unsure'}"><span class="badge">${verdictText(request)}</span></span>
    <span class="cells">${cells}<span class="call"><small>closest call</small> ${callText(request)}</span></span>`;
}
