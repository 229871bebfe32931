import { sep } from 'node:path';

import { isInstalled } from '../cache/builds.js';
import { withDeadline } from '../core/deadline.js';
import type { Model, ServerSpec } from '../core/plan.js';
import type { ModelInfo, ServerInfo } from '../core/run.js';
import { flagValue } from '../core/shell.js';
import { plainAdapterPaths } from './adapter-paths.js';
import { chosenAmong, cpuOnly, loggedDevices, usesNoDevice } from './devices.js';
import { recordedVariables } from './environment.js';
import { type Binary, findBinary, type Surroundings } from './find.js';
import { binaryFingerprint, isScript } from './fingerprint.js';
import { slotsAsked, spell } from './flags.js';
import { Gate } from './gate.js';
import { GatePipe, makeGatePipe } from './gate-pipe.js';
import { GateSupport } from './gate-support.js';
import { trialServer } from './gate-trial.js';
import { launch, type Launched } from './launch.js';
import { type Libraries, librariesOf } from './libraries.js';
import { type ModelPaths, Models } from './models.js';
import { Probes } from './probes.js';
import type { OpenOptions, Patience, Server, Target } from './target.js';

/** For the gate's own request and our probes, beside the wave. */
const SPARE_HTTP_THREADS = 4;

/** Launches servers from one binary. */
export class Launcher implements Target {
  readonly secrets: string[] = [];
  readonly devices = new Set<string>();
  private readonly models: Models;
  private readonly gates: GateSupport;
  private sampledProbabilities: Promise<boolean> | undefined;
  private oneSlotNeedsUnifiedKv = false;

  /** `server` is a path or a build name; with none, the usual places are searched. */
  static async find(server: string | undefined, surroundings: Surroundings): Promise<Launcher> {
    const { cacheDir } = surroundings;
    const binary = await findBinary(server, surroundings);
    const libraries = await librariesOf(binary.path, surroundings.env);
    const fingerprint = await binaryFingerprint(libraries, cacheDir);
    const memo = (await isScript(binary.path)) ? undefined : { cacheDir, fingerprint };
    const probes = new Probes({ path: binary.path, env: libraries.env, memo });
    const info = {
      name: binary.name,
      fingerprint,
      dialect: 'llama.cpp',
      launched: true,
      version: await probes.version(),
      variables: recordedVariables(surroundings.env),
    };
    return new Launcher(info, binary, libraries, probes, surroundings);
  }

  private constructor(
    readonly info: ServerInfo,
    private readonly binary: Binary,
    readonly libraries: Libraries,
    private readonly probes: Probes,
    private readonly surroundings: Surroundings,
  ) {
    this.models = new Models(surroundings);
    this.gates = new GateSupport(probes, (spec, options) => this.start(spec, options));
  }

  async open(spec: ServerSpec, options: OpenOptions): Promise<Server> {
    const written = [...spec.flags, ...options.flags];
    const asked = slotsAsked(spec, written);
    const traits = options.gated ? await this.gates.traitsFor(written, options) : undefined;
    const gated = typeof traits === 'object';
    // A count in the user's own flags is passed as written, and never corrected.
    const correctable = asked === 1 && flagValue(written, '-np', '--parallel') === undefined && spec.unifiedKv !== true;
    const corrected = correctable && this.oneSlotNeedsUnifiedKv;
    const { server, api, endpoint, log } = await this.start(corrected ? { ...spec, unifiedKv: true } : spec, {
      ...options,
      gated,
    });
    if (correctable && !corrected && (server.launch.slots ?? 1) > 1) {
      await server.stop();
      this.oneSlotNeedsUnifiedKv = true;
      return this.open(spec, options);
    }
    if (api.early) api.alwaysAfterSampling = await (this.sampledProbabilities ??= this.tryProbabilities(options));
    const { args } = server.launch;
    const offered = usesNoDevice(args) ? [] : ((await this.probes.devices()) ?? loggedDevices(log.tail()));
    for (const device of chosenAmong(offered, args)) this.devices.add(device);
    server.launch.slotsAsked = asked;
    if (corrected) server.notes.push('Added -kvu, since -np 1 alone gives this build several slots.');
    const gate = gated ? new Gate(new GatePipe(endpoint, log, options.folder!), traits, options.timeoutMs) : traits;
    return { ...server, gate };
  }

  async canGate(patience: Patience): Promise<boolean> {
    return typeof (await this.gates.traitsFor([], patience)) === 'object';
  }

  describe(model: Model): Promise<ModelInfo & { bytes: number }> {
    return this.models.describe(model);
  }

  /** Everything but the address. */
  async argumentsFor(
    spec: ServerSpec,
    options: Pick<OpenOptions, 'flags' | 'width' | 'gated' | 'folder'>,
    paths?: ModelPaths,
  ): Promise<string[]> {
    const { flags, width, gated, folder } = options;
    const help = await this.probes.help();
    const written = [...spec.flags, ...flags];
    const gpuLayers = this.surroundings.env.N_GPU_LAYERS;
    const settings = [
      ...spell(spec, paths ?? (await this.models.pathsFor(spec)), help, written),
      ...(gpuLayers ? ['-ngl', gpuLayers] : []),
    ];
    return [
      settings,
      // Packaged builds carry Vulkan or Metal, and would take any device that they find.
      isInstalled(this.binary.path, this.surroundings) ? cpuOnly([...settings, ...written], help) : [],
      help.any(['--metrics']),
      help.any(['--slots']),
      folder === undefined ? [] : help.any(['--slot-save-path'], folder + sep),
      written,
      width > 1 ? help.any(['--threads-http'], String(width + SPARE_HTTP_THREADS)) : [],
      gated ? ['-v'] : [],
    ].flat();
  }

  /** On a throwaway server. If that cannot be had, it is taken to be a build of 2024. */
  private async tryProbabilities({ timeoutMs, signal }: Patience): Promise<boolean> {
    const options: OpenOptions = { purpose: 'control', flags: [], width: 1, gated: false, timeoutMs, signal };
    const launched = await this.start(trialServer(), options).catch(() => undefined);
    if (!launched) return true;
    return withDeadline(timeoutMs, undefined, (limit) => launched.api.samplesProbabilities(limit)).finally(() =>
      launched.server.stop(),
    );
  }

  private async start(spec: ServerSpec, options: OpenOptions): Promise<Launched> {
    const paths = await this.models.pathsFor(spec);
    const adapters = await plainAdapterPaths(paths.adapters);
    try {
      const args = await this.argumentsFor(spec, options, { ...paths, adapters: adapters.paths });
      if (options.gated) await makeGatePipe(options.folder!);
      const launched = await launch({ file: this.binary.path, args, env: this.libraries.env, spec }, options);
      const stop = (): Promise<void> => launched.server.stop().then(() => adapters.remove());
      return { ...launched, server: { ...launched.server, stop } };
    } catch (error) {
      await adapters.remove();
      throw error;
    }
  }
}
