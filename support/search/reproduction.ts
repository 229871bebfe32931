import { constants, copyFile, link, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';

import { execa } from 'execa';

import { publishAtomically, writeAtomically } from '../cache/atomic.js';
import type { Bundle } from '../core/bundle.js';
import { within } from '../core/deadline.js';
import type { Explanation } from '../core/explanation.js';
import { hashOf } from '../core/hash.js';
import type { Model, Plan, ServerSpec } from '../core/plan.js';
import { withSettings } from '../core/request.js';
import { queueOrder } from '../engine/arrival.js';
import { adapterRecipeOf, modelNames, recipeOf } from '../model/catalogue.js';
import { type FeatureHeading, renderFeature } from '../report/reproduction/feature.js';
import { renderIssue } from '../report/reproduction/issue.js';
import { renderScript } from '../report/reproduction/script.js';
import { type ModelFiles, startCommand } from '../report/reproduction/start-command.js';
import { usesNoDevice } from '../server/devices.js';
import type { Surroundings } from '../server/find.js';
import { Help, slotsAsked, spell } from '../server/flags.js';
import { librariesOf } from '../server/libraries.js';
import { Models } from '../server/models.js';
import { startProcess } from '../server/process.js';
import { mapServers, serversOf } from './plan-edits.js';
import { withValues } from './shrinking/settings.js';

/** The script chooses its own address, folder and log, and a key would only be in its way. */
const LEFT_OUT =
  /^(--(api[-_]key.*|api[-_]prefix|hf[-_]token|host|port|slot[-_]save[-_]path|log[-_](disable|file))|-hft)$/;
/** What Lockstep adds to a launch for its own use, and a reader of the issue does not need. */
const SCAFFOLDING = /^(--metrics|--slots|--threads-http|-v)$/;
const NO_OPTIONAL_FLAGS = new Help('-m FNAME');
const VERSION_WAIT_MS = 10_000;
/** A model above this size is linked where it can be. */
const LARGE_MODEL_BYTES = 256_000_000;

export function featureText(plan: Plan, heading: FeatureHeading): string {
  return renderFeature(plan, heading, (name, recipe) => {
    if ('architecture' in recipe) return modelNames().includes(name) && hashOf(recipeOf(name)) === hashOf(recipe);
    return ['A', 'B'].includes(name) && hashOf(adapterRecipeOf(name)) === hashOf(recipe);
  });
}

/** Writes the files that show a finding without Lockstep. `bundle` is the minimal one, with its secrets masked. */
export class Reproduction {
  /** The name beside the script of each file that a server is given. */
  private readonly names = new Map<string, string>();
  private readonly models: Models;

  constructor(
    private readonly folder: string,
    private readonly bundle: Bundle,
    private readonly serverPath: string,
    private readonly surroundings: Surroundings,
  ) {
    this.models = new Models(surroundings);
  }

  async writeScript(timeoutSeconds: number, tries: number): Promise<void> {
    const { plan: whole, history, result } = this.bundle;
    const plan = {
      ...mapServers(whole, (each) => ({ ...each, flags: without(LEFT_OUT, each.flags) })),
      flags: without(LEFT_OUT, whole.flags),
    };
    const files = new Map<string, ModelFiles>();
    // A reference may do without the adapters or the draft model, and never has others.
    const keyOf = ({ model, adapters, speculation }: ServerSpec): string => hashOf([model, adapters, speculation]);
    for (const server of serversOf(plan)) {
      for (const less of [{}, { adapters: null }, { speculation: null }, { adapters: null, speculation: null }]) {
        const variant = withSettings(server, less);
        files.set(keyOf(variant), await this.filesFor(variant));
      }
    }
    const cpuOnly = history.launches.some(({ args }) => usesNoDevice(args));
    const script = renderScript(plan, result.finding!, {
      recordedServer: this.serverPath,
      timeoutSeconds,
      tries,
      startCommand: (server) => startCommand(server, files.get(keyOf(server))!, plainFlags(server), cpuOnly),
      queueOrder: (requests, server) => queueOrder(requests, slotsAsked(server, server.flags) ?? 4),
    });
    await writeAtomically(join(this.folder, 'repro.sh'), script, 0o755);
  }

  /** Whether the script, run as a stranger would run it, shows the finding. */
  async scriptFails(limitSeconds: number | undefined, signal: AbortSignal): Promise<boolean> {
    const { exitCode } = await execa('sh', [resolve(this.folder, 'repro.sh'), this.serverPath], {
      env: { ...this.surroundings.env, REPRO_SECONDS: limitSeconds?.toString() },
      stdio: 'ignore',
      reject: false,
      cancelSignal: signal,
      forceKillAfterDelay: false,
    });
    return exitCode === 1;
  }

  async writeIssue(explanation: Explanation): Promise<void> {
    const { history, plan } = this.bundle;
    const savesSlots = history.exchanges.some(({ path }) => path.startsWith('/slots/'));
    const commands = history.launches
      .filter(({ purpose }) => purpose === 'plan')
      .map(({ args }) => [
        ...without(SCAFFOLDING, without(LEFT_OUT, args)).map(
          (word) =>
            this.names.get(word) ?? [...this.names].reduce((rest, [path, name]) => withName(rest, path, name), word),
        ),
        ...(savesSlots && serversOf(plan).length > 0 ? ['--slot-save-path', './'] : []),
      ]);
    const facts = { version: await this.version(), commands, files: [...this.names.values()] };
    await writeAtomically(join(this.folder, 'issue.md'), renderIssue(explanation, this.bundle, facts));
  }

  private async filesFor(server: ServerSpec): Promise<ModelFiles> {
    const { model, draft, adapters } = await this.models.pathsFor(server);
    const files: ModelFiles = { model: await this.bring(model, nameFor(server.model, model, 'model')), adapters: [] };
    if (draft)
      files.draft = await this.bring(draft, nameFor(server.speculation?.model ?? server.model, draft, 'draft'));
    for (const [index, path] of adapters.entries())
      files.adapters.push(await this.bring(path, `adapter-${index}.gguf`));
    return files;
  }

  /** Puts a file beside the script, with every part of a split model, and returns its name there. */
  private async bring(path: string, wanted: string): Promise<string> {
    if (this.names.has(path)) return this.names.get(path)!;
    const name = [...this.names.values()].includes(wanted) ? `${this.names.size + 1}-${wanted}` : wanted;
    this.names.set(path, name);
    const total = Number(/-00001-of-(\d{5})\.gguf$/.exec(path)?.[1] ?? 1);
    for (let part = 1; part <= total; part++) {
      const numbered = (file: string): string =>
        file.replace(/00001(?=-of-\d{5}\.gguf$)/, String(part).padStart(5, '0'));
      await duplicate(join(dirname(path), numbered(basename(path))), join(this.folder, numbered(name)));
    }
    return name;
  }

  private async version(): Promise<string> {
    const { env } = await librariesOf(this.serverPath, this.surroundings.env);
    const child = startProcess(this.serverPath, ['--version'], env);
    await within(VERSION_WAIT_MS, child.ended);
    await child.kill();
    const lines = child.log.tail().match(/^(version|built with).*/gm) ?? [];
    return [...lines, `(${this.bundle.server.name})`].join('\n');
  }
}

/** An adapter may have been passed by another path, and has its scale after it. */
function withName(word: string, path: string, name: string): string {
  const file = `/${basename(path)}`;
  return word.includes(file) ? name + word.slice(word.lastIndexOf(file) + file.length) : word;
}

function plainFlags({ model, slots, context, threads, batch, microBatch, flags }: ServerSpec): string[] {
  const spec = { model, slots, context, threads, batch, microBatch, flags };
  return spell(spec, { model: '', adapters: [] }, NO_OPTIONAL_FLAGS, flags).slice(2);
}

function without(pattern: RegExp, flags: string[]): string[] {
  return withValues(flags)
    .filter(([name]) => !pattern.test(name!))
    .flat();
}

/** A user's model keeps its name, so that minimal.json finds it there too. It must not take that of a report. */
function nameFor(model: Model, path: string, role: string): string {
  return model.kind !== 'generated' && /\.gguf$/i.test(path) ? basename(path) : `${role}.gguf`;
}

async function duplicate(source: string, target: string): Promise<void> {
  const [from, to] = await Promise.all([stat(source), stat(target).catch(() => undefined)]);
  if (from.ino === to?.ino && from.dev === to.dev) return;
  await publishAtomically(target, (temporary) => {
    const copy = (): Promise<void> => copyFile(source, temporary, constants.COPYFILE_FICLONE);
    return from.size > LARGE_MODEL_BYTES ? link(source, temporary).catch(copy) : copy();
  });
}
