import { withDeadline } from '../../../core/deadline.js';
import { messageOf } from '../../../core/errors.js';
import type { Launch } from '../../../core/history.js';
import type { ServerSpec } from '../../../core/plan.js';
import { shorten } from '../../../core/wording.js';
import type { Deaths } from '../../shared/deaths.js';
import { makePrivateFolder, removePrivateFolder } from '../../shared/folder.js';
import type { OpenOptions, TimeLimit } from '../../target.js';
import type { Launched } from '../launch.js';
import { hasFlag } from '../options.js';
import type { Probes } from '../probes.js';
import type { GateTraits } from './gate.js';
import { canMakePipes, GatePipe } from './pipe.js';
import { TRIAL_WIDTH, trialServer, tryGate } from './trial.js';

/** With one of these among the user's flags, the gate's pipe or its log lines would be missing. */
const SPOILERS = ['--slot-save-path', '--log-disable', '--log-file'];
/** These change how a line of the log looks, so the trial must have them too. */
const LOG_STYLE = /^--(no[-_])?log[-_](prefix|timestamps|colors|format|jsonl)$/;

/** A trial that failed may have left the task loop held. A server that has died is found out at once. */
const LAST_PING_MS = 1000;

/** Decides whether a launch can be gated, with as few trials of one binary as that takes. */
export class GateSupport {
  private readonly trials = new Map<string, { timeoutMs: number; result: Promise<GateTraits | string> }>();

  constructor(
    private readonly probes: Probes,
    private readonly deaths: Deaths,
    private readonly start: (spec: ServerSpec, options: OpenOptions) => Promise<Launched>,
  ) {}

  /** What a launch with these flags needs for its gate, or why it can have none. */
  async traitsFor(flags: string[], limit: TimeLimit): Promise<GateTraits | string> {
    if (!(await canMakePipes())) return 'this system cannot make a named pipe in a folder';
    const spoiler = SPOILERS.find((flag) => hasFlag(flags, flag));
    if (spoiler !== undefined) return `the flag ${spoiler} is in its way`;
    const style = flags.filter((word, place) => LOG_STYLE.test(word.startsWith('-') ? word : (flags[place - 1] ?? '')));
    const key = style.join(' ');
    const earlier = this.trials.get(key);
    // One scenario's short time limit must not cost the others their gate.
    if (earlier && (earlier.timeoutMs >= limit.timeoutMs || typeof (await earlier.result) === 'object'))
      return earlier.result;
    if (this.trials.get(key) === earlier)
      this.trials.set(key, { timeoutMs: limit.timeoutMs, result: this.remembered(style, limit) });
    return this.trials.get(key)!.result;
  }

  /** A failure may be an accident, and is not kept for later runs. */
  private async remembered(style: string[], limit: TimeLimit): Promise<GateTraits | string> {
    let obstacle = '';
    const learnt = await this.probes.remembered(['gate lines', ...style].join(' '), async () => {
      const result = await this.learn(style, limit);
      if (typeof result === 'string') obstacle = result;
      return obstacle ? '' : JSON.stringify(result);
    });
    return obstacle || (JSON.parse(learnt) as GateTraits);
  }

  /**
   * Some builds abort when they save to a pipe, which they never promised to support. A death that does not recur has
   * another cause.
   */
  private async learn(flags: string[], limit: TimeLimit): Promise<GateTraits | string> {
    const first = await this.trial(flags, limit);
    if (first.launch?.death === undefined) return first.result;
    const second = await this.trial(flags, limit);
    if (second.launch?.death !== undefined) for (const { launch } of [first, second]) this.deaths.excuse(launch!);
    return second.result;
  }

  /** On a throwaway server. */
  private async trial(
    flags: string[],
    { timeoutMs, signal }: TimeLimit,
  ): Promise<{ result: GateTraits | string; launch?: Launch }> {
    const folder = await makePrivateFolder();
    const options = { purpose: 'control', flags, width: TRIAL_WIDTH, gated: true, folder, timeoutMs, signal } as const;
    let launched: Launched | undefined;
    try {
      const { server, endpoint, log } = (launched = await this.start(trialServer(), options));
      const result = await tryGate(server, new GatePipe(endpoint, log, folder), options);
      await withDeadline(LAST_PING_MS, signal, (limit) => server.ping(limit));
      return { result, launch: server.launch };
    } catch (error) {
      // Whatever stops this server from starting is likely to stop the scenario's too, and be reported there.
      return { result: `its trial could not run (${shorten(messageOf(error).split('\n')[0]!, 160)})` };
    } finally {
      await launched?.server.stop();
      await removePrivateFolder(folder);
    }
  }
}
