import type { Difference } from '../../core/finding.js';
import type { Span } from '../../core/history.js';
import { count, figure } from '../../core/wording.js';
import { type Content, markup } from './markup.js';

// Widths are percentages and heights are pixels, so a plot fits any screen while its lettering keeps its size.
const HEIGHT = 132;
const MAX_BARS = 160;
const MAX_DECADES = 9;
const ROW_HEIGHT = 26;
const MAX_SPANS = 200;

/** The logprob difference at each token, on a log scale, against what arithmetic explains. */
export function renderGaps({ gaps, tolerance, position }: Difference): Content {
  const sizes = gaps.filter((gap) => gap > 0 && Number.isFinite(gap));
  if (sizes.length === 0) return undefined;
  const limit = tolerance !== undefined && tolerance > 0 && Number.isFinite(tolerance) ? tolerance : undefined;
  const decades = [...sizes, ...(limit === undefined ? [] : [limit])].map(Math.log10).sort((a, b) => a - b);
  const top = Math.ceil((decades.at(-1) ?? 0) + 0.05);
  const bottom = Math.max(Math.floor((decades[0] ?? 0) - 0.2), top - MAX_DECADES);
  const yOf = (size: number): number =>
    round(Math.min(HEIGHT - 1, Math.max(0, (HEIGHT * (top - Math.log10(size))) / (top - bottom))));

  const step = Math.ceil(gaps.length / MAX_BARS);
  // A few tokens get narrow bars all the same, and do not stretch to fill the plot.
  const width = Math.min(100 / Math.ceil(gaps.length / step), 6);
  const bars = Array.from({ length: Math.ceil(gaps.length / step) }, (_, index) => {
    const first = index * step;
    const size = Math.max(...gaps.slice(first, first + step));
    if (!(size > 0)) return undefined;
    const isParting = position !== undefined && position >= first && position < first + step;
    return markup`
      <rect class="${limit !== undefined && size > limit ? 'over' : 'within'}${isParting && ' parting'}"
        x="${round(index * width)}%" y="${yOf(size)}" width="${round(width * 0.8)}%" height="${round(HEIGHT - yOf(size))}">
        <title>token ${first}${step > 1 && ` to ${first + step - 1}`}: ${figure(size)}</title>
      </rect>`;
  });
  const stride = top - bottom > 5 ? 2 : 1;
  const rules = Array.from({ length: Math.floor((top - bottom) / stride) + 1 }, (_, index) => {
    const decade = top - index * stride;
    const y = round((HEIGHT * (top - decade)) / (top - bottom));
    return markup`
      <line class="rule" x1="0" x2="100%" y1="${y}" y2="${y}"/>
      <text x="-8" y="${y + 4}" text-anchor="end">${decade < -2 || decade > 2 ? `1e${decade}` : figure(10 ** decade)}</text>`;
  });
  const largest = figure(sizes.reduce((most, size) => Math.max(most, size)));
  const end = Math.min(100, width * bars.length);
  const label = `The logprob difference at each of ${count(gaps.length, 'token')}; the largest is ${largest}.`;
  return markup`
    <figure class="gaps">
      <figcaption>Logprob difference by token <span>largest ${largest}</span></figcaption>
      <div class="plot"><svg role="img" aria-label="${label}" width="100%" height="${HEIGHT + 20}">
        ${rules}${bars}
        ${
          limit !== undefined &&
          markup`
            <line class="limit" x1="0" x2="100%" y1="${yOf(limit)}" y2="${yOf(limit)}"/>
            <text class="limit" x="100%" y="${yOf(limit) - 5}" text-anchor="end">rounding explains ${figure(limit)}</text>`
        }
        <text x="0" y="${HEIGHT + 16}">token 0</text>
        ${end > 22 && markup`<text x="${round(end)}%" y="${HEIGHT + 16}" text-anchor="end">${gaps.length - 1}</text>`}
      </svg></div>
    </figure>`;
}

/** A row for each slot, with a bar for each request that held it. Bars above one another shared those decodes. */
export function renderSpans(allSpans: readonly Span[]): Content {
  const spans = allSpans.slice(0, MAX_SPANS);
  if (spans.length === 0) return undefined;
  const slots = [...new Set(spans.map(({ slot }) => slot))].sort((a, b) => a - b);
  const first = Math.min(...spans.map(({ firstDecode }) => firstDecode));
  const last = Math.max(...spans.map(({ lastDecode }) => lastDecode));
  const scale = 100 / (last - first + 1);
  const bars = spans.map((span) => {
    const width = Math.max(0, span.lastDecode - span.firstDecode + 1) * scale;
    const x = round((span.firstDecode - first) * scale);
    const y = slots.indexOf(span.slot) * ROW_HEIGHT;
    return markup`
      <rect class="${span.request < 0 ? 'pacer' : 'span'}" x="${x}%" y="${y}" width="${round(width)}%" height="22" rx="4">
        <title>${describe(span)}</title>
      </rect>
      ${width > 28 && markup`<text class="name" x="${x}%" dx="8" y="${y + 15}">${nameOf(span)}</text>`}`;
  });
  const height = slots.length * ROW_HEIGHT;
  return markup`
    <figure class="spans">
      <figcaption>Which requests shared which decodes</figcaption>
      <div class="plot"><svg role="img" aria-label="${spans.map(describe).join('; ')}" width="100%" height="${height + 16}">
        ${slots.map((slot, row) => markup`<text x="-8" y="${row * ROW_HEIGHT + 15}" text-anchor="end">slot ${slot}</text>`)}
        ${bars}
        <text x="0" y="${height + 12}">decode ${first}</text>
        <text x="100%" y="${height + 12}" text-anchor="end">${last}</text>
      </svg></div>
    </figure>`;
}

function describe(span: Span): string {
  return `${nameOf(span)} held slot ${span.slot} for decodes ${span.firstDecode} to ${span.lastDecode}`;
}

function nameOf({ request }: Span): string {
  return request < 0 ? 'pacer' : `request ${request + 1}`;
}

function round(value: number): number {
  return Math.round(value * 100) / 100;
}
