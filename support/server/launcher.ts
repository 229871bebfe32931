import { sep } from 'node:path';

import type { Model, ServerSpec } from '../core/plan.js';
import type { ModelInfo, ServerInfo } from '../core/run.js';
import { flagValue } from '../core/shell.js';
import { recipeOf } from '../model/catalogue.js';
import { type Binary, findBinary, type Surroundings } from './find.js';
import { binaryFingerprint, isScript } from './fingerprint.js';
import { Help, slotsAsked, spell } from './flags.js';
import { makePrivateFolder, removePrivateFolder } from './folder.js';
import { makeGatePipe } from './gate.js';
import { launch } from './launch.js';
import { remembered } from './memo.js';
import { Models } from './models.js';
import { startProcess, within } from './process.js';
import type { OpenOptions, Patience, Server, Target } from './target.js';

const HELP_WAIT_MS = 20_000;
const GATE_TRIAL_MS = 4000;
/** For the gate's own request and our probes, beside the wave. */
const SPARE_HTTP_THREADS = 4;
/** With one of these among the user's flags, the gate's pipe or its log lines would be missing. */
const GATE_SPOILERS = ['--slot-save-path', '--log-disable', '--log-file'];

/** Launches servers from one binary. */
export class Launcher implements Target {
  readonly secrets: string[] = [];
  private readonly models: Models;
  private help: Promise<Help> | undefined;
  private gate: Promise<boolean> | undefined;
  private oneSlotNeedsUnifiedKv = false;

  /** `server` is a path or a build name; with none, the usual places are searched. */
  static async find(server: string | undefined, surroundings: Surroundings): Promise<Launcher> {
    const binary = await findBinary(server, surroundings);
    const fingerprint = await binaryFingerprint(binary.path, surroundings.cacheDir);
    const info = { name: binary.name, fingerprint, dialect: 'llama.cpp', launched: true };
    return new Launcher(info, binary, surroundings);
  }

  private constructor(
    readonly info: ServerInfo,
    private readonly binary: Binary,
    private readonly surroundings: Surroundings,
  ) {
    this.models = new Models(surroundings);
  }

  async open(spec: ServerSpec, options: OpenOptions): Promise<Server> {
    const written = [...spec.flags, ...options.flags];
    const asked = slotsAsked(spec, written);
    // A count in the user's own flags is passed as written, and never corrected.
    const correctable = asked === 1 && flagValue(written, '-np', '--parallel') === undefined && spec.unifiedKv !== true;
    const corrected = correctable && this.oneSlotNeedsUnifiedKv;
    const gated = options.gated && flagValue(written, ...GATE_SPOILERS) === undefined;
    const args = await this.argumentsFor(corrected ? { ...spec, unifiedKv: true } : spec, { ...options, gated });
    if (gated) await makeGatePipe(options.folder!);
    const server = await launch(
      { file: this.binary.path, args, env: this.surroundings.env, spec },
      { ...options, gated },
    );
    if (correctable && !corrected && (server.launch.slots ?? 1) > 1) {
      await server.stop();
      this.oneSlotNeedsUnifiedKv = true;
      return this.open(spec, options);
    }
    server.launch.slotsAsked = asked;
    if (corrected) server.notes.push('Added -kvu, since -np 1 alone gives this build several slots.');
    return server;
  }

  canGate(patience: Patience): Promise<boolean> {
    this.gate ??= this.probed('gate', async () => ((await this.tryGate(patience)) ? 'works' : '')).then(Boolean);
    return this.gate;
  }

  describe(model: Model): Promise<ModelInfo & { bytes: number }> {
    return this.models.describe(model);
  }

  /** Everything but the address. */
  async argumentsFor(
    spec: ServerSpec,
    options: Pick<OpenOptions, 'flags' | 'width' | 'gated' | 'folder'>,
  ): Promise<string[]> {
    const { flags, width, gated, folder } = options;
    const [help, paths] = await Promise.all([this.readHelp(), this.models.pathsFor(spec)]);
    const written = [...spec.flags, ...flags];
    const gpuLayers = this.surroundings.env.N_GPU_LAYERS;
    return [
      spell(spec, paths, help, written),
      gpuLayers ? ['-ngl', gpuLayers] : [],
      help.any(['--metrics']),
      help.any(['--slots']),
      folder === undefined ? [] : help.any(['--slot-save-path'], folder + sep),
      written,
      width > 1 ? help.any(['--threads-http'], String(width + SPARE_HTTP_THREADS)) : [],
      gated ? ['-v'] : [],
    ].flat();
  }

  private readHelp(): Promise<Help> {
    this.help ??= this.probed('help', async () => {
      const child = startProcess(this.binary.path, ['--help'], this.surroundings.env);
      let text = '';
      child.log.watch((lines) => (text = (text + lines).slice(0, 1_000_000)));
      const ending = await within(HELP_WAIT_MS, child.ended);
      await child.kill();
      return ending === 'exit code 0' ? text : '';
    }).then((text) => new Help(text));
    return this.help;
  }

  private async probed(name: string, probe: () => Promise<string>): Promise<string> {
    if (await isScript(this.binary.path)) return probe();
    return remembered(this.surroundings.cacheDir, [name, this.info.fingerprint], probe);
  }

  /** On a throwaway server, since the gate aborts some builds. */
  private async tryGate({ timeoutMs, signal }: Patience): Promise<boolean> {
    if (process.platform === 'win32') return false;
    const spec: ServerSpec = {
      model: { kind: 'generated', name: 'small', recipe: recipeOf('small') },
      slots: 2,
      flags: [],
    };
    const folder = await makePrivateFolder();
    let server: Server | undefined;
    try {
      server = await this.open(spec, {
        purpose: 'control',
        flags: [],
        width: 2,
        gated: true,
        folder,
        timeoutMs,
        signal,
      });
      const limit = AbortSignal.timeout(GATE_TRIAL_MS);
      const start = (): Promise<unknown> =>
        server!.send({ route: '/completion', body: { prompt: 'a', n_predict: 2 } }, limit);
      const { held, spans } = await server.gate!.run(
        [0, 1].map((place) => ({ start, place, jumpsQueue: false })),
        limit,
      );
      return held && spans.length === 2 && spans.every(({ firstDecode }) => firstDecode === 0);
    } catch {
      // Whatever stops this server from starting will stop the scenario's too, and be reported there.
      return false;
    } finally {
      await server?.stop();
      await removePrivateFolder(folder);
    }
  }
}
