// What Cucumber accepts and then ignores, so that a scenario would pass while testing nothing.
import { type Dialect, dialects } from '@cucumber/gherkin';
import type { Background, Examples, Feature, GherkinDocument, Rule, Scenario, Step } from '@cucumber/messages';

import { isSlip } from '../core/nearest.js';
import { QUOTED } from './feature-text.js';
import { scenarioNodesOf } from './scenarios.js';
import { type Place, strayMistake } from './stray-lines.js';

export interface Problem {
  line: number;
  message: string;
  /** The line of the example that brought it about. */
  example?: number | undefined;
  /** For a step that was not understood, those that may have been meant. */
  suggestions?: string[];
}

export const problemAt = (line: number, message: string): Problem[] => [{ line, message }];

type Block = Feature | Rule | Background | Scenario | Examples;

export function trapsIn(document: GherkinDocument, text: string, isStep: (text: string) => boolean): Problem[] {
  const { feature } = document;
  const empty = 'the file holds no feature, so it would test nothing. Start it with "Feature:", and add a scenario.';
  if (!feature) return problemAt(1, empty);
  const scenarios = scenarioNodesOf(document);
  const children = feature.children.flatMap((child) => [child, ...(child.rule?.children ?? [])]);
  const blocks = [
    feature,
    ...children.flatMap(({ background, scenario }) => [background, scenario]),
    ...feature.children.map(({ rule }) => rule),
    ...scenarios.flatMap(({ examples }) => examples),
  ];
  const lines = text.split('\n');
  const dialect = dialects[feature.language]!;
  const ignored = blocks.flatMap((block) => (block ? ignoredLines(block, lines, { dialect, isStep }) : []));
  if (scenarios.length === 0 && ignored.length === 0)
    return problemAt(
      feature.location.line,
      'the feature has no scenario, so it would test nothing. Add a "Scenario:".',
    );
  // A scenario whose steps are ignored is empty for that reason.
  const judged = scenarios.filter(({ steps }) => steps.length > 0 || ignored.length === 0);
  return [...ignored, ...judged.flatMap((scenario) => emptyParts(scenario, dialect))];
}

/** Any line that is not Gherkin counts as a description, if it comes before a block's first step. */
function ignoredLines(block: Block, lines: string[], language: Pick<Place, 'dialect' | 'isStep'>): Problem[] {
  let line = block.location.line;
  const texts = block.description.split('\n').flatMap((raw) => raw.trim() || []);
  return texts.flatMap((text, index) => {
    while (line < lines.length && lines[line++]?.trim() !== text);
    const place = { ...language, takesSteps: 'steps' in block, first: index === 0, next: texts[index + 1] };
    const message = strayMistake(text, place);
    return message === undefined ? [] : [{ line, message }];
  });
}

function emptyParts({ keyword, location, steps, examples }: Scenario, dialect: Dialect): Problem[] {
  if (steps.length === 0)
    return problemAt(location.line, 'the scenario has no steps, so it would test nothing. Add some, or remove it.');
  if (examples.length === 0 && dialect.scenarioOutline.includes(keyword) && !dialect.scenario.includes(keyword))
    return problemAt(location.line, 'the outline has no "Examples:" table. Add one, or write "Scenario:".');
  const used = steps.flatMap(placeholdersIn);
  return examples.flatMap(({ location: { line }, tableHeader, tableBody }) => {
    if (tableBody.length === 0)
      return problemAt(
        line,
        'these Examples have no rows, so the outline would never run. Add a row, or uncomment one.',
      );
    const columns = tableHeader?.cells.map(({ value }) => value) ?? [];
    const unused = columns.filter((column) => !used.some(({ name }) => name === column));
    // Quoted text may hold markup such as <s>, so there only a near miss of an unused column counts.
    return used
      .filter(({ name, quoted }) => !columns.includes(name) && (!quoted || unused.some((each) => isSlip(name, each))))
      .map((step) => ({
        line: step.line,
        message: `<${step.name}> is not a column of the Examples at line ${line}, which has ${columns.join(', ')}. Mend the name.`,
      }));
  });
}

function placeholdersIn({
  text,
  docString,
  dataTable,
  location,
}: Step): { name: string; line: number; quoted: boolean }[] {
  const namesIn = (part: string): string[] => [...part.matchAll(/<([^<>]+)>/g)].map(([, name]) => name!);
  const bare = new Set(namesIn(text.replaceAll(QUOTED, '')));
  const cells = dataTable?.rows.flatMap((row) => row.cells.map(({ value }) => value)) ?? [];
  const names = new Set([text, docString?.content ?? '', ...cells].flatMap(namesIn));
  return [...names].map((name) => ({ name, line: location.line, quoted: !bare.has(name) }));
}
