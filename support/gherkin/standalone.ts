// A scenario under plain cucumber-js, where Cucumber's report is the only one. The step that is false must be the red one.
import { readFile } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';

import { type ITestCaseHookParameter, type IWorldOptions, supportCodeLibraryBuilder } from '@cucumber/cucumber';
import { expect } from 'chai';

import { Launcher } from '../backends/llama/launcher.js';
import { cacheFolder } from '../cache/folder.js';
import type { Bundle } from '../core/bundle.js';
import { SetupError } from '../core/errors.js';
import { PACKAGE_ROOT } from '../core/package.js';
import type { Result } from '../core/run.js';
import { masked } from '../core/secrets.js';
import type { Verdict } from '../core/verdict.js';
import type { Outcome } from '../engine/outcome.js';
import { PlanRun } from '../engine/plan-run.js';
import { RunContext } from '../engine/run-context.js';
import { accountOf } from '../report/account.js';
import { valuesOf } from '../reproduce/values.js';
import { knownOn, obstaclesOn } from '../runs/catalogue.js';
import { RunFolder } from '../store/run-folder.js';
import { DryRun } from './dry-run.js';
import { readFeatureFiles } from './feature-files.js';
import type { StepDefinition } from './phrases.js';
import { accountOfProblems } from './problems.js';
import { ScenarioRun, type Steps } from './scenario-run.js';
import { type FoundScenario, scenariosOf, stepNodesOf } from './scenarios.js';
import type { Session } from './session.js';
import { trapsIn } from './traps.js';

const OUT = 'runs/cucumber';

let session: Promise<Session> | undefined;
let dryRun: DryRun | undefined;

export class StandaloneRun extends ScenarioRun {
  /** The outcome of the plan as it stands, once a step has taken it to its end. */
  private concluded: { ran: Outcome | undefined; actions: number } | undefined;

  static async begin(hook: ITestCaseHookParameter, attach: IWorldOptions['attach']): Promise<StandaloneRun> {
    const { gherkinDocument, pickle } = hook;
    const found = scenariosOf(gherkinDocument, pickle.uri).find(
      (each) => each.pickle.astNodeIds.at(-1) === pickle.astNodeIds.at(-1),
    )!;
    const shipped = resolve(pickle.uri).startsWith(join(PACKAGE_ROOT, 'features', sep));
    if (!shipped) await refuseMistakes(found);
    return new StandaloneRun(await (session ??= openSession()), { ...found, ...(shipped && { shipped }) }, attach);
  }

  private constructor(
    given: Session,
    found: FoundScenario,
    private readonly attach: IWorldOptions['attach'],
  ) {
    super(given, found, found.pickle);
  }

  /** A verdict is final only after its trials, so a check that does not simply pass takes the plan to its end. */
  override async advance(): Promise<Verdict[]> {
    const verdicts = await super.advance();
    const races = this.builder.plan.actions.some((action) => action.do === 'send' && action.how === 'race');
    if (!races && !this.ended && verdicts.every(({ status }) => status === 'passed')) return verdicts;
    const ran = await this.finish();
    this.concluded = { ran, actions: this.builder.plan.actions.length };
    if (!this.ended) this.run = new PlanRun(this.builder.plan, this.session.context);
    if (ran) await this.raise(...this.judge(ran));
    return verdicts;
  }

  override async end(steps: Steps): Promise<boolean> {
    const { concluded } = this;
    const ran = concluded?.actions === this.builder.plan.actions.length ? concluded.ran : await this.finish();
    if (!ran) return true;
    const [result, outcome] = this.judge(ran, steps);
    // Cucumber has shown what a step threw.
    if (String(steps?.status) !== 'FAILED') await this.raise(result, outcome);
    return result.status !== 'passed';
  }

  private async raise(result: Result, { history }: Outcome): Promise<void> {
    const { status, shipped } = result;
    if (status === 'passed' || status === 'known' || (status === 'unsupported' && shipped)) {
      for (const caveat of result.caveats ?? []) this.attach(masked(caveat), 'text/plain');
      return;
    }
    const { target } = this.session.context;
    const folder = await RunFolder.open(OUT, target, { command: 'cucumber-js', files: [] });
    const stored = await folder.add(result, this.builder.plan, history);
    const account = masked(accountOf(stored, { folder: OUT, server: target.info }).join('\n'));
    const message = `${result.finding?.kind ?? status}: ${account}`;
    if (stored.bundle === null) return expect.fail(message);
    const fileName = stored.bundle.replace(/.*\//, '');
    this.attach(await readFile(join(OUT, stored.bundle)), { mediaType: 'application/json', fileName });
    const { actual, expected } = masked(textsOf(folder.bundleOf(stored, this.builder.plan, history)));
    expect.fail(actual, expected, message);
  }
}

async function refuseMistakes(scenario: FoundScenario): Promise<void> {
  const { document, file } = scenario;
  dryRun ??= new DryRun(supportCodeLibraryBuilder.finalize().stepDefinitions as unknown as StepDefinition[]);
  const { text } = (await readFeatureFiles([file], process.cwd()))[0]!;
  const traps = trapsIn(document, text, dryRun.isStep);
  const problems = [...traps, ...(await dryRun.problemsIn(scenario, stepNodesOf(document), traps.length > 0))];
  if (problems.length > 0) throw new SetupError(accountOfProblems(problems.map((problem) => ({ ...problem, file }))));
}

async function openSession(): Promise<Session> {
  const { env } = process;
  const notify = (message: string): void => void process.stderr.write(`${message}\n`);
  const target = await Launcher.find(undefined, { cwd: process.cwd(), env, cacheDir: cacheFolder(env), notify });
  const known = [...knownOn(target.info), ...obstaclesOn(target.info)];
  return { context: new RunContext(target), overrides: { flags: [] }, known, repeat: 1 };
}

function textsOf(bundle: Bundle): { expected: string; actual: string } {
  const { difference } = bundle.result.finding!;
  if (difference?.position === undefined) return valuesOf(bundle);
  const { position, before, expected, actual } = difference;
  const shared = (position > before.length ? '…' : '') + before.join('');
  return { expected: shared + expected.tokens.join(''), actual: shared + actual.tokens.join('') };
}
