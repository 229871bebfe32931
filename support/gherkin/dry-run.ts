import { DataTable } from '@cucumber/cucumber';
import type { Pickle, PickleStep, Step } from '@cucumber/messages';

import { messageOf, MisplacedStep, OversizedScenario, SetupError, UnclearStep } from '../core/errors.js';
import { JsonMistake } from '../core/json-text.js';
import type { Plan } from '../core/plan.js';
import { count, shorten } from '../core/wording.js';
import { QUOTED } from './feature-text.js';
import type { Argument, StepDefinition } from './phrases.js';
import type { FoundScenario } from './scenarios.js';
import type { PhraseIndex } from './suggest.js';
import { type Problem, problemAt } from './traps.js';
import { World } from './world.js';

const QUOTED_CHARACTERS = 200;
const KEYWORDS: Record<string, string> = { Context: 'Given', Action: 'When', Outcome: 'Then' };

type Match = { definition: StepDefinition; values: readonly Argument[] };

/** Builds each scenario's plan with no server, which shows every mistake that our own steps can see. */
export class DryRun {
  private readonly matches = new Map<string, Match[]>();
  private index: PhraseIndex | undefined;

  constructor(private readonly definitions: readonly StepDefinition[]) {}

  isStep = (text: string): boolean => this.match(text).length > 0;

  definitionsFor({ steps }: Pickle): StepDefinition[] {
    return [...new Set(steps.flatMap(({ text }) => this.match(text).map(({ definition }) => definition)))];
  }

  /** With `hasGap`, a line of the scenario is known to be lost. */
  async problemsIn({ pickle, line }: FoundScenario, steps: Map<string, Step>, hasGap = false): Promise<Problem[]> {
    const world = new World();
    const problems: Problem[] = [];
    // A user's step may queue, send or assert, and a failed one has not. After either, ours may only seem out of place.
    let opaque = hasGap;
    const loseTrack = (): void => {
      opaque = true;
      world.plan.requests.clear();
    };
    let unusedSince: number | undefined;
    for (const step of pickle.steps) {
      const node = steps.get(step.astNodeIds[0]!)!;
      try {
        const match = this.onlyMatch(step);
        if (match.definition.options.about) await this.perform(match, step, world);
        else loseTrack();
      } catch (error) {
        if (!opaque || !(error instanceof MisplacedStep)) {
          const example = pickle.astNodeIds.length > 1 && node.text !== step.text ? line : undefined;
          problems.push({ ...(await this.problemOf(error, step, node)), example });
        }
        if (error instanceof OversizedScenario) return problems;
        loseTrack();
      }
      unusedSince = world.plan.hasUnusedSetting ? (unusedSince ?? node.location.line) : undefined;
    }
    return opaque ? problems : leftOver(world, line, unusedSince);
  }

  /** For a scenario with no problems. Undefined if one of its steps is a user's. */
  async planOf({ steps }: Pickle): Promise<Plan | undefined> {
    const world = new World();
    for (const step of steps) {
      const match = this.onlyMatch(step);
      if (!match.definition.options.about) return undefined;
      await this.perform(match, step, world);
    }
    return world.plan.plan;
  }

  private async perform({ definition, values }: Match, step: PickleStep, world: World): Promise<void> {
    const { options, unwrappedCode: code } = definition;
    const given = [...values.map((value) => value.getValue(world)), ...argumentOf(step)];
    if (given.length > code.length)
      throw new SetupError('this step takes no doc string or table. Remove the one under it.');
    if (given.length < code.length)
      throw new SetupError(`this step needs its text or table under it, as in:\n${options.about!.examples[0]}`);
    world.enter(step);
    await code.apply(world, given);
  }

  private onlyMatch({ text }: PickleStep): Match {
    const [match, rival] = this.match(text);
    if (match && !rival) return match;
    const shown = shorten(text, QUOTED_CHARACTERS);
    if (!match) throw new UnclearStep(`no step is defined for "${shown}".${remarkOn(shown)}`);
    const [first, second] = [match, rival!].map(({ definition }) => String(definition.pattern));
    throw new SetupError(`this step matches both "${first}" and "${second}". Reword or remove your own.`);
  }

  private match(text: string): Match[] {
    const found =
      this.matches.get(text) ??
      this.definitions.flatMap((definition) => {
        const values = definition.expression.match(text);
        return values ? [{ definition, values }] : [];
      });
    this.matches.set(text, found);
    return found;
  }

  private async problemOf(error: unknown, { text, type }: PickleStep, node: Step): Promise<Problem> {
    const { location, docString } = node;
    const line = error instanceof JsonMistake && docString ? docString.location.line + error.line : location.line;
    if (!(error instanceof UnclearStep)) return { line, message: messageOf(error) };
    this.index ??= new (await import('./suggest.js')).PhraseIndex(this.definitions);
    const suggestions = this.index.suggest(shorten(text, QUOTED_CHARACTERS), KEYWORDS[type ?? '']);
    return { line, message: error.message, suggestions };
  }
}

function argumentOf({ argument }: PickleStep): unknown[] {
  if (argument?.docString) return [argument.docString.content];
  return argument?.dataTable ? [new DataTable(argument.dataTable)] : [];
}

function remarkOn(text: string): string {
  if (/[“”‘’]/.test(text)) return ' Its quotes are curly; use straight ones.';
  // Any comparison that is offered for this would leave out the waves before the last one.
  return /(?:same|equal|identical|match|differ).* (?:before|earlier|previous|first|last)\b/.test(
    text.replaceAll(QUOTED, ''),
  )
    ? ' A comparison judges all that was sent since the last comparison, so to compare two waves, put none between them.'
    : '';
}

/** What the steps have written down, and the plan does not use. */
function leftOver({ plan: { plan, requests } }: World, line: number, unusedSince: number | undefined): Problem[] {
  const unsent = `the scenario queues ${count(requests.size, 'request')} and never sends them.`;
  if (requests.size > 0) return problemAt(line, `${unsent} Add "When the requests start together" before the check.`);
  if (!plan.actions.some((action) => action.do === 'check'))
    return problemAt(line, 'the scenario checks nothing, so it could never fail. Add a Then step.');
  if (unusedSince === undefined || !requests.hasSent) return [];
  return problemAt(
    unusedSince,
    'no request after this step uses it, so it has no effect. Move it before the requests, or send one after it.',
  );
}
