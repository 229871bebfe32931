import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Writable } from 'node:stream';

import { runCucumber } from '@cucumber/cucumber/api';

import { makePrivateFolder, removePrivateFolder } from '../backends/shared/folder.js';
import { explainWriteFailure } from '../cache/atomic.js';
import { messageOf, SetupError } from '../core/errors.js';
import type { Run, Scenario } from '../core/run.js';
import { readFeatureFiles } from './feature-files.js';
import { type Library, loadLibrary } from './library.js';
import { type CheckedFeature, preflight } from './preflight.js';
import { type Filters, select } from './selection.js';
import { type Session, sessions } from './session.js';

export interface SuiteOptions extends Filters {
  /** Files, folders or `FILE:LINE`. With none, the shipped features. */
  features: string[];
  steps: string[];
  cwd: string;
}

let sessionCount = 0;

/** Checked and selected scenarios, ready to run against any number of servers. */
export class Suite {
  static async load(options: SuiteOptions): Promise<Suite> {
    const [files, library] = await Promise.all([
      readFeatureFiles(options.features, options.cwd),
      loadLibrary(options.steps, options.cwd),
    ]);
    const features = await preflight(files, library);
    const all = features.flatMap((feature) => feature.scenarios);
    const { scenarios, shard } = await select(all, options);
    const described = scenarios.map(({ pickle: _pickle, ...scenario }) => scenario);
    return new Suite(features, library, described, shard);
  }

  /** The ids of the features' other scenarios. */
  readonly unselected: string[];
  private readonly texts: Map<string, { name: string; text: string }>;

  private constructor(
    features: CheckedFeature[],
    private readonly library: Library,
    readonly scenarios: Scenario[],
    readonly shard: Run['shard'],
  ) {
    const selected = new Set(scenarios.map(({ id }) => id));
    this.unselected = features.flatMap(({ ids }) => ids.filter((id) => !selected.has(id)));
    this.texts = new Map(features.map(({ file, text }, index) => [file, { name: `${index}.feature`, text }]));
  }

  /**
   * Runs `jobs` Cucumber runs side by side in this process, each with its share of the scenarios. Cucumber's own
   * parallel mode starts a process for each, which costs more than most scenarios do and could share no references.
   */
  async run(session: Session, jobs: number): Promise<void> {
    const places = new Map(
      this.scenarios.map((scenario) => [`${this.texts.get(scenario.file)!.name}:${scenario.line}`, scenario]),
    );
    const number = sessionCount++;
    let ended = 0;
    let failure: unknown;
    const onEnd: Session['onEnd'] = async (...values) => {
      ended++;
      await session.onEnd?.(...values).catch((error: unknown) => (failure ??= error));
    };
    sessions.set(number, { ...session, onEnd, locate: (uri, line) => places.get(`${uri}:${line}`) });
    // Cucumber reads files for itself, so it is given clean copies.
    const folder = await makePrivateFolder();
    // Each of Cucumber's runs listens for uncaught exceptions while a step is running.
    process.setMaxListeners(process.getMaxListeners() + jobs);
    try {
      for (const file of new Set(this.scenarios.map((scenario) => scenario.file))) {
        const { name, text } = this.texts.get(file)!;
        await writeFile(join(folder, name), text).catch((error: unknown) =>
          Promise.reject(explainWriteFailure(folder, error)),
        );
      }
      const shares = Array.from({ length: Math.min(jobs, places.size) }, (_, job) =>
        [...places.keys()].filter((_place, index) => index % jobs === job),
      );
      const said = await Promise.all(shares.map((share) => this.runShare(share, folder, number)));
      if (failure !== undefined) throw failure;
      if (ended < places.size && !session.context.signal.aborted) {
        throw new SetupError(
          `Only ${ended} of ${places.size} scenarios ran. A hook in a step file may have failed:\n${said.join('')}`,
        );
      }
    } finally {
      process.setMaxListeners(process.getMaxListeners() - jobs);
      sessions.delete(number);
      await removePrivateFolder(folder);
    }
  }

  /** Returns the start of what Cucumber printed. */
  private async runShare(places: string[], cwd: string, session: number): Promise<string> {
    const lines = new Map<string, string>();
    for (const [name = '', line] of places.map((place) => place.split(':')))
      lines.set(name, `${lines.get(name) ?? name}:${line}`);
    let said = '';
    const sink = new Writable({
      write: (chunk, _encoding, done) => done(void (said = (said + String(chunk)).slice(0, 2000))),
    });
    await runCucumber(
      {
        sources: { paths: [...lines.values()], defaultDialect: 'en', names: [], tagExpression: '', order: 'defined' },
        support: this.library,
        runtime: {
          dryRun: false,
          failFast: false,
          filterStacktraces: false,
          parallel: 0,
          retry: 0,
          retryTagFilter: '',
          strict: true,
          worldParameters: { session },
        },
        formats: { stdout: 'summary', files: {}, publish: false, options: {} },
      },
      { cwd, stdout: sink, stderr: sink, env: {} },
    ).catch((error: unknown) => {
      if (!(error instanceof Error && error.message.includes('All hook errored'))) throw error;
      throw new SetupError(`In a step file, ${error.message}: ${messageOf(error.cause)}`);
    });
    return said;
  }
}
