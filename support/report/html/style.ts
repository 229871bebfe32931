const LIGHT = `color-scheme: light;
  --page: #f6f7f9; --panel: #fff; --well: #f3f5f8; --line: #dde1e8; --ink: #1a2029; --soft: #59626f; --accent: #2a5bd7;
  --good: #16703c; --bad: #bd2130; --unsure: #875a00; --old: #6b46b8; --quiet: #59626f;`;

const DARK = `color-scheme: dark;
  --page: #0e1116; --panel: #171b22; --well: #11151b; --line: #2b323d; --ink: #e5e9ef; --soft: #9aa4b2; --accent: #7aa5ff;
  --good: #5bcf8a; --bad: #ff8088; --unsure: #e8b84d; --old: #b9a0f5; --quiet: #9aa4b2;`;

/** Each tone's class sets `--tone`, from which everything inside takes its colour. A mark or a word always says the same. */
export const STYLE = `
:root { ${LIGHT} --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, 'DejaVu Sans Mono', monospace; }
@media (prefers-color-scheme: dark) { :root:not([data-theme='light']) { ${DARK} } }
:root[data-theme='dark'] { ${DARK} }
.good, .expected { --tone: var(--good); }
.bad, .actual { --tone: var(--bad); }
.unsure { --tone: var(--unsure); }
.old { --tone: var(--old); }
.quiet { --tone: var(--quiet); }

* { box-sizing: border-box; min-width: 0; --tint: color-mix(in srgb, var(--tone) 11%, var(--panel)); }
[hidden] { display: none !important; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
body { max-width: 72rem; margin: 0 auto; padding: 1.5rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif; overflow-wrap: anywhere; }
h1, h2, p, ul, dl, dd, figure, pre { margin: 0; }
ul { padding-left: 1.2rem; }
code, pre, .text { font: 13px/1.6 var(--mono); }
footer, #nothing { margin-top: 2rem; color: var(--soft); font-size: 13px; text-align: center; }
.brand, .label, dt { color: var(--soft); font-size: 12px; font-weight: 600; letter-spacing: .03em; }
.mark { display: grid; flex: none; place-items: center; width: 1.5em; height: 1.5em; border-radius: 50%;
  background: var(--tint); color: var(--tone); font-weight: 700; line-height: 1; }

header { display: grid; gap: .75rem; padding: 1.25rem 1.5rem; border: 1px solid var(--line);
  border-top: 4px solid var(--tone); border-radius: 12px; background: var(--panel); }
.brand { text-transform: uppercase; letter-spacing: .09em; }
h1 { display: flex; gap: .65rem; align-items: center; font-size: 1.9rem; line-height: 1.15; letter-spacing: -.015em; }
h1 .mark { background: var(--tone); color: var(--panel); font-size: .8em; }
.tally { color: var(--soft); }
.squares { display: flex; flex-wrap: wrap; gap: 3px; }
.squares a { width: 12px; height: 12px; border-radius: 3px; background: var(--tone); }
.squares .good { opacity: .55; }
.squares .quiet { background: none; box-shadow: inset 0 0 0 1px var(--tone); }
.squares .bad { border-radius: 50%; }
dl { display: flex; flex-wrap: wrap; gap: .5rem 2.25rem; padding-top: .75rem; border-top: 1px solid var(--line); font-size: 14px; }
dd code { color: var(--soft); font-size: 12px; }
.caveats { --tone: var(--unsure); padding: .6rem 1rem .6rem 2rem; border-radius: 8px; background: var(--tint); font-size: 14px; }

#filters { position: sticky; top: 0; z-index: 1; display: grid; gap: .5rem; margin: .5rem -.25rem 0; padding: .6rem .25rem; background: var(--page); }
.row { display: flex; flex-wrap: wrap; gap: .4rem; align-items: center; }
input, select, button { min-height: 2.1rem; padding: 0 .7rem; border: 1px solid var(--line); border-radius: 8px;
  background: var(--panel); color: inherit; font: inherit; font-size: 14px; }
select { max-width: 12rem; }
button { flex: none; cursor: pointer; }
button:hover { border-color: var(--soft); }
#search { flex: 1 1 14rem; }
#shown { margin-left: auto; color: var(--soft); font-size: 13px; }
.chip { min-height: 1.8rem; border-radius: 1rem; font-size: 13px; }
.chip b { color: var(--tone); }
.chip[aria-pressed='true'] { border-color: var(--tone); background: var(--tint); box-shadow: inset 0 0 0 1px var(--tone); }

section { margin-top: 1.75rem; }
#filters + section { margin-top: .5rem; }
h2 { margin-bottom: .6rem; font-size: 1.1rem; }
section + .feature { margin-top: 1.5rem; }
.feature[open] { margin-bottom: 1.5rem; }
.feature > summary { display: flex; gap: .6rem; align-items: center; padding: .35rem .8rem .35rem 0; border-radius: 8px; list-style: none; cursor: pointer; }
.feature > summary h2 { flex: 1; margin: 0; font-size: 1rem; }
main > .more { margin-top: 1.5rem; }
h2 span, figcaption span { margin-left: .4rem; color: var(--soft); font-size: 13px; font-weight: 400; display: inline-block; }
figcaption { margin-bottom: .45rem; font-size: 13px; font-weight: 600; }
.cards { display: grid; gap: 4px; }
.card { border: 1px solid var(--line); border-radius: 10px; background: var(--panel); scroll-margin-top: 6.5rem; }
.card[open] { margin-bottom: .4rem; }
.card:target { border-color: var(--accent); }
.card > summary { display: flex; gap: .7rem; align-items: center; padding: .45rem .8rem; border-radius: 9px; list-style: none; cursor: pointer; }
:is(.card, .feature) > summary::-webkit-details-marker { display: none; }
:is(.card, .feature) > summary::after { content: ''; flex: none; width: 7px; height: 7px; margin: 0 .2rem; border: solid var(--soft); border-width: 0 1.5px 1.5px 0; rotate: -45deg; }
:is(.card, .feature)[open] > summary::after { rotate: 45deg; }
:is(.card, .feature) > summary:hover { background: var(--well); }
.title { display: grid; flex: 1; font-size: 14px; font-weight: 500; line-height: 1.35; }
.title code { color: var(--soft); font-size: 11.5px; font-weight: 400; }
.badges { flex: none; }
.badge { display: inline-block; padding: .1rem .55rem; border-radius: 1rem; background: var(--tint); color: var(--tone); font-size: 12px; font-weight: 600; }
.badge.kind { background: var(--tone); color: var(--panel); }
.body, .more > :not(summary) { font-size: 14px; }
.body { display: grid; gap: .9rem; padding: 1rem 1.25rem; border-top: 1px solid var(--line); }
.lead { font-size: 15px; font-weight: 600; }
.body > .lead + ul { margin-top: -.6rem; }
.change { padding: .5rem .8rem; border-radius: 8px; background: var(--tint); color: var(--tone); font-weight: 600; }
.facts, .hash { color: var(--soft); font-size: 12px; }
.hash { float: right; }
.more > summary { width: fit-content; font-size: 13px; font-weight: 600; cursor: pointer; }
.more > :not(summary) { margin-top: .6rem; }

.pair { display: grid; grid-template-columns: 1fr 1fr; gap: .6rem; }
.pane { padding: .55rem .8rem; border-radius: 8px; background: var(--well); }
.texts .label { color: var(--tone); }
.text { max-height: 12rem; overflow: auto; white-space: pre-wrap; }
.shared { color: var(--soft); }
mark { padding: 1px 2px; border-radius: 3px; background: var(--tone); color: var(--panel); font-weight: 700; }
mark.end { margin-left: .3rem; font-style: italic; font-weight: 400; }
.log, .steps { padding: .6rem .8rem; border-radius: 8px; background: var(--well); }
.log { display: flex; flex-direction: column-reverse; max-height: 16rem; overflow: auto; }
:is(.log, .steps) code { flex: none; font-size: 12px; white-space: pre-wrap; }
.command { display: flex; gap: .6rem; align-items: center; margin-top: .25rem; padding: .25rem .3rem .25rem .8rem; border-radius: 8px; background: var(--well); }
.command code { flex: 1; font-size: 12px; }
.command button { min-height: 1.6rem; font-size: 12px; }

.plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr)); gap: 1rem 2rem; }
.plot { padding: .6rem 0 0 3.1rem; }
svg { display: block; overflow: visible; }
svg text { fill: var(--soft); font-size: 11px; }
svg .rule { stroke: var(--line); }
svg .within { fill: var(--accent); opacity: .7; }
svg .over, svg .parting { fill: var(--bad); opacity: 1; }
line.limit { stroke: var(--unsure); stroke-dasharray: 5 4; }
svg text.limit { fill: var(--unsure); stroke: var(--panel); stroke-width: 4px; paint-order: stroke; }
svg .span { fill: color-mix(in srgb, var(--accent) 22%, var(--panel)); stroke: var(--accent); }
svg .pacer { fill: var(--well); stroke: var(--soft); stroke-dasharray: 3 3; }
svg text.name { fill: var(--ink); pointer-events: none; }

.grids { display: flex; flex-wrap: wrap; gap: .5rem; margin-bottom: .5rem; }
.grid { flex: 1 1 21rem; min-width: min(100%, 21rem); padding: .75rem .9rem; border: 1px solid var(--line); border-radius: 10px; background: var(--panel); }
.grid:has(th:nth-child(4)) { flex-basis: 34rem; }
.scroll { overflow-x: auto; }
table { width: 100%; border-spacing: 3px; font-size: 13px; overflow-wrap: normal; }
th { padding: 0 .5rem 0 .1rem; font-weight: 500; text-align: left; }
th span { color: var(--soft); font-size: 12px; font-weight: 400; }
td { padding: 0; }
.cell { display: block; padding: .25rem .6rem; border-radius: 6px; background: var(--tint); color: var(--tone); font-weight: 600; text-decoration: none; white-space: nowrap; outline-offset: 0; }
.cell:hover { box-shadow: inset 0 0 0 1px var(--tone); }
.cell small { font-size: 12px; font-weight: 400; }
.cell.faded, .squares a.faded { opacity: .2; }

.heading { display: flex; gap: .7rem; padding: 0 2.35rem .3rem 3rem; }
.heading, .heading :is(.title, .cells) { color: var(--soft); font-size: 12px; font-weight: 600; }
.verdict { flex: none; width: 7.5rem; }
.cells { display: flex; flex: none; font-size: 13px; }
.cells > span { width: 4rem; text-align: center; white-space: nowrap; }
.cells > .call { width: 9.5rem; text-align: right; }
.cells > .pin { width: 6.2rem; text-align: right; }
.cells b { color: var(--tone); }
.cells small { position: absolute; width: 1px; height: 1px; overflow: hidden; opacity: 0; }
.requests > .facts { margin-top: .6rem; }

@media (max-width: 68rem) {
  .heading { display: none; }
  .requests summary { flex-wrap: wrap; row-gap: .2rem; }
  .verdict { width: auto; }
  .cells { order: 1; flex-wrap: wrap; gap: 0 .8rem; width: 100%; }
  .cells > span, .cells > :is(.call, .pin) { width: auto; text-align: left; }
  .cells small { position: static; color: var(--soft); font-size: 12px; opacity: 1; }
}
@media (max-width: 40rem) {
  body { padding: .6rem; }
  header, .body { padding: .9rem; }
  h1 { font-size: 1.4rem; }
  #filters { position: static; }
  #search { flex-basis: 100%; font-size: 16px; }
  select { flex: 1; }
  .card { scroll-margin-top: .5rem; }
  .badges { display: grid; gap: 2px; justify-items: end; }
  .pair { grid-template-columns: 1fr; }
}
@media print { #filters, button { display: none; } }
`;
