// The public API. A step file imports from here; test/api/api.test.js pins the names.
// `Rig` and `Step` are released names for `RunContext` and `GeneratedToken`.

export { After, Before, DataTable, expect, Given, Then, When } from './gherkin/authoring.js';

export { check, CheckFailure, type CheckOptions } from './cli/check-function.js';
export type { CheckReport } from './core/survey.js';

export { SetupError } from './core/errors.js';
export type { Bundle } from './core/bundle.js';
export type { Finding } from './core/finding.js';
export type { Answer, GeneratedToken, GeneratedToken as Step, History } from './core/history.js';
export type { Json, JsonObject } from './core/json.js';
export type { Parts, ToolCall } from './core/parts.js';
export type { Kind } from './core/kind.js';
export type { Action, Check, Model, Plan, Request, ServerSpec, Strictness, Variation } from './core/plan.js';
export type { Result, Run, Status } from './core/run.js';
export type { Verdict } from './core/verdict.js';

export type { Outcome } from './engine/outcome.js';
export { runPlan } from './engine/plan-run.js';
export { RunContext, RunContext as Rig } from './engine/run-context.js';
export { filler, fillerRanges } from './plan/filler.js';
export { generated } from './model/catalogue.js';
export { PlanBuilder } from './plan/builder.js';
export { type StepResult, World } from './gherkin/world.js';
export { Launcher } from './backends/llama/launcher.js';
