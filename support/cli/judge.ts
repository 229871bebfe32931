import { recordedBackend } from '../backends/recorded.js';
import { SetupError } from '../core/errors.js';
import type { Result } from '../core/run.js';
import { findingsOf } from '../core/verdict.js';
import { rejudge } from '../engine/rejudge.js';
import { resultOf } from '../engine/result.js';
import { renderResult } from '../report/terminal.js';
import { readBundle } from '../store/read.js';
import { RunFolder } from '../store/run-folder.js';
import { sourceHashWith } from './bundle-input.js';
import { conclude } from './conclude.js';
import type { Console } from './console.js';
import { folderBeside } from './stale-reports.js';

interface JudgeOptions {
  out: string;
  tolerance?: number;
  flags: string[];
}

/** Judges a bundle's recorded history. It starts no server, and reads no model. */
export async function judge(console: Console, path: string, options: JudgeOptions): Promise<number> {
  const { tolerance, flags } = options;
  const out = await folderBeside(path, options.out, 'judge');
  if (flags.length > 0) throw new SetupError('judge starts no server, so it takes no flags after "--". Use replay.');
  const bundle = await readBundle(path);
  const { server, machine, history, result: recorded } = bundle;
  const plan = { ...bundle.plan, tolerance: tolerance ?? bundle.plan.tolerance };
  const backend = recordedBackend(server, path);
  const folder = await RunFolder.open(out, { info: server }, { command: 'judge', machine });
  const outcome = await rejudge({ ...bundle, plan }, backend);
  const sourceHash = sourceHashWith(recorded, { tolerance });
  const result = await folder.add(resultOf(recorded, outcome, { sourceHash }), plan, history);
  const [was, now] = [recorded, result].map(outcomeWordsOf);
  folder.notes.push(
    `Judged from the recorded history, with no server: ${was === now ? `${now}, as recorded` : `${now}, where the record has ${was}`}.`,
  );
  console.print(renderResult(result, { folder: out, server, colour: console.colour }));
  return conclude(console, out, folder.run(false));
}

function outcomeWordsOf(result: Result): string {
  return (
    findingsOf(result)
      .map(({ kind, cause }) => (kind === cause ? kind : `${kind} (${cause})`))
      .join(', ') || result.status
  );
}
