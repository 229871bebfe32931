import { diffArrays } from 'diff/lib/diff/array.js';

import type { Difference, Finding } from '../../core/finding.js';
import { type Content, type Markup, markup } from './markup.js';

const MAX_TOKENS = 300;
const MAX_SHARED_TOKENS = 24;
/** Texts that have gone their own ways share tokens only by chance, and marking those would suggest a likeness. */
const MAX_EDITED_SHARE = 0.25;

/** The two texts side by side, from just before the first token that differs. */
export function renderTexts({ part, position, before, expected, actual }: Difference, unit = 'token'): Content {
  if (position === undefined) return undefined;
  const shared = before.slice(-MAX_SHARED_TOKENS);
  const lead = markup`<span class="shared">${shared.length < position && '…'}${shared.join('')}</span>`;
  const [left, right] = markEdits(expected.tokens.slice(0, MAX_TOKENS), actual.tokens.slice(0, MAX_TOKENS));
  const pane = ({ label, tokens }: Difference['actual'], side: string, content: Content): Markup => markup`
    <div class="pane ${side}">
      <p class="label">${label}</p>
      <p class="text">${lead}${content}${tokens.length === 0 && markup`<mark class="end">ends here</mark>`}
        ${tokens.length > MAX_TOKENS && '…'}</p>
    </div>`;
  return markup`
    <figure class="texts">
      <figcaption>${part ? `The replies differ in their ${part}` : `The texts part at ${unit} ${position}`}</figcaption>
      <div class="pair">${pane(expected, 'expected', left)}${pane(actual, 'actual', right)}</div>
    </figure>`;
}

/** What the other requests held in each of two runs. Those whose decoys changed the answer are marked. */
export function renderDecoys(requests: NonNullable<Finding['decoys']>): Markup {
  const pane = (label: string, side: 'real' | 'decoy'): Markup => markup`
    <div class="pane ${side === 'real' ? 'expected' : 'actual'}">
      <p class="label">${label}</p>
      ${requests.map((each) => markup`<p class="text">${each.request}: ${each.leaked ? marked(each[side]) : each[side]}</p>`)}
    </div>`;
  return markup`
    <figure class="texts">
      <figcaption>The other requests in the two runs, as token ids</figcaption>
      <div class="pair">${pane('with the real prompts', 'real')}${pane('with decoys', 'decoy')}</div>
    </figure>`;
}

/** Where one text only drops or swaps a few of the other's tokens, marks each; otherwise, the first token alone. */
function markEdits(expected: string[], actual: string[]): [Content, Content] {
  const maxEditLength = Math.max(2, Math.floor((expected.length + actual.length) * MAX_EDITED_SHARE));
  const edits = diffArrays(expected, actual, { maxEditLength });
  if (edits === undefined) return [markFirst(expected), markFirst(actual)];
  const side = (skipped: 'added' | 'removed'): Content =>
    edits
      .filter((edit) => !edit[skipped])
      .map(({ value, added, removed }) => (added || removed ? marked(value.join('')) : value.join('')));
  return [side('added'), side('removed')];
}

function markFirst([first, ...rest]: string[]): Content {
  return first !== undefined && [marked(first), rest.join('')];
}

function marked(text: string): Markup {
  return markup`<mark>${text === '' ? '∅' : text}</mark>`;
}
