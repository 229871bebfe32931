// The public API: what the manual shows, and the types of what that takes and gives. test/api/api.test.js pins the names.

export { After, Before, DataTable, expect, Given, Then, When } from './gherkin/authoring.js';
export { type StepResult, World } from './gherkin/world.js';
export type { Answer, GeneratedToken } from './core/history.js';
export type { Parts, ToolCall } from './core/parts.js';
export type { Check, Request, ServerSpec } from './core/plan.js';

export { check, CheckFailure, type CheckOptions } from './cli/check-function.js';
export type { CheckReport } from './core/own-requests.js';
export { SetupError } from './core/errors.js';
