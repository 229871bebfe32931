import type { Plan } from '../core/plan.js';
import type { KnownEntry, Result, Scenario } from '../core/run.js';
import type { Outcome } from '../engine/outcome.js';
import type { RunContext } from '../engine/run-context.js';
import type { Overrides } from '../plan/builder.js';

/** What the hooks need of a run, whether `lockstep` started it or plain cucumber-js did. */
export interface Session {
  context: RunContext;
  overrides: Overrides;
  known: readonly KnownEntry[];
  repeat: number;
  /** The scenario in a file that Cucumber runs. Plain cucumber-js has no list, and the hooks work it out. */
  locate?: (uri: string) => Scenario | undefined;
  /** Once this holds, no further scenario starts. */
  hasSeenEnough?: () => boolean;
  onStart?: (scenario: Scenario) => void;
  onEnd?: (result: Result, plan: Plan, outcome: Outcome) => Promise<void>;
}

/** Cucumber copies its parameters as JSON, so a session reaches the hooks by its number. */
export const sessions = new Map<number, Session>();
