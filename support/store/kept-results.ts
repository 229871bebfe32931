// What `compare` keeps in the cache: the results of the builds that it has run, and what failed last time.
import { mkdir, readdir, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';

import type { Surroundings } from '../backends/llama/surroundings.js';
import { keep, recall } from '../cache/memo.js';
import { mayBeChance } from '../checkers/survival.js';
import type { History } from '../core/history.js';
import type { Plan } from '../core/plan.js';
import { type Result, TIMING } from '../core/run.js';
import { masked } from '../core/secrets.js';
import { findingsOf } from '../core/verdict.js';
import { jsonText, parseAsWritten } from '../core/written-json.js';

/** A comparison uses two, so a base outlives any number of heads. */
const KEPT_BUILDS = 4;
const BUILD_FOLDER = /^[\da-f]{32}$/;

export interface Kept {
  result: Result;
  plan: Plan;
  /** Empty unless there is a finding, whose bundle needs it. */
  history: History;
  /** Those that its launches computed on. */
  devices: string[];
}

/** The results of one build, under one key for the run and one for each scenario. */
export class KeptResults {
  static async open(cacheDir: string, runKey: string): Promise<KeptResults> {
    const folder = join(cacheDir, 'results', runKey.slice(0, 32));
    await makeRoom(cacheDir, folder).catch(() => {});
    return new KeptResults(folder, runKey);
  }

  private constructor(
    private readonly folder: string,
    private readonly runKey: string,
  ) {}

  async get(key: string): Promise<Kept | undefined> {
    const text = await recall(this.folder, [this.runKey, key]);
    return text ? (parseAsWritten(text) as unknown as Kept) : undefined;
  }

  /** A result that another run might not repeat is not kept, and any earlier one under its key is removed. */
  put(key: string, kept: Kept): Promise<void> {
    const history = kept.result.finding ? kept.history : { launches: [], waves: [], exchanges: [] };
    return keep(this.folder, [this.runKey, key], isSteady(kept.result) ? jsonText(masked({ ...kept, history })) : '');
  }
}

function isSteady(result: Result): boolean {
  const { status, start, tags, unjudged, trials } = result;
  const isByChance = start === 'race' || tags.includes(TIMING) || (trials && trials.failed % trials.total !== 0);
  const isOpen = status === 'error' || status === 'inconclusive' || (unjudged && unjudged.status !== 'unsupported');
  return !isByChance && !isOpen && !mayBeChance(result) && findingsOf(result).every(({ kind }) => kind !== 'hang');
}

/** Marks a build's folder as just used, and removes those that were used longest ago. */
async function makeRoom(cacheDir: string, folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  await utimes(folder, new Date(), new Date());
  const names = (await readdir(join(cacheDir, 'results'))).filter((name) => BUILD_FOLDER.test(name));
  const builds = await Promise.all(
    names
      .map((name) => join(cacheDir, 'results', name))
      .map(async (path) => ({ path, usedMs: (await stat(path)).mtimeMs })),
  );
  const old = builds.sort((a, b) => b.usedMs - a.usedMs).slice(KEPT_BUILDS);
  await Promise.all(old.map(({ path }) => rm(path, { recursive: true, force: true })));
}

/** The ids of the scenarios that failed when they were last compared from this working folder. */
export async function readFailures({ cacheDir, cwd }: Surroundings): Promise<string[]> {
  return JSON.parse((await recall(join(cacheDir, 'results', 'failures'), cwd)) ?? '[]') as string[];
}

export function writeFailures({ cacheDir, cwd }: Surroundings, ids: readonly string[]): Promise<void> {
  return keep(join(cacheDir, 'results', 'failures'), cwd, JSON.stringify(ids));
}
