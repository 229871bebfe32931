import type { Finding } from '../../core/finding.js';
import type { Result } from '../../core/run.js';
import { figure, shorten } from '../../core/wording.js';
import { commandsOf, lastWordsOf, placeOf, sentencesOf } from '../account.js';
import { stepsOf } from '../changes.js';
import type { ReportContext } from '../context.js';
import { LABELS, MARKS, type ReportRow } from '../row.js';
import { duration } from '../text.js';
import { type Content, type Markup, markup, preformatted } from './markup.js';
import { renderGaps, renderSpans } from './plots.js';
import { renderDecoys, renderTexts } from './texts.js';

const MAX_LOG_LINES = 200;
const MAX_LINE_LENGTH = 2_000;
const STARTS = { serial: 'one at a time', gate: 'together, in a fixed order', race: 'together, in no fixed order' };

/** One scenario: a row that opens to all that is known of it. The filters read its data attributes. */
export function renderCard(
  row: ReportRow,
  anchor: string,
  isOpen: boolean,
  context: ReportContext,
  title = renderTitle(row),
): Markup {
  const { result, base, category, tone, changes } = row;
  const { finding } = result;
  const said = finding ? undefined : result.request?.said;
  return markup`
    <details class="card ${tone}" id="${anchor}" data-categories="${category}${row.isChanged && ' changed'}" data-kind="${finding?.kind}"
      data-tags="${result.tags.join(' ')}" data-feature="${result.feature}"${isOpen && ' open'}>
      <summary>
        <span class="mark" aria-hidden="true">${MARKS[tone]}</span>
        ${title}
      </summary>
      <div class="body">
        ${changes.length > 0 && markup`<p class="change">${changes.join(' ')}</p>`}
        ${base && markup`<div class="pair">${renderSide('Base', base)}${renderSide('Head', result)}</div>`}
        ${renderAccount(result)}
        ${row.change && renderTexts(row.change, result.request && 'word')}
        ${result.smallest && renderSmallest(result)}
        ${said && markup`<div class="pane"><p class="label">Its answer</p><p class="text">${said}</p></div>`}
        ${base?.finding && markup`<details class="more"><summary>The base's finding</summary>${renderAccount(base)}</details>`}
        ${renderList('Evidence', result.evidence)}${renderList('Notes', [...(result.caveats ?? []), ...result.notes])}
        ${renderCommands(result, context)}${renderFacts(result)}
      </div>
    </details>`;
}

function renderSmallest(result: Result): Markup {
  const { summary, difference } = result.smallest!.finding;
  return markup`
    <div><p class="label">At its smallest</p><pre class="steps"><code>${preformatted(stepsOf(result))}</code></pre></div>
    <p>${summary}</p>${difference && renderTexts(difference)}`;
}

function renderTitle({ result: { name, id, finding }, category }: ReportRow): Markup {
  return markup`
    <span class="title"><span>${name}</span> <code>${id}</code></span>
    <span class="badges">
      ${finding && markup`<span class="badge kind">${finding.kind}</span> `}
      <span class="badge">${LABELS[category]}</span>
    </span>`;
}

function renderAccount(result: Result): Markup {
  const [first, ...rest] = sentencesOf(result).map((sentence) => shorten(sentence, MAX_LINE_LENGTH));
  return markup`
    ${first !== undefined && markup`<p class="lead">${first}</p>`}
    ${rest.length > 0 && markup`<ul>${rest.map((sentence) => markup`<li>${sentence}</li>`)}</ul>`}
    ${result.finding && renderFigures(result.finding)}`;
}

function renderFigures(finding: Finding): Markup {
  const { difference, spans = [], log = [] } = finding;
  const plots = [difference && renderGaps(difference), renderSpans(spans)].filter((plot) => plot !== undefined);
  const lines = log.slice(-MAX_LOG_LINES).map((line) => shorten(line, MAX_LINE_LENGTH));
  return markup`
    ${finding.decoys && renderDecoys(finding.decoys)}
    ${difference && renderTexts(difference)}
    ${plots.length > 0 && markup`<div class="plots">${plots}</div>`}
    ${
      lines.length > 0 &&
      markup`
        <details class="more"${lastWordsOf(finding).length > 0 && ' open'}>
          <summary>The server's last log lines</summary>
          <pre class="log" tabindex="0"><code>${preformatted(lines)}</code></pre>
        </details>`
    }`;
}

function renderSide(label: string, { status, finding, reason, outputHash }: Result): Markup {
  const size = finding?.difference?.largest;
  return markup`
    <div class="pane side">
      <p class="label">${label}</p>
      <p><strong>${finding?.kind ?? status}</strong>${size !== undefined && size > 0 && `, by ${figure(size)}`}
        ${' '}<span class="hash">output <code>${outputHash.slice(0, 10)}</code></span></p>
      ${label === 'Base' && (finding ?? reason) !== undefined && markup`<p>${finding?.summary ?? reason}</p>`}
    </div>`;
}

function renderList(title: string, items: readonly string[]): Content {
  if (items.length === 0) return undefined;
  return markup`<div><p class="label">${title}</p><ul>${items.map((item) => markup`<li>${item}</li>`)}</ul></div>`;
}

function renderCommands(result: Result, context: ReportContext): Content {
  const commands = commandsOf(result, context).map(
    (command) => markup`<div class="command"><code>${command}</code><button type="button" hidden>Copy</button></div>`,
  );
  return commands.length > 0 && markup`<div><p class="label">To see it again</p>${commands}</div>`;
}

function renderFacts(result: Result): Markup {
  const facts = [
    placeOf(result),
    result.tags.join(' '),
    result.models.map(({ name }) => name).join(', '),
    ...(result.request
      ? []
      : [STARTS[result.start], `output ${result.outputHash.slice(0, 10)}`, duration(result.durationMs)]),
  ];
  return markup`<p class="facts">${facts.filter((fact) => fact !== '').join(' · ')}</p>`;
}
