import type { Comparison } from '../core/comparison.js';
import type { Run, ServerInfo } from '../core/run.js';

export interface ReportContext {
  /** The run folder as the user would type it, for the commands that a report suggests. */
  folder: string;
  /** The server that those commands should name. Without it they would run the default one. */
  server?: ServerInfo;
  colour?: boolean;
  /** The terminal lists what it would otherwise count. */
  verbose?: boolean;
}

/** What turns the report of a run into the report of a comparison, in which that run is the head. */
export interface Against {
  comparison: Comparison;
  base: Run;
}
