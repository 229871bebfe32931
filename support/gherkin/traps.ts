// What Cucumber accepts and then ignores, so that a scenario would pass while testing nothing.
import type { Background, Examples, Feature, GherkinDocument, Rule, Scenario } from '@cucumber/messages';

import { scenarioNodesOf } from './scenarios.js';

export interface Problem {
  line: number;
  message: string;
}

const STEP_KEYWORDS = ['Given', 'When', 'Then', 'And', 'But'];
const HEADINGS = ['Scenario Outline', 'Scenario Template', 'Scenario', 'Background', 'Examples', 'Example', 'Rule'];

type Block = Feature | Rule | Background | Scenario | Examples;

export function trapsIn(document: GherkinDocument, text: string, isStep: (text: string) => boolean): Problem[] {
  const { feature } = document;
  if (!feature)
    return [
      {
        line: 1,
        message: 'the file holds no feature, so it would test nothing. Start it with "Feature:", and add a scenario.',
      },
    ];
  const scenarios = scenarioNodesOf(document);
  const children = feature.children.flatMap((child) => [child, ...(child.rule?.children ?? [])]);
  const blocks = [
    feature,
    ...children.flatMap(({ background, scenario }) => [background, scenario]),
    ...feature.children.map(({ rule }) => rule),
    ...scenarios.flatMap(({ examples }) => examples),
  ];
  const lines = text.split('\n');
  const ignored = blocks.flatMap((block) => (block ? ignoredLines(block, lines, isStep) : []));
  if (ignored.length > 0) return ignored;
  if (scenarios.length === 0)
    return [
      {
        line: feature.location.line,
        message: 'the feature has no scenario, so it would test nothing. Add a "Scenario:".',
      },
    ];
  return scenarios.flatMap(hollowParts);
}

/** Any line that is not Gherkin counts as a description, if it comes before a block's first step. */
function ignoredLines(block: Block, lines: string[], isStep: (text: string) => boolean): Problem[] {
  let line = block.location.line;
  return block.description.split('\n').flatMap((raw, index) => {
    const text = raw.trim();
    if (text === '') return [];
    while (line < lines.length && lines[line++]?.trim() !== text);
    const message = mistakeIn(text, 'steps' in block, index === 0, isStep);
    return message === undefined ? [] : [{ line, message }];
  });
}

function mistakeIn(
  text: string,
  takesSteps: boolean,
  first: boolean,
  isStep: (text: string) => boolean,
): string | undefined {
  const [, label = '', colon] = /^([a-z]+(?: [a-z]+)?) ?(:)?/i.exec(text) ?? [];
  const heading = HEADINGS.find((name) => colon && isSlip(label, name));
  if (heading)
    return `"${text.slice(0, text.indexOf(':') + 1)}" must be written "${heading}:"; as it stands, what follows would be ignored.`;
  const bare = HEADINGS.slice(0, 3).find((name) => text === name || text.startsWith(`${name} `));
  if (bare) return `"${bare}" needs a colon after it; as it stands, what follows would be ignored.`;

  const [, word = '', rest = ''] = /^(\S+) ?(.*)$/.exec(text) ?? [];
  const keyword = STEP_KEYWORDS.find((name) => name.toLowerCase() === word.toLowerCase().replace(/:$/, ''));
  if (keyword === word && isStep(rest))
    return 'this step stands outside any scenario, so it would be ignored. Put "Scenario:" or "Background:" above it.';
  if (keyword !== word && (isStep(rest) || (keyword && takesSteps && first))) {
    return `"${word}" must be written "${keyword ?? 'Given'}"; as it stands, this step would be ignored.`;
  }
  if (isStep(text.replace(/^(given|when|then|and|but)/i, '')) || isStep(text)) {
    return 'this step needs "Given", "When" or "Then" and a space before it; as it stands, it would be ignored.';
  }
  return undefined;
}

/** The same word in another case, or with one letter missing, added, changed or swapped. */
function isSlip(written: string, meant: string): boolean {
  const [a, b] = [written.toLowerCase(), meant.toLowerCase()];
  if (a === b || b.length < 8) return a === b;
  let start = 0;
  while (a[start] === b[start]) start++;
  return [
    [1, 0],
    [0, 1],
    [1, 1],
    [2, 2],
  ].some(([x, y]) => a.slice(start + x!) === b.slice(start + y!));
}

function hollowParts({ keyword, location, steps, examples }: Scenario): Problem[] {
  if (steps.length === 0)
    return [
      { line: location.line, message: 'the scenario has no steps, so it would test nothing. Add some, or remove it.' },
    ];
  if (examples.length === 0 && /outline|template/i.test(keyword)) {
    return [{ line: location.line, message: 'the outline has no "Examples:" table. Add one, or write "Scenario:".' }];
  }
  const used = steps.flatMap(({ text, location: { line } }) =>
    [...text.replaceAll(/"(?:\\.|[^"\\])*"/g, '').matchAll(/<([^<>]+)>/g)].map(([, name]) => ({ name, line })),
  );
  return examples.flatMap(({ location: { line }, tableHeader, tableBody }) => {
    if (tableBody.length === 0)
      return [
        { line, message: 'these Examples have no rows, so the outline would never run. Add a row, or uncomment one.' },
      ];
    const columns = tableHeader?.cells.map(({ value }) => value) ?? [];
    return used
      .filter(({ name }) => !columns.includes(name!))
      .map((step) => ({
        line: step.line,
        message: `<${step.name}> is not a column of the Examples at line ${line}, which has ${columns.join(', ')}. Mend the name.`,
      }));
  });
}
