import { existsSync } from 'node:fs';
import { constants, copyFile, link, readFile, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';

import { execa } from 'execa';

import { usesNoDevice } from '../backends/llama/devices.js';
import type { Launcher } from '../backends/llama/launcher.js';
import type { ModelPaths } from '../backends/llama/models.js';
import { withoutFlags } from '../backends/llama/options.js';
import { presetLines } from '../backends/llama/router.js';
import { withoutLocalFlags, withoutScaffolding } from '../backends/llama/scaffolding.js';
import { modelOf, spell } from '../backends/llama/spelling.js';
import { publishAtomically } from '../cache/atomic.js';
import { partsOf } from '../cache/split-model.js';
import { serversOf } from '../core/actions.js';
import type { Bundle } from '../core/bundle.js';
import type { Explanation } from '../core/explanation.js';
import { hashOf } from '../core/hash.js';
import type { Launch } from '../core/history.js';
import type { Model, ServerSpec } from '../core/plan.js';
import { writeOutput } from '../store/output.js';
import { renderIssue } from './issue.js';
import { runsOf } from './runs.js';
import { renderScript, type ScriptTerms } from './script.js';
import { startCommand } from './script-start.js';

/** A model above this size is linked where it can be. */
const LARGE_MODEL_BYTES = 256_000_000;

/** Writes the files that show a finding without Lockstep. `bundle` is the minimal one, with its secrets masked. */
export class Reproduction {
  /** The name beside the script of each file that a server is given. */
  private readonly names = new Map<string, string>();

  constructor(
    private readonly folder: string,
    private readonly bundle: Bundle,
    private readonly launcher: Launcher,
  ) {}

  async writeScript(timeoutSeconds: number, tries: number): Promise<void> {
    const { history } = this.bundle;
    const help = await this.launcher.probes.help();
    const onCpu = history.launches.some(({ args }) => usesNoDevice(args));
    const files = new Map<string, ModelPaths>();
    for (const server of [this.bundle.plan, ...runsOf(this.bundle)].flatMap(serversOf))
      files.set(hashOf(server), await this.filesFor(server));
    const terms: ScriptTerms = {
      recordedServer: this.launcher.binary.path,
      timeoutSeconds,
      tries,
      startCommand: (server, later) => {
        const flags = withoutLocalFlags([...server.flags, ...later]);
        return startCommand({ ...server, flags }, files.get(hashOf(server))!, help, onCpu);
      },
    };
    await writeOutput(join(this.folder, 'repro.sh'), this.bundle, (bundle) => renderScript(bundle, terms), 0o755);
  }

  /** Whether the script, run as a stranger would run it, shows the finding. */
  async scriptFails(limitSeconds: number | undefined, signal: AbortSignal): Promise<boolean> {
    const { exitCode } = await execa('sh', [resolve(this.folder, 'repro.sh'), this.launcher.binary.path], {
      env: { REPRO_SECONDS: limitSeconds?.toString() },
      stdio: 'ignore',
      reject: false,
      cancelSignal: signal,
      forceKillAfterDelay: false,
    });
    return exitCode === 1;
  }

  async writeIssue(explanation: Explanation): Promise<void> {
    const savesSlots = this.bundle.history.exchanges.some(({ path }) => path.startsWith('/slots/'));
    const commandOf = ({ args }: Launch): string[] => [
      ...withoutScaffolding(args).map(
        (word) =>
          this.names.get(word) ?? [...this.names].reduce((rest, [path, name]) => withName(rest, path, name), word),
      ),
      ...(savesSlots ? ['--slot-save-path', './'] : []),
    ];
    const version = `${await this.launcher.probes.version()}\n(${this.bundle.server.name})`.trim();
    const server = serversOf(this.bundle.plan).at(-1)!;
    const architecture = await this.launcher.models.architectureOf(modelOf(server, this.bundle.plan.flags));
    const flags = await this.flagsThatMatter(server);
    const facts = { version, commandOf, files: [...this.names.values()], architecture, flags };
    await writeOutput(join(this.folder, 'issue.md'), explanation, (shown) => renderIssue(shown, this.bundle, facts));
  }

  /** Those that shrinking could not take away, with no file's name, and none that every launch gets. */
  private async flagsThatMatter(server: ServerSpec): Promise<string[]> {
    const written = withoutScaffolding([...server.flags, ...this.bundle.plan.flags]);
    const spelt = spell(
      { ...server, ownDefaults: true },
      await this.filesFor(server),
      await this.launcher.probes.help(),
      written,
    );
    const files = [...this.names.values()];
    return withoutFlags([...spelt, ...written], '-m').filter(
      (word) => !/[\\/]/.test(word) && !files.some((name) => word.includes(name)),
    );
  }

  private async filesFor(server: ServerSpec): Promise<ModelPaths> {
    const { model, draft, adapters, projector, router } = await this.launcher.models.pathsFor(server);
    const files: ModelPaths = { model: await this.bring(model, nameFor(server.model, model, 'model')), adapters: [] };
    if (draft)
      files.draft = await this.bring(draft, nameFor(server.speculation?.model ?? server.model, draft, 'draft'));
    for (const [index, path] of adapters.entries())
      files.adapters.push(await this.bring(path, `adapter-${index}.gguf`));
    if (projector) files.projector = await this.bring(projector, 'projector.gguf');
    if (router) {
      const stems = server.router!.models.map(({ name }) => `${name}.gguf`);
      const sources = stems.map((stem) => join(router.folder, stem));
      const folder = await this.bringAll(router.folder, sources, `models-${this.names.size}`, (name) =>
        stems.map((stem) => join(name, stem)),
      );
      files.router = { folder, presets: 'presets.ini' };
      if (server.router!.from === 'presets')
        await this.writePresets(router.presets, `${presetLines(server.router!, folder).join('\n')}\n`);
    }
    return files;
  }

  /** Puts a file beside the script, with every part of a split model, and returns its name there. */
  private bring(path: string, wanted: string): Promise<string> {
    const sources = partsOf(path);
    return this.bringAll(path, sources, wanted, (name) =>
      sources.map((part, index) => partsOf(name)[index] ?? basename(part)),
    );
  }

  /** The folder may hold a user's own model.gguf, so a name counts as free only where nothing else has it. */
  private async bringAll(
    path: string,
    sources: string[],
    wanted: string,
    targetsOf: (name: string) => string[],
  ): Promise<string> {
    for (let turn = 1; !this.names.has(path); turn++) {
      const name = turn === 1 ? wanted : `${turn}-${wanted}`;
      const pairs = targetsOf(name).map((target, index) => [sources[index]!, join(this.folder, target)] as const);
      const clashes = await Promise.all(pairs.map(([source, target]) => this.differs(source, target)));
      if (clashes.includes(true) || [...this.names.values()].includes(name)) continue;
      for (const [source, target] of pairs) if (!existsSync(target)) await duplicate(source, target);
      this.names.set(path, name);
    }
    return this.names.get(path)!;
  }

  private async differs(source: string, target: string): Promise<boolean> {
    if (!existsSync(target)) return false;
    const described = [source, target].map((path) =>
      this.launcher.describe({ kind: 'file', path: resolve(path) }).catch(() => undefined),
    );
    const [ours, theirs] = await Promise.all(described);
    return ours?.fingerprint !== theirs?.fingerprint;
  }

  private async writePresets(path: string, text: string): Promise<void> {
    for (let turn = 1; !this.names.has(path); turn++) {
      const name = turn === 1 ? 'presets.ini' : `${turn}-presets.ini`;
      if ((await readFile(join(this.folder, name), 'utf8').catch(() => text)) !== text) continue;
      await writeOutput(join(this.folder, name), text, String);
      this.names.set(path, name);
    }
  }
}

/** An adapter may have been passed by another path, and has its scale after it. */
function withName(word: string, path: string, name: string): string {
  const file = `/${basename(path)}`;
  return word.includes(file) ? name + word.slice(word.lastIndexOf(file) + file.length) : word;
}

/** A user's model keeps its name, so that minimal.json finds it there too. It must not take that of a report. */
function nameFor(model: Model, path: string, role: string): string {
  return model.kind !== 'generated' && /\.gguf$/i.test(path) ? basename(path) : `${role}.gguf`;
}

async function duplicate(source: string, target: string): Promise<void> {
  const from = await stat(source);
  await publishAtomically(target, (temporary) => {
    const copy = (): Promise<void> => copyFile(source, temporary, constants.COPYFILE_FICLONE);
    return from.size > LARGE_MODEL_BYTES ? link(source, temporary).catch(copy) : copy();
  });
}
