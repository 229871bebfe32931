// The public API. A step file imports from here; test/api.test.js pins the names.
export { After, Before, DataTable, expect, Given, Then, When } from './gherkin/authoring.js';

export { SetupError } from './core/errors.js';
export type { Bundle } from './core/bundle.js';
export type { Finding } from './core/finding.js';
export type { Answer, History, Step } from './core/history.js';
export type { Json, JsonObject } from './core/json.js';
export type { Action, Check, Model, Plan, Request, ServerSpec, Strictness, Variation } from './core/plan.js';
export type { Result, Run, Status } from './core/run.js';
export type { Kind, Verdict } from './core/verdict.js';

export { type Outcome, runPlan } from './engine/plan-run.js';
export { Rig } from './engine/rig.js';
export { filler, fillerRanges } from './gherkin/filler.js';
export { generated, PlanBuilder } from './gherkin/plan-builder.js';
export { type StepResult, World } from './gherkin/world.js';
export { Launcher } from './server/launcher.js';
