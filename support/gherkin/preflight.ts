import type { GherkinDocument, TableRow } from '@cucumber/messages';

import { SetupError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { DryRun } from './dry-run.js';
import type { FeatureFile } from './feature-files.js';
import type { Library } from './library.js';
import { parse } from './parse.js';
import { accountOfProblems, MOST_PROBLEMS, type PlacedProblem } from './problems.js';
import { type FoundScenario, scenarioNodesOf, scenariosOf, stepNodesOf } from './scenarios.js';
import { type Problem, problemAt, trapsIn } from './traps.js';

export interface CheckedFeature extends FeatureFile {
  scenarios: FoundScenario[];
  /** Of all its scenarios, whichever lines were asked for. */
  ids: string[];
}

/** Checks every file before any server starts, and throws one error with the file, line, cause and fix of each mistake. */
export async function preflight(files: readonly FeatureFile[], library: Library): Promise<CheckedFeature[]> {
  const dryRun = new DryRun(library.stepDefinitions);
  const ids = new Set<string>();
  const found: PlacedProblem[] = [];
  const features: CheckedFeature[] = [];
  for (const feature of files) {
    const { file, text, shipped } = feature;
    const { document, problems } = parse(text);
    let scenarios: FoundScenario[] = [];
    if (document) {
      document.uri = file;
      const excess = tooMany(document, ids.size);
      const isSound = soundnessOf(document, problems);
      problems.push(...trapsIn(document, text, dryRun.isStep).filter(({ line }) => isSound(line)), ...excess);
      if (excess.length === 0) scenarios = scenariosOf(document, file, ids);
      // A test tries the shipped features dry, which spares every run the cost.
      if (!shipped) problems.push(...(await problemsOfSteps(scenarios, document, problems, dryRun)));
    }
    found.push(...problems.sort((a, b) => a.line - b.line).map((problem) => ({ ...problem, file })));
    const asked = problems.length > 0 ? [] : atLines(feature, scenarios, document!);
    features.push({
      ...feature,
      ids: scenarios.map(({ id }) => id),
      scenarios: asked.map((each) => ({ ...each, shipped: shipped || undefined })),
    });
  }
  if (found.length > 0) throw new SetupError(accountOfProblems(found));
  return features;
}

async function problemsOfSteps(
  scenarios: FoundScenario[],
  document: GherkinDocument,
  earlier: Problem[],
  dryRun: DryRun,
): Promise<Problem[]> {
  const steps = stepNodesOf(document);
  const isSound = soundnessOf(document, earlier);
  const problems: Problem[] = [];
  const lines = new Set(earlier.map(({ line }) => line));
  const faulty = new Set(lines);
  for (const scenario of scenarios) {
    if (faulty.size > MOST_PROBLEMS) break;
    const own = await dryRun.problemsIn(scenario, steps, !isSound(1) || !isSound(scenario.line));
    problems.push(...own.filter(({ line }) => !lines.has(line)));
    for (const { line } of own) faulty.add(line);
  }
  return problems;
}

/** Tells whether a line's scenario, or the part above the first one, has lost no line to one of these problems. */
function soundnessOf(document: GherkinDocument, problems: readonly Problem[]): (line: number) => boolean {
  if (problems.length === 0) return () => true;
  const headings = scenarioNodesOf(document).map(({ location }) => location.line);
  const blockOf = (line: number): number => headings.findLastIndex((heading) => heading <= line);
  const incomplete = new Set(problems.slice(0, MOST_PROBLEMS).map(({ line }) => blockOf(line)));
  return (line) => !incomplete.has(blockOf(line));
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

/** `FILE:LINE` names an example by its row, or a whole scenario by its heading or by one of its steps. */
function atLines({ file, lines }: FeatureFile, scenarios: FoundScenario[], document: GherkinDocument): FoundScenario[] {
  if (lines.length === 0) return scenarios;
  const written = new Map(
    scenarioNodesOf(document).map((node) => [node.id, [node, ...node.steps].map(({ location }) => location.line)]),
  );
  const isAt = ({ line, pickle }: FoundScenario, wanted: number): boolean =>
    line === wanted || written.get(pickle.astNodeIds[0]!)!.includes(wanted);
  const stray = lines.find((line) => !scenarios.some((scenario) => isAt(scenario, line)));
  if (stray !== undefined)
    throw new SetupError(`${file}:${stray}: no scenario, step or example starts on this line. Give the line of one.`);
  return scenarios.filter((scenario) => lines.some((line) => isAt(scenario, line)));
}
