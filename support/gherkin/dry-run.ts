import { DataTable } from '@cucumber/cucumber';
import type { Pickle, PickleStep, Step } from '@cucumber/messages';

import { messageOf } from '../core/errors.js';
import { JsonMistake } from '../core/json-text.js';
import type { Plan } from '../core/plan.js';
import { count, shorten } from '../core/wording.js';
import type { Library } from './library.js';
import { actionFor, phrases } from './phrases.js';
import type { FoundScenario } from './scenarios.js';
import { type Problem, problemAt } from './traps.js';
import { World } from './world.js';

const QUOTED_CHARACTERS = 200;

type Match = { pattern: string | RegExp; values: readonly { getValue(world: unknown): unknown }[] };

/** Builds each scenario's plan with no server, which shows every mistake that our own steps can see. */
export class DryRun {
  private readonly matches = new Map<string, Match[]>();

  constructor(private readonly library: Library) {}

  isStep = (text: string): boolean => this.match(text).length > 0;

  async problemsIn({ pickle, line }: FoundScenario, steps: Map<string, Step>): Promise<Problem[]> {
    const world = new World();
    const problems: Problem[] = [];
    // A user's step may queue, send or assert, so after one only the wording of ours can be checked.
    let opaque = false;
    for (const step of pickle.steps) {
      const node = steps.get(step.astNodeIds[0]!)!;
      const [match, rival] = this.match(step.text);
      const action = match && actionFor(match.pattern);
      try {
        if (!match) throw new Error(await this.undefinedStep(shorten(step.text, QUOTED_CHARACTERS)));
        if (rival)
          throw new Error(
            `this step matches both "${String(match.pattern)}" and "${String(rival.pattern)}". Reword one of them.`,
          );
        const values = action ? await valuesOf(match, step, world) : [];
        if (action && values.length !== action.length - 1) throw new Error(argumentMistake(match.pattern, step));
        if (action && !opaque) await action(world, ...values);
        opaque ||= !action;
      } catch (error) {
        const inDocString = error instanceof JsonMistake && node.docString;
        const at = inDocString ? node.docString!.location.line + error.line : node.location.line;
        const example =
          pickle.astNodeIds.length > 1 && node.text !== step.text ? ` (The example at line ${line}.)` : '';
        problems.push({ line: at, message: messageOf(error) + example });
        opaque = true;
      }
    }
    if (opaque) return problems;
    const unsent = `the scenario queues ${count(world.plan.unsent, 'request')} and never sends them.`;
    if (world.plan.unsent > 0)
      return problemAt(line, `${unsent} Add "When the requests start together" before the check.`);
    const checks = world.plan.plan.actions.some((action) => action.do === 'check');
    return checks ? [] : problemAt(line, 'the scenario checks nothing, so it could never fail. Add a Then step.');
  }

  /** For a scenario with no problems. Undefined if one of its steps is a user's. */
  async planOf({ steps }: Pickle): Promise<Plan | undefined> {
    const world = new World();
    for (const step of steps) {
      const match = this.match(step.text)[0]!;
      const action = actionFor(match.pattern);
      if (!action) return undefined;
      await action(world, ...(await valuesOf(match, step, world)));
    }
    return world.plan.plan;
  }

  private match(text: string): Match[] {
    const found =
      this.matches.get(text) ??
      this.library.stepDefinitions.flatMap(({ pattern, expression }) => {
        const values = expression.match(text);
        return values ? [{ pattern, values }] : [];
      });
    this.matches.set(text, found);
    return found;
  }

  private async undefinedStep(text: string): Promise<string> {
    const { nearest } = await import('./nearest.js');
    const theirs = this.library.stepDefinitions
      .filter(({ pattern }) => !actionFor(pattern))
      .map(({ pattern }) => String(pattern));
    const ours = phrases.map(({ example }) => example.split('\n')[0]!.replace(/^\w+ /, ''));
    const skeleton = (phrase: string): string =>
      phrase.replaceAll(/"[^"]*"|\{".*\}/g, '""').replaceAll(/\d+(\.\d+)?/g, '0');
    const quotes = /[“”‘’]/.test(text) ? ' Its quotes are curly; use straight ones.' : '';
    return `no step is defined for "${text}".${quotes} The nearest is: ${nearest(skeleton(text), [...ours, ...theirs], skeleton)}\n  "lockstep steps" lists them all; --steps loads your own.`;
  }
}

async function valuesOf({ values }: Match, step: PickleStep, world: World): Promise<unknown[]> {
  return [...(await Promise.all(values.map((value) => value.getValue(world)))), ...argumentOf(step)];
}

function argumentOf({ argument }: PickleStep): unknown[] {
  if (argument?.docString) return [argument.docString.content];
  return argument?.dataTable ? [new DataTable(argument.dataTable)] : [];
}

function argumentMistake(pattern: string | RegExp, { argument }: PickleStep): string {
  if (argument) return 'this step takes no doc string or table. Remove the one under it.';
  return `this step needs its text or table under it, as in:\n${phrases.find((phrase) => phrase.pattern === pattern)?.example}`;
}
