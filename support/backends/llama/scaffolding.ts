// The flags of a launch that have no part in a finding.
import { withoutFlags } from './options.js';

/** For the gate's own request and our probes, beside the wave. */
export const SPARE_HTTP_THREADS = 4;

const LOCAL =
  '--api-key --api-key-file --api-prefix --hf-token --host --port --slot-save-path --log-disable --log-file'.split(' ');

/** For a script, which chooses its own address, folder and log, and has no use for a key. */
export function withoutLocalFlags(args: readonly string[]): string[] {
  return withoutFlags(args, ...LOCAL);
}

/** For a reader, who also does not need what Lockstep adds for its own use. */
export function withoutScaffolding(args: readonly string[]): string[] {
  return withoutFlags(args, ...LOCAL, '--metrics', '--slots', '--threads-http', '-v');
}
