import { parse as parseTags } from '@cucumber/tag-expressions';

import { messageOf, SetupError } from '../core/errors.js';
import { hashOf } from '../core/hash.js';
import type { Run } from '../core/run.js';
import type { FoundScenario } from './scenarios.js';

export interface Filters {
  /** Tag expressions, all of which must hold. */
  tags: string[];
  /** Any may match: a part of a name or an id, or a regular expression. */
  names: string[];
  shard?: { index: number; total: number } | undefined;
}

export async function select(
  all: FoundScenario[],
  { tags, names, shard }: Filters,
): Promise<{ scenarios: FoundScenario[]; shard: Run['shard'] }> {
  const expressions = await Promise.all(tags.map((expression) => tagFilter(expression, all)));
  const patterns = names.map((name) => nameFilter(name, all));
  const chosen = all.filter(
    (scenario) =>
      expressions.every((holds) => holds(scenario)) &&
      (names.length === 0 || patterns.some((holds) => holds(scenario))),
  );
  if (chosen.length === 0)
    throw new SetupError(
      `No scenario matches ${[...tags.map((each) => `--tags "${each}"`), ...names.map((each) => `--name "${each}"`)].join(' and ')}. Widen the selection.`,
    );
  if (!shard) return { scenarios: chosen, shard };
  // Dealt in the order of their ids, so that every machine deals alike whatever order it was given the files in.
  const ids = chosen.map(({ id }) => id).sort();
  const ours = new Set(ids.filter((_, place) => place % shard.total === shard.index - 1));
  return {
    scenarios: chosen.filter(({ id }) => ours.has(id)),
    shard: { ...shard, selectionHash: hashOf(ids).slice(0, 16) },
  };
}

type Filter = (scenario: FoundScenario) => boolean;

async function tagFilter(expression: string, all: FoundScenario[]): Promise<Filter> {
  const present = [...new Set(all.flatMap(({ tags }) => tags))].sort();
  const words = expression.match(/[^\s()]+/g)?.filter((word) => !['and', 'or', 'not'].includes(word)) ?? [];
  // A tag that is only excluded cannot make a run test less than it says.
  const wanted = (word: string): boolean =>
    !word.startsWith('@') ||
    !expression.split(/[\s()]+/).some((each, place, list) => each === word && list[place - 1] === 'not');
  const unknown = words.find((word) => !present.includes(word) && wanted(word));
  if (unknown !== undefined) {
    const closest = (await import('./nearest.js')).nearest(unknown, present, String);
    throw new SetupError(
      `--tags: no scenario has the tag "${unknown}".${closest ? ` The nearest is ${closest}; the tags in use are ${present.join(' ')}.` : ' These features have no tags.'}`,
    );
  }
  try {
    const parsed = parseTags(expression);
    return ({ tags }) => parsed.evaluate(tags);
  } catch (error) {
    throw new SetupError(`--tags: ${messageOf(error)} Write it like "@seeds and not @cache".`);
  }
}

function nameFilter(name: string, all: FoundScenario[]): Filter {
  let pattern: RegExp | undefined;
  try {
    pattern = new RegExp(name);
  } catch {
    // Then it is plain text.
  }
  const holds: Filter = (scenario) =>
    [scenario.name, scenario.id].some((text) => text.includes(name) || pattern?.test(text));
  if (!all.some(holds))
    throw new SetupError(`--name: no scenario's name or id matches "${name}". Check the spelling and the case.`);
  return holds;
}
