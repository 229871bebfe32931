import { masked } from './secrets.js';

/** Bad usage, input or set-up. The message names the place, the cause and the fix; the command line exits 2. */
export class SetupError extends Error {
  override name = 'SetupError';

  /** A program that calls Lockstep may print the message, so its secrets are masked here. */
  constructor(message: string, options?: ErrorOptions) {
    super(masked(message), options);
  }
}

/** A step that does not fit those before it. After another mistake in its scenario, that may be the only cause. */
export class MisplacedStep extends SetupError {}

/** A step that fits a phrase in form only, so that its writer may have meant another. */
export class UnclearStep extends SetupError {}

/** A scenario has passed a limit on its whole size, so each later step would only be refused in the same words. */
export class OversizedScenario extends SetupError {}

/** The server lacks what a scenario needs. That is no fault of the server's, and no finding. */
export class Unsupported extends Error {
  override name = 'Unsupported';

  /** `missing` is the flag that it lacks, if its help does not list that. */
  constructor(
    message: string,
    readonly missing?: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
