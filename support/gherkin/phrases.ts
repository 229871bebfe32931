import { defineStep } from '@cucumber/cucumber';

import type { Check } from '../core/plan.js';
import type { StepResult, World } from './world.js';

export interface Phrase {
  topic: string;
  /** A Cucumber expression. */
  pattern: string;
  /** As it would stand in a feature, keyword and all. */
  example: string;
  meaning: string;
}

// oxlint-disable-next-line typescript/no-explicit-any -- each step states the types that its own pattern yields
type Action = (world: World, ...values: any[]) => void | Promise<StepResult>;

type Define = (pattern: string, example: string, meaning: string, action: Action) => void;

/** Our own phrases, in the order in which they are listed. */
export const phrases: Phrase[] = [];
const actions = new Map<string, Action>();

/** Returns the function that defines a topic's phrases. Their actions only build a plan, so a feature can be tried dry. */
export function topic(name: string): Define {
  return (pattern, example, meaning, action) => {
    phrases.push({ topic: name, pattern, example, meaning });
    actions.set(pattern, action);
    const code = function (this: World, ...values: unknown[]): void | Promise<StepResult> {
      return action(this, ...values.slice(0, action.length - 1));
    };
    // Cucumber checks a step's arguments against its function's length.
    defineStep(pattern, { timeout: -1 }, Object.defineProperty(code, 'length', { value: action.length - 1 }));
  };
}

export function actionFor(pattern: string | RegExp): Action | undefined {
  return typeof pattern === 'string' ? actions.get(pattern) : undefined;
}

/** Defines the phrases that have no parameter and only make a check. Each is its own example. */
export function defineChecks(step: Define, checks: Record<string, [check: Check, meaning: string]>): void {
  for (const [phrase, [check, meaning]] of Object.entries(checks))
    step(phrase, `Then ${phrase}`, meaning, (world) => world.check(check));
}
