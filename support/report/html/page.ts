import { createHash } from 'node:crypto';

import { KINDS } from '../../core/kind.js';
import type { Run } from '../../core/run.js';
import { nameOf } from '../../runs/catalogue.js';
import { machineOf, variablesOf } from '../../runs/machine.js';
import { bugsOf, bugTallyOf } from '../bugs.js';
import type { Against } from '../context.js';
import { caveatsOf, comparisonTallyOf, fixedOf, headlineOf, LEADING_CAVEATS, racesOf, tallyOf } from '../headline.js';
import { requestsIn } from '../requests.js';
import { groupsOf, LABELS, MARKS, needsAttention, problemsOf, type ReportRow, rowsOf, summaryOf } from '../row.js';
import { duration } from '../text.js';
import { renderCard } from './card.js';
import { type AnchorOf, renderGrid } from './grid.js';
import { type Content, Markup, markup } from './markup.js';
import { renderRequestTable } from './requests.js';
import { SCRIPT } from './script.js';
import { STYLE } from './style.js';

const MAX_OPEN = 3;
/** With more scenarios, the page has no square for each, and its features begin closed. */
const MAX_SPREAD_OUT = 150;

type CardOf = (row: ReportRow, isOpen: boolean, title?: Markup) => Markup;

/** One file that loads nothing. All of it can be read with scripts off; the script adds only filters and buttons. */
export function renderHtml(run: Run, against?: Against, folder = '.'): string {
  const rows = rowsOf(run, against);
  const anchors = new Map(rows.map((row, index) => [row, `scenario-${index + 1}`]));
  const anchorOf: AnchorOf = (row) => anchors.get(row) ?? '';
  const cardOf: CardOf = (row, isOpen, cells) =>
    renderCard(row, anchorOf(row), isOpen, { folder, server: run.server }, cells);
  const { title, subject } = headlineOf(run, against?.comparison);
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src ${digestOf(STYLE)}; script-src ${digestOf(SCRIPT)}`;
  const page = markup`
    <!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy}">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta name="color-scheme" content="light dark">
        <link rel="icon" href="data:,">
        <title>${title} · ${subject} · Lockstep</title>
        <style>${new Markup(STYLE)}</style>
      </head>
      <body>
        ${renderHeader(run, against, rows, anchorOf)}
        <main>
          ${renderFilters(rows)}
          ${requestsIn(run).length > 0 ? renderRequestTable(rows, (row, cells) => cardOf(row, !cells, cells)) : renderScenarios(rows, anchorOf, cardOf)}
          <p id="nothing" hidden>No scenario matches these filters.</p>
          ${renderFolded('Fixed, and still on the known list', fixedOf(run))}
        </main>
        <footer>Written by Lockstep ${run.lockstep}. The same facts are in run.json.</footer>
        <script>${new Markup(SCRIPT)}</script>
      </body>
    </html>`;
  return `${page.source}\n`;
}

function renderHeader(run: Run, against: Against | undefined, rows: readonly ReportRow[], anchorOf: AnchorOf): Markup {
  const { tone, title } = headlineOf(run, against?.comparison);
  const caveats = caveatsOf(run, against?.comparison);
  const later = rows.some(needsAttention) ? caveats.splice(LEADING_CAVEATS) : [];
  const build = ({ server }: Run): Markup =>
    markup`${server.name}${server.version && `, version ${server.version}`} <code>${server.fingerprint.slice(0, 10)}</code>`;
  const facts: [string, Content][] = [
    ['Base', against && build(against.base)],
    [against ? 'Head' : 'Server', build(run)],
    ['Machine', `${machineOf(run.machine)}, ${run.machine.platform}`],
    ['Variables', variablesOf(run.server).join(' ')],
    ['Ran', `${run.startedAt.replace(/T(\d\d:\d\d).*Z$/, ' $1 UTC')}, for ${duration(run.durationMs)}`],
  ];
  const byId = new Map(rows.map((row) => [row.result.id, row]));
  const link = (id: string): Markup => markup`<a href="#${anchorOf(byId.get(id)!)}">${id}</a>`;
  const bugs = bugsOf(run).map(({ bug, ids }) => markup`${nameOf(bug)}<ul>${itemsOf(ids.map(link))}</ul>`);
  // The squares repeat the rows below at a glance, so they are kept out of the keyboard's and screen reader's way.
  const squares = (rows.length > MAX_SPREAD_OUT ? [] : rows).map(
    (row) =>
      markup`<a class="${row.tone}" href="#${anchorOf(row)}" tabindex="-1" title="${row.result.id}: ${LABELS[row.category]}"></a>`,
  );
  return markup`
    <header class="${tone}">
      <p class="brand">Lockstep ${against ? 'comparison' : 'report'}</p>
      <h1><span class="mark" aria-hidden="true">${MARKS[tone]}</span>${title}</h1>
      ${!against && bugTallyOf(run).map((line) => markup`<p class="tally">${line}</p>`)}
      <p class="tally">${against ? comparisonTallyOf(against.comparison) : tallyOf(run)}. ${racesOf(run)}</p>
      ${squares.length > 0 && markup`<div class="squares" aria-hidden="true">${squares}</div>`}
      <dl>${facts.map(([name, value]) => value && markup`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>
      ${caveats.length > 0 && markup`<ul class="caveats">${itemsOf(caveats)}</ul>`}
      ${renderFolded('More notes', later)}
      ${renderFolded('Bugs', bugs)}
    </header>`;
}

function renderFolded(title: string, items: readonly Content[]): Content {
  if (items.length === 0) return undefined;
  return markup`<details class="more"><summary>${title} (${items.length})</summary><ul>${itemsOf(items)}</ul></details>`;
}

function itemsOf(items: readonly Content[]): Markup[] {
  return items.map((item) => markup`<li>${item}</li>`);
}

function renderFilters(rows: readonly ReportRow[]): Markup {
  const chips = Object.entries(LABELS).map(([category, label]) => {
    const having = rows.filter((row) => row.category === category || (category === 'changed' && row.isChanged));
    const tone = having.find((row) => row.category === category)?.tone ?? 'quiet';
    return (
      having.length > 0 &&
      markup`<button type="button" class="chip ${tone}" value="${category}" aria-pressed="false">${label} <b>${having.length}</b></button>`
    );
  });
  const kinds = KINDS.filter((kind) => rows.some(({ result }) => result.finding?.kind === kind));
  const tags = [...new Set(rows.flatMap(({ result }) => result.tags))].sort();
  const select = (name: string, values: readonly string[]): Markup => markup`
    <select id="${name}" aria-label="Filter by ${name}">
      <option value="">Any ${name}</option>${values.map((value) => markup`<option>${value}</option>`)}
    </select>`;
  return markup`
    <div id="filters" role="search" hidden>
      <div class="row">
        <input id="search" type="search" placeholder="Search (press /)" aria-label="Search">
        ${select('kind', kinds)}${select('tag', tags)}
        <button type="button" id="expand">Open all</button>
        <button type="button" id="theme" aria-label="Switch between light and dark">◐</button>
      </div>
      <div class="row">${chips}<output id="shown" aria-live="polite"></output></div>
    </div>`;
}

function renderScenarios(rows: readonly ReportRow[], anchorOf: AnchorOf, cardOf: CardOf): Markup {
  const problems = problemsOf(rows);
  const features = groupsOf(rows, ({ result }) => result.file);
  return markup`
    ${
      problems.length > 0 &&
      markup`
        <section>
          <h2>Needs attention</h2>
          <div class="cards">${problems.map((row, index) => cardOf(row, index < MAX_OPEN))}</div>
        </section>`
    }
    ${features.map((feature) => renderFeature(feature, rows.length <= MAX_SPREAD_OUT, anchorOf, cardOf))}`;
}

function renderFeature(rows: readonly ReportRow[], isOpen: boolean, anchorOf: AnchorOf, cardOf: CardOf): Content {
  const examples = rows.filter(({ result }) => result.outline !== undefined && result.example !== undefined);
  const grids = groupsOf(examples, ({ result }) => result.outline ?? '').map((outline) =>
    renderGrid(outline, anchorOf),
  );
  const rest = rows.filter((row) => !needsAttention(row));
  if (grids.length === 0 && rest.length === 0) return undefined;
  const { tone, tally } = summaryOf(rows);
  const above = rows.length - rest.length;
  return markup`
    <details class="feature ${tone}"${isOpen && ' open'}>
      <summary>
        <span class="mark" aria-hidden="true">${MARKS[tone]}</span>
        <h2>${rows[0]?.result.feature} <span>${tally}${above > 0 && `; ${above} listed above`}</span></h2>
      </summary>
      ${grids.length > 0 && markup`<div class="grids">${grids}</div>`}
      <div class="cards">${rest.map((row) => cardOf(row, false))}</div>
    </details>`;
}

function digestOf(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}
