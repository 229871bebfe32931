import { AsyncLocalStorage } from 'node:async_hooks';

import type { Finding } from '../core/finding.js';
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
  /** Once this holds, no further scenario starts. */
  hasSeenEnough?: () => boolean;
  /** A crash for which this holds gets no further trials. */
  isSettled?: (scenario: Scenario, crash: Finding) => boolean;
  onStart?: (scenario: Scenario) => void;
  onEnd?: (result: Result, plan: Plan, outcome: Outcome) => Promise<void>;
}

/** The session and scenario of a Cucumber run that `lockstep` started. Under plain cucumber-js there is none. */
export const assignment = new AsyncLocalStorage<{ session: Session; scenario: Scenario }>();
