import { visible } from '../text.js';

/** Text that is already HTML. Only `markup` and the page's own style and script make one. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | null | undefined | readonly Content[];

/** A template in which every value is text unless it is `Markup`, so that forgetting to escape is not possible. */
export function markup(strings: TemplateStringsArray, ...values: Content[]): Markup {
  // A line break in a template is there for the reader of the source, and counts only between two attributes.
  const parts = strings.map(
    (part, index) => part.replace(/\n\s*(?=[\w-]+=)/g, ' ').replace(/\n\s*/g, '') + sourceOf(values[index]),
  );
  return new Markup(parts.join(''));
}

/** Lines for a `pre`, whose breaks are the only ones that are not spelt out. */
export function preformatted(lines: readonly string[]): Markup {
  return new Markup(lines.map(sourceOf).join('\n'));
}

function sourceOf(content: Content): string {
  if (content === false || content === null || content === undefined) return '';
  if (content instanceof Markup) return content.source;
  if (typeof content === 'object') return content.map(sourceOf).join('');
  return visible(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
