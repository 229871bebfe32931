import { basename } from 'node:path';

import { compile } from '@cucumber/gherkin';
import type { GherkinDocument, Pickle, RuleChild, Scenario as ScenarioNode, Step, TableRow } from '@cucumber/messages';

import { noteSecretsIn } from '../backends/llama/secrets.js';
import { hashOf } from '../core/hash.js';
import type { Scenario } from '../core/run.js';
import { masked } from '../core/secrets.js';

const EXAMPLE_CHARACTERS = 60;

export interface FoundScenario extends Scenario {
  document: GherkinDocument;
  pickle: Pickle;
}

export function scenarioNodesOf(document: GherkinDocument): ScenarioNode[] {
  return childrenOf(document).flatMap(({ scenario }) => scenario ?? []);
}

export function stepNodesOf(document: GherkinDocument): Map<string, Step> {
  const steps = childrenOf(document).flatMap(({ background, scenario }) => (background ?? scenario)?.steps ?? []);
  return new Map(steps.map((step) => [step.id, step]));
}

/** A scenario's steps, without the ids that the parser gave them. */
export function writtenSteps({ steps }: Pickle): unknown {
  return steps.map(({ text, argument }) => [text, argument]);
}

function childrenOf({ feature }: GherkinDocument): RuleChild[] {
  return feature?.children.flatMap((child) => child.rule?.children ?? [child]) ?? [];
}

/**
 * Every scenario of a file, with its id: the file's name, the scenario's name and its example's values.
 * `taken` holds the ids of other files, and gains these.
 */
export function scenariosOf(document: GherkinDocument, file: string, taken = new Set<string>()): FoundScenario[] {
  let ids = 0;
  const origins = originsOf(document);
  return compile(document, file, () => `pickle-${ids++}`).map((pickle) => {
    const { node, row, header } = origins.get(pickle.astNodeIds.at(-1)!)!;
    const example =
      row && Object.fromEntries(row.cells.map(({ value }, column) => [header?.cells[column]?.value ?? '', value]));
    if (example) noteSecretsOf(pickle, example);
    // An id becomes a file's name and an entry in a known list, in a form that could not be masked later.
    const parts = [slug(basename(file).replace(/\.feature$/i, '')), slug(masked(node.name))];
    if (example) parts.push(exampleSlug(masked(example)));
    const id = unique(parts.join('/'), pickle, taken);
    const tags = [...new Set(pickle.tags.map(({ name }) => name))];
    const { line } = (row ?? node).location;
    const feature = document.feature?.name ?? '';
    return { id, feature, name: pickle.name, file, line, tags, outline: row && node.name, example, document, pickle };
  });
}

/** A cell may show itself to be a secret only in its step. Its shape alone does not count, since it may be a prompt. */
function noteSecretsOf({ steps }: Pickle, example: Record<string, string>): void {
  noteSecretsIn([example, steps.map(({ text, argument }) => [text, argument?.docString?.content])]);
}

type Origins = Map<string, { node: ScenarioNode; row?: TableRow; header?: TableRow }>;

function originsOf(document: GherkinDocument): Origins {
  const found: Origins = new Map();
  for (const node of scenarioNodesOf(document)) {
    found.set(node.id, { node });
    for (const { tableHeader: header, tableBody } of node.examples) {
      for (const row of tableBody) found.set(row.id, { node, row, header });
    }
  }
  return found;
}

function slug(text: string): string {
  const words = text
    .normalize('NFC')
    .toLowerCase()
    .replaceAll(/['’]/g, '')
    .match(/[\p{L}\p{N}]+(?:\.\p{N}+)*/gu);
  return words?.join('-') ?? 'unnamed';
}

/** A column called "case" names its row, so that the other cells can change and the id stay. */
function exampleSlug(example: Record<string, string>): string {
  if (example.case !== undefined) return slug(example.case);
  const text = Object.entries(example)
    .map(([name, value]) => `${slug(name)}=${/^-\d/.test(value) ? '-' : ''}${slug(value)}`)
    .join(',');
  const start = Array.from(text).slice(0, EXAMPLE_CHARACTERS - 9);
  return text.length <= EXAMPLE_CHARACTERS ? text : `${start.join('')}~${hashOf(example).slice(0, 8)}`;
}

/** A second scenario of one name is told apart by its steps, and only an exact copy by its place. */
function unique(wanted: string, pickle: Pickle, taken: Set<string>): string {
  let id = wanted;
  if (taken.has(id)) id = `${wanted}~${hashOf(writtenSteps(pickle)).slice(0, 8)}`;
  const stem = id;
  for (let copy = 2; taken.has(id); copy++) id = `${stem}-${copy}`;
  taken.add(id);
  return id;
}
