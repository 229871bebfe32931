import {
  After,
  Before,
  BeforeStep,
  type ITestCaseHookParameter,
  type ITestStepHookParameter,
  type IWorldOptions,
  setDefaultTimeout,
  setWorldConstructor,
} from '@cucumber/cucumber';

import { SetupError } from '../core/errors.js';
import { ScenarioRun } from './scenario-run.js';
import { assignment } from './session.js';
import { World } from './world.js';

/** The time limit of a user's step. Our own steps and hooks have none but the engine's. */
const STEP_TIMEOUT_MS = 10 * 60_000;

export const FOREIGN_WORLD =
  "calls setWorldConstructor, which replaces the world that Lockstep's steps need. Keep your state on `this` instead.";

class ScenarioWorld extends World {
  readonly attach: IWorldOptions['attach'];
  readonly log: IWorldOptions['log'];
  readonly parameters: unknown;

  constructor({ attach, log, parameters }: IWorldOptions<unknown>) {
    super();
    this.attach = attach;
    this.log = log;
    this.parameters = parameters;
  }
}

export function defineHooks(): void {
  setWorldConstructor(ScenarioWorld);
  setDefaultTimeout(STEP_TIMEOUT_MS);
  Before({ timeout: -1 }, begin);
  BeforeStep({ timeout: -1 }, enter);
  // Defined first, so it runs after any that a user adds.
  After({ timeout: -1 }, end);
}

export function isOurWorld(constructor: unknown): boolean {
  return constructor === ScenarioWorld;
}

async function begin(this: ScenarioWorld, hook: ITestCaseHookParameter): Promise<'skipped' | undefined> {
  if (!isOurWorld(this.constructor)) throw new SetupError(`A step file ${FOREIGN_WORLD}`);
  const assigned = assignment.getStore();
  if (!assigned) {
    this.begin(await (await import('./standalone.js')).StandaloneRun.begin(hook, this.attach));
    return undefined;
  }
  const { session, scenario } = assigned;
  if (session.context.signal.aborted) return 'skipped';
  this.begin(new ScenarioRun(session, scenario, hook.pickle));
  session.onStart?.(scenario);
  return undefined;
}

function enter(this: ScenarioWorld, { pickleStep }: ITestStepHookParameter): void {
  this.enter(pickleStep);
}

async function end(this: ScenarioWorld, { result }: ITestCaseHookParameter): Promise<'skipped' | undefined> {
  return isOurWorld(this.constructor) && (await this.end(result)) ? 'skipped' : undefined;
}
