// One scenario as a feature of its own, so that Cucumber need not read a thousand others to run it.
import type { Feature, FeatureChild, Rule, Scenario, TableRow } from '@cucumber/messages';

/** Lines of a file, counted from 1: the first, and the one after the last. */
export type Lines = [number, number];

/** The lines of each scenario and of each example, with the headings, tags and backgrounds over it, by its own line. */
export function excerptsOf(
  { children }: Feature | Rule,
  [from, to]: Lines = [1, Infinity],
  above: Lines[] = [],
  found = new Map<number, Lines[]>(),
): Map<number, Lines[]> {
  const nodes = children.map(({ background, scenario, rule }: FeatureChild) => (background ?? scenario ?? rule)!);
  const starts = [...nodes.map(startOf), to];
  const shared: Lines[] = [...above, [from, starts[0]!]];
  for (const [index, node] of nodes.entries()) {
    const own: Lines = [starts[index]!, starts[index + 1]!];
    if ('children' in node) excerptsOf(node, own, shared, found);
    else if ('examples' in node) for (const [line, lines] of rowsOf(node, own)) found.set(line, [...shared, ...lines]);
    else shared.push(own);
  }
  return found;
}

export function textOf(lines: readonly string[], excerpt: readonly Lines[]): string {
  return excerpt.flatMap(([from, to]) => lines.slice(from - 1, to - 1)).join('\n');
}

function rowsOf({ location, examples }: Scenario, [from, to]: Lines): [number, Lines[]][] {
  if (!examples[0]) return [[location.line, [[from, to]]]];
  const outline: Lines = [from, startOf(examples[0])];
  return examples.flatMap((table) =>
    table.tableBody.map(({ location: { line } }): [number, Lines[]] => [
      line,
      [outline, [startOf(table), table.tableHeader!.location.line + 1], [line, line + 1]],
    ]),
  );
}

type Placed = Pick<TableRow, 'location'>;

function startOf(node: Placed & { tags?: readonly Placed[] }): number {
  return (node.tags?.[0] ?? node).location.line;
}
