// What a user's step file needs, from the copies that Lockstep itself runs.
import * as cucumber from '@cucumber/cucumber';

import type { World } from './world.js';

export { DataTable } from '@cucumber/cucumber';
export { expect } from 'chai';

type StepWorld = World & Pick<cucumber.IWorld, 'attach' | 'log' | 'parameters'>;

// oxlint-disable-next-line typescript/no-explicit-any -- each step states the types that its own pattern yields
type StepCode<This> = (this: This, ...values: any[]) => unknown;
type HookCode<This> = (this: This, hook: cucumber.ITestCaseHookParameter) => unknown;

// Cucumber's own types let a step use any name on `this`.
interface DefineStep {
  <This = StepWorld>(pattern: string | RegExp, code: StepCode<This>): void;
  <This = StepWorld>(
    pattern: string | RegExp,
    options: { timeout?: number; wrapperOptions?: unknown },
    code: StepCode<This>,
  ): void;
}

interface DefineHook {
  <This = StepWorld>(code: HookCode<This>): void;
  <This = StepWorld>(tags: string, code: HookCode<This>): void;
  <This = StepWorld>(options: { tags?: string; name?: string; timeout?: number }, code: HookCode<This>): void;
}

export const Given: DefineStep = cucumber.Given;
export const When: DefineStep = cucumber.When;
export const Then: DefineStep = cucumber.Then;
export const Before: DefineHook = cucumber.Before;
export const After: DefineHook = cucumber.After;
