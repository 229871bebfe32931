import { parse as parseTags } from '@cucumber/tag-expressions';

import { messageOf, SetupError } from '../core/errors.js';
import { shortHashOf } from '../core/hash.js';
import { nearest } from '../core/nearest.js';
import { readShipped } from '../core/package.js';
import { type Run, SOAK } from '../core/run.js';
import type { FoundScenario } from './scenarios.js';

/** Shipped rows with this tag run only on request. Asked for, it stands for the whole shipped suite. */
const EXHAUSTIVE = '@exhaustive';

/** The ids of the scenarios that `--quick` runs, in order. */
type QuickTier = Record<'run' | 'compare', string[]>;

export interface Filters {
  /** Tag expressions, all of which must hold. */
  tags: string[];
  /** Any may match: a part of a name or an id, or a regular expression. */
  names: string[];
  quick?: boolean | undefined;
  comparing?: boolean;
  shard?: { index: number; total: number } | undefined;
}

/** Those that are `named` by their lines count as in the tier. */
export function select(
  all: FoundScenario[],
  { tags, names, shard, quick, comparing = false }: Filters,
  named: ReadonlySet<FoundScenario>,
): { scenarios: FoundScenario[]; shard: Run['shard'] } {
  const expressions = tags.map((expression) => tagFilter(expression, all));
  const wanted = tags.flatMap(wantedIn);
  const wantsAll = wanted.includes(EXHAUSTIVE);
  const leftOut = [...(wantsAll ? [] : [EXHAUSTIVE]), ...(comparing || wanted.includes(SOAK) ? [] : [SOAK])];
  const quickIds = quick ? readShipped<QuickTier>('fixtures/quick.json')[comparing ? 'compare' : 'run'] : undefined;
  const inTier: Filter = (scenario) =>
    named.has(scenario) ||
    !scenario.shipped ||
    (quickIds?.includes(scenario.id) ?? !leftOut.some((tag) => scenario.tags.includes(tag)));
  const patterns = names.map((name): Filter => {
    const holds = nameFilter(name, all);
    // A name that only rows outside the tier have asks for those.
    const isNamed: Filter = (scenario) => inTier(scenario) && holds(scenario);
    return all.some(isNamed) ? isNamed : holds;
  });
  const chosen = all.filter((scenario) => {
    const tagged = wantsAll && scenario.shipped ? { ...scenario, tags: [...scenario.tags, EXHAUSTIVE] } : scenario;
    return (
      expressions.every((holds) => holds(tagged)) &&
      (names.length === 0 ? inTier(scenario) : patterns.some((holds) => holds(scenario)))
    );
  });
  if (chosen.length === 0)
    throw new SetupError(
      `No scenario matches ${[...(quick ? ['--quick'] : []), ...tags.map((each) => `--tags "${each}"`), ...names.map((each) => `--name "${each}"`)].join(' and ')}. Widen the selection.`,
    );
  if (quickIds) chosen.sort((a, b) => quickIds.indexOf(a.id) - quickIds.indexOf(b.id));
  if (!shard) return { scenarios: chosen, shard };
  // Dealt in the order of their ids, so that every machine deals alike whatever order it was given the files in.
  const ids = chosen.map(({ id }) => id).sort();
  const ours = new Set(ids.filter((_, place) => place % shard.total === shard.index - 1));
  return {
    scenarios: chosen.filter(({ id }) => ours.has(id)),
    shard: { ...shard, selectionHash: shortHashOf(ids) },
  };
}

type Filter = (scenario: FoundScenario) => boolean;

function tagFilter(expression: string, all: FoundScenario[]): Filter {
  const present = [...new Set(all.flatMap(({ tags }) => tags))].sort();
  const unknown = wantedIn(expression).find((word) => !present.includes(word));
  if (unknown !== undefined) {
    const closest = nearest(unknown, present);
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

/** Its words, but for operators and for tags that are only excluded, which cannot make a run test less than it says. */
function wantedIn(expression: string): string[] {
  const wanted: string[] = [];
  // For each open bracket, and for the next word, whether it stands under an odd number of "not".
  const groups = [false];
  let negated = false;
  for (const word of expression.match(/[()]|[^\s()]+/g) ?? []) {
    if (word === '(') groups.push(negated);
    else if (word === ')') groups.pop();
    else if (!['and', 'or', 'not'].includes(word) && !(negated && word.startsWith('@'))) wanted.push(word);
    negated = word === 'not' ? !negated : groups.at(-1) === true;
  }
  return wanted;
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
