import { AstBuilder, GherkinClassicTokenMatcher, Parser } from '@cucumber/gherkin';
import type { GherkinDocument, TableRow } from '@cucumber/messages';

import { messageOf, SetupError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { shorten } from '../core/wording.js';
import { DryRun } from './dry-run.js';
import type { FeatureFile } from './feature-files.js';
import type { Library } from './library.js';
import { type FoundScenario, scenarioNodesOf, scenariosOf, stepNodesOf } from './scenarios.js';
import { type Problem, problemAt, trapsIn } from './traps.js';

const SHOWN_PROBLEMS = 20;

export interface CheckedFeature extends FeatureFile {
  scenarios: FoundScenario[];
  /** Of all its scenarios, whichever lines were asked for. */
  ids: string[];
}

/** Checks every file before any server starts, and throws one error with the file, line, cause and fix of each mistake. */
export async function preflight(files: readonly FeatureFile[], library: Library): Promise<CheckedFeature[]> {
  const dryRun = new DryRun(library);
  const ids = new Set<string>();
  const messages = new Set<string>();
  const features: CheckedFeature[] = [];
  for (const feature of files) {
    const { file, text, shipped } = feature;
    const { document, problems } = parse(text);
    if (document) document.uri = file;
    if (document) problems.push(...trapsIn(document, text, dryRun.isStep), ...tooMany(document, ids.size));
    const scenarios = document && problems.length === 0 ? scenariosOf(document, file, ids) : [];
    // A test tries the shipped features dry, which spares every run the cost.
    const steps = document && !shipped ? stepNodesOf(document) : undefined;
    for (const scenario of steps ? scenarios : []) {
      if (problems.length <= SHOWN_PROBLEMS) problems.push(...(await dryRun.problemsIn(scenario, steps!)));
    }
    for (const { line, message } of problems.sort((a, b) => a.line - b.line))
      messages.add(`${file}:${line}: ${shorten(message, 1000)}`);
    const asked = atLines(feature, scenarios, document).map((each) => ({ ...each, shipped: shipped || undefined }));
    features.push({ ...feature, ids: scenarios.map(({ id }) => id), scenarios: asked });
  }
  if (messages.size > 0) throw new SetupError([...messages].slice(0, SHOWN_PROBLEMS).join('\n'));
  return features;
}

function parse(text: string): { document?: GherkinDocument; problems: Problem[] } {
  if (hasTooManyParts(text)) {
    const message = `the file has more than ${LIMITS.featureParts} lines and table cells. Split it into several runs.`;
    return { problems: [{ line: 1, message }] };
  }
  let ids = 0;
  try {
    const parser = new Parser(new AstBuilder(() => String(ids++)), new GherkinClassicTokenMatcher());
    return { document: parser.parse(text), problems: [] };
  } catch (error) {
    const [first = error] = (error as { errors?: unknown[] }).errors ?? [];
    const [, line = '1', said = messageOf(first)] = /^\((\d+):\d+\): (.*)/s.exec(messageOf(first)) ?? [];
    return { problems: problemAt(Math.min(Number(line), text.trimEnd().split('\n').length), explainSyntax(said)) };
  }
}

/** Each costs the parser hundreds of bytes, so they are counted before it starts. */
function hasTooManyParts(text: string): boolean {
  const part = /[\n|@]/g;
  let parts = 0;
  while (parts <= LIMITS.featureParts && part.test(text)) parts++;
  return parts > LIMITS.featureParts;
}

function explainSyntax(said: string): string {
  if (said.includes('inconsistent cell count'))
    return 'this row has another number of cells than the first. Check each "|"; inside a cell, write "\\|".';
  if (/unexpected end of file.*#DocStringSeparator/.test(said))
    return 'a doc string is never closed. End it with """ on a line of its own.';
  if (said.startsWith('Language not supported'))
    return `${said.replace('Language not supported: ', 'Gherkin has no language "')}". Give a code such as en or de, or remove the line.`;
  if (said.includes('tag may not contain whitespace')) return 'a tag cannot hold a space. Start each word with @.';
  const got = /got '(.*)'$/s.exec(said)?.[1];
  if (got === undefined) return `this is not valid Gherkin (${said}).`;
  const word = /^[a-z]+(?: outline)?/i.exec(got)?.[0] ?? '';
  const proper = word.toLowerCase().replaceAll(/\b[a-z]/g, (letter) => letter.toUpperCase());
  const isKeyword = /^(Given|When|Then|And|But|Feature|Scenario( Outline)?|Background|Examples|Rule)$/.test(proper);
  if (isKeyword && word !== proper) return `"${word}" must be written "${proper}".`;
  if (said.includes('#FeatureLine') && /^[[{]/.test(got))
    return 'this is JSON, and not Gherkin. For a file of requests, use "lockstep check".';
  if (got.startsWith('Feature:')) return 'a file holds one feature. Move this one to a file of its own.';
  const due = said.includes('#FeatureLine')
    ? 'The file must start with "Feature:"'
    : 'Start it with Given, When, Then or And, or with a heading such as "Scenario:"';
  return `${JSON.stringify(shorten(got, 80))} is not Gherkin. ${due}, or make it a comment with #.`;
}

function tooMany(document: GherkinDocument, earlier: number): Problem[] {
  const rows = scenarioNodesOf(document).map(
    ({ examples }) => examples.reduce((sum, { tableBody }) => sum + tableBody.length, 0) || 1,
  );
  const total = rows.reduce((sum, each) => sum + each, earlier);
  const tooLong = `a run holds at most ${LIMITS.scenarios} scenarios and examples, and this makes ${total}.`;
  if (total > LIMITS.scenarios) return problemAt(1, `${tooLong} Split it into several runs.`);
  // Every example gets its own copy of every step.
  const text = JSON.stringify(
    document.feature?.children.flatMap(({ background, rule }) => [background, rule?.children[0]?.background]) ?? [],
  ).length;
  const expanded = scenarioNodesOf(document).reduce((sum, { steps, examples }, index) => {
    const written = JSON.stringify(steps);
    const values = examples.flatMap(({ tableBody }) => tableBody.map(longestCell));
    // Any placeholder may take its row's longest value.
    const substituted = (written.split('<').length - 1) * values.reduce((all, length) => all + length, 0);
    return sum + rows[index]! * (text + written.length) + substituted;
  }, 0);
  const tooLarge = `its examples would expand past the limit of ${LIMITS.expandedBytes / 2 ** 20} MiB.`;
  return expanded > LIMITS.expandedBytes ? problemAt(1, `${tooLarge} Use fewer rows or shorter steps.`) : [];
}

function longestCell({ cells }: TableRow): number {
  return cells.reduce((longest, { value }) => Math.max(longest, value.length), 0);
}

/** `FILE:LINE` names an example by its row, or a whole scenario by its heading. */
function atLines(
  { file, lines }: FeatureFile,
  scenarios: FoundScenario[],
  document?: GherkinDocument,
): FoundScenario[] {
  if (lines.length === 0 || !document || scenarios.length === 0) return scenarios;
  const headings = new Map(scenarioNodesOf(document).map(({ id, location }) => [id, location.line]));
  const isAt = ({ line, pickle }: FoundScenario, wanted: number): boolean =>
    line === wanted || headings.get(pickle.astNodeIds[0]!) === wanted;
  const stray = lines.find((line) => !scenarios.some((scenario) => isAt(scenario, line)));
  if (stray !== undefined)
    throw new SetupError(`${file}:${stray}: no scenario or example starts on this line. Give the line of one.`);
  return scenarios.filter((scenario) => lines.some((line) => isAt(scenario, line)));
}
