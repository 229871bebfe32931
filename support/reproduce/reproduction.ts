import { constants, copyFile, link, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';

import { execa } from 'execa';

import { usesNoDevice } from '../backends/llama/devices.js';
import type { Launcher } from '../backends/llama/launcher.js';
import type { ModelPaths } from '../backends/llama/models.js';
import { presetLines } from '../backends/llama/router.js';
import { withoutLocalFlags, withoutScaffolding } from '../backends/llama/scaffolding.js';
import { publishAtomically, writeAtomically } from '../cache/atomic.js';
import { partsOf } from '../cache/split-model.js';
import { serversOf } from '../core/actions.js';
import type { Bundle } from '../core/bundle.js';
import type { Explanation } from '../core/explanation.js';
import { hashOf } from '../core/hash.js';
import type { Launch } from '../core/history.js';
import type { Model, ServerSpec } from '../core/plan.js';
import { renderIssue } from './issue.js';
import { runsOf } from './runs.js';
import { renderScript } from './script.js';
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
    const script = renderScript(this.bundle, {
      recordedServer: this.launcher.binary.path,
      timeoutSeconds,
      tries,
      startCommand: (server, later) => {
        const flags = withoutLocalFlags([...server.flags, ...later]);
        return startCommand({ ...server, flags }, files.get(hashOf(server))!, help, onCpu);
      },
    });
    await writeAtomically(join(this.folder, 'repro.sh'), script, 0o755);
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
    const facts = { version, commandOf, files: [...this.names.values()] };
    await writeAtomically(join(this.folder, 'issue.md'), renderIssue(explanation, this.bundle, facts));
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
      const folder = this.names.get(router.folder) ?? `models-${this.names.size}`;
      this.names.set(router.presets, 'presets.ini').set(router.folder, folder);
      for (const { name } of server.router!.models)
        await duplicate(join(router.folder, `${name}.gguf`), join(this.folder, folder, `${name}.gguf`));
      if (server.router!.from === 'presets')
        await writeAtomically(join(this.folder, 'presets.ini'), `${presetLines(server.router!, folder).join('\n')}\n`);
      else this.names.delete(router.presets);
      files.router = { folder, presets: 'presets.ini' };
    }
    return files;
  }

  /** Puts a file beside the script, with every part of a split model, and returns its name there. */
  private async bring(path: string, wanted: string): Promise<string> {
    if (this.names.has(path)) return this.names.get(path)!;
    const name = [...this.names.values()].includes(wanted) ? `${this.names.size + 1}-${wanted}` : wanted;
    this.names.set(path, name);
    const names = partsOf(name);
    for (const [index, part] of partsOf(path).entries())
      await duplicate(part, join(this.folder, names[index] ?? basename(part)));
    return name;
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
  const [from, to] = await Promise.all([stat(source), stat(target).catch(() => undefined)]);
  if (from.ino === to?.ino && from.dev === to.dev) return;
  await publishAtomically(target, (temporary) => {
    const copy = (): Promise<void> => copyFile(source, temporary, constants.COPYFILE_FICLONE);
    return from.size > LARGE_MODEL_BYTES ? link(source, temporary).catch(copy) : copy();
  });
}
