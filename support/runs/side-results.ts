// Results that belong to a whole run, and to none of its scenarios or requests.
import type { Finding } from '../core/finding.js';
import { hashOf } from '../core/hash.js';
import type { Result, Run } from '../core/run.js';
import type { Verdict } from '../core/verdict.js';

/** Such a result comes from no feature, so it has no hash of its steps. */
export function isSideResult({ sourceHash }: Result): boolean {
  return sourceHash === '';
}

/** They stand in the run like any other, so every report and the exit code take them in. */
export function sideResult(id: string, name: string, verdict: Verdict): Result {
  return {
    id,
    feature: 'The run as a whole',
    name,
    file: id.split('/')[0]!,
    line: 1,
    tags: [],
    status: verdict.status,
    finding: verdict.status === 'failed' ? verdict.finding : null,
    reason: 'reason' in verdict ? verdict.reason : undefined,
    evidence: [],
    notes: [],
    start: 'serial',
    outputHash: '',
    sourceHash: '',
    models: [],
    bundle: null,
    durationMs: 0,
  };
}

/** For a server that died while no check was watching, as in the gate's trial. Shards must not share an id. */
export function crashResult(finding: Finding, shard: Run['shard']): Result {
  const id = `server/dies-between-checks/${hashOf(finding.cause).slice(0, 4)}${shard ? `-in-shard-${shard.index}` : ''}`;
  return sideResult(id, 'No server dies between checks', { status: 'failed', finding });
}
