import { sep } from 'node:path';

import { isInstalled } from '../../cache/builds.js';
import { withDeadline } from '../../core/deadline.js';
import { Unsupported } from '../../core/errors.js';
import type { Model, Plan, ServerSpec } from '../../core/plan.js';
import type { ModelInfo, ServerInfo } from '../../core/run.js';
import { Deaths } from '../shared/deaths.js';
import { isScript } from '../shared/fingerprint.js';
import type { Log } from '../shared/log.js';
import { type OpenOptions, type Server, StartFailure, type Target, type TimeLimit } from '../target.js';
import { plainAdapterPaths } from './adapter-paths.js';
import { askedOf } from './asked.js';
import { LLAMA_REQUESTS } from './beam-requests.js';
import { continued } from './conversation.js';
import { curesFor } from './cures.js';
import { LLAMA_DECOYS } from './decoy-requests.js';
import { chosenAmong, cpuOnly, loggedDevices, usesNoDevice } from './devices.js';
import { recordedVariables } from './environment.js';
import { type Binary, findBinary } from './find.js';
import { PipeGate } from './gate/gate.js';
import { canMakePipes, GatePipe, makeGatePipe } from './gate/pipe.js';
import { GateSupport } from './gate/support.js';
import { trialServer } from './gate/trial.js';
import type { Help } from './help.js';
import { adjustmentFor, WORDS } from './intents.js';
import { launch, type Launched } from './launch.js';
import { binaryFingerprint, type Libraries, librariesOf } from './libraries.js';
import { type ModelPaths, Models } from './models.js';
import { originOf } from './origin.js';
import { Precisions } from './precision.js';
import { Probes } from './probes.js';
import { provisionFor } from './provision.js';
import { describeReply } from './reply-fields.js';
import { lacksSharedPreset, routerSourceOf } from './router.js';
import { SPARE_HTTP_THREADS } from './scaffolding.js';
import { noteSecretsIn } from './secrets.js';
import {
  flagsFor,
  mayNeedUnifiedKv,
  modelOf,
  slotsAsked,
  spell,
  whereTaken,
  withoutDroppedFlags,
  wordsOf,
} from './spelling.js';
import type { Surroundings } from './surroundings.js';

const UNGATED_ROUTER = 'a router has no task loop of its own to hold';

/** The traits that every launched binary has. */
export const LAUNCHED = {
  can: { configure: true, isolate: true, gate: true },
  words: WORDS,
  decoyRequests: LLAMA_DECOYS,
  meet: adjustmentFor,
  askedOf,
  describeReply,
  continued,
  provisionFor,
};

/** Launches servers from one binary. */
export class Launcher implements Target {
  readonly can = LAUNCHED.can;
  readonly words = LAUNCHED.words;
  readonly beamRequests = LLAMA_REQUESTS;
  readonly decoyRequests = LAUNCHED.decoyRequests;
  readonly meet = LAUNCHED.meet;
  readonly askedOf = LAUNCHED.askedOf;
  readonly describeReply = LAUNCHED.describeReply;
  readonly continued = LAUNCHED.continued;
  readonly curesFor = curesFor;
  readonly bypassesCache = true;
  readonly modelOf = modelOf;
  readonly provisionFor = LAUNCHED.provisionFor;
  readonly deaths = new Deaths();
  readonly devices = new Set<string>();
  readonly models: Models;
  /** Its servers are asked to end, and so can write coverage counters. Killing them is quicker. */
  cleanExit = false;
  /** In a comparison, the base's: a flag that it lists, and this build does not, has been dropped. */
  earlierHelp: Help | undefined;
  private readonly gates: GateSupport;
  private readonly precisions = new Precisions();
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
    const origin = await originOf(libraries, await probes.version(), isInstalled(binary.path, surroundings));
    const info = {
      name: binary.name,
      fingerprint,
      dialect: 'llama.cpp',
      launched: true,
      ...origin,
      variables: recordedVariables(surroundings.env),
    };
    return new Launcher(info, binary, libraries, probes, surroundings);
  }

  private constructor(
    readonly info: ServerInfo,
    readonly binary: Binary,
    readonly libraries: Libraries,
    readonly probes: Probes,
    private readonly surroundings: Surroundings,
  ) {
    this.models = new Models(surroundings);
    this.gates = new GateSupport(probes, this.deaths, (spec, options) => this.start(spec, options));
  }

  hasNoGate(): Promise<boolean> {
    return canMakePipes().then((can) => !can);
  }

  /** Nothing is refused beforehand: a setting that the build lacks shows when the server starts. */
  vet(plan: Plan): void {
    noteSecretsIn(plan);
  }

  async open(given: ServerSpec, options: OpenOptions): Promise<Server> {
    const { spec, notes } = withoutDroppedFlags(given, await this.probes.help(), this.earlierHelp);
    const written = [...spec.flags, ...options.flags];
    const asked = slotsAsked(spec, written);
    const routes = routerSourceOf(spec, written) !== undefined;
    const traits = !options.gated ? undefined : routes ? UNGATED_ROUTER : await this.gates.traitsFor(written, options);
    const gated = typeof traits === 'object';
    const correctable = mayNeedUnifiedKv(spec, written);
    const corrected = correctable && this.oneSlotNeedsUnifiedKv;
    const { server, api, endpoint, log } = await this.start(corrected ? { ...spec, unifiedKv: true } : spec, {
      ...options,
      gated,
    });
    if (correctable && !corrected && (server.launch.slots ?? 1) > 1) {
      await server.stop();
      this.oneSlotNeedsUnifiedKv = true;
      return this.open(given, options);
    }
    if (spec.router?.flags.length) {
      const models = await withDeadline(options.timeoutMs, options.signal, (limit) => api.models(limit));
      if (lacksSharedPreset(spec.router, models)) {
        await server.stop();
        throw new Unsupported('The router does not know a preset that all its models share.');
      }
    }
    if (api.early) {
      api.alwaysAfterSampling = await (this.sampledProbabilities ??= this.tryProbabilities(options));
      this.info.alwaysAfterSampling = api.alwaysAfterSampling;
    }
    const { args } = server.launch;
    for (const device of await this.devicesOf(args, log)) this.devices.add(device);
    server.launch.slotsAsked = asked;
    // A router's models may each have their own.
    if (!routes) {
      const model = modelOf(spec, options.flags);
      server.launch.precision = await this.precisions.of(model, args, () =>
        withDeadline(options.timeoutMs, options.signal, (limit) => api.models(limit)),
      );
      server.launch.experts = (await this.models.hasExperts(model)) || undefined;
    }
    server.notes.push(...notes);
    if (corrected) server.notes.push('This build ignores -np 1 without -kvu, so -kvu was added.');
    const slots = server.launch.slots ?? 1;
    const gate = gated
      ? new PipeGate(new GatePipe(endpoint, log, options.folder!), traits, options.timeoutMs, slots)
      : traits;
    return { ...server, gate };
  }

  describe(model: Model): Promise<ModelInfo & { bytes: number }> {
    return this.models.describe(model);
  }

  /** Those on which a launch with these arguments computes. */
  async devicesOf(args: readonly string[], log?: Log): Promise<string[]> {
    if (usesNoDevice(args)) return [];
    const listed = await this.probes.devices();
    return chosenAmong(listed ? [...listed.keys()] : loggedDevices(log?.tail() ?? ''), args);
  }

  async freeDeviceBytes(flags: string[]): Promise<number> {
    const options = { flags, width: 1, gated: false };
    const used = await this.devicesOf(await this.argumentsFor(trialServer(), options, { model: '', adapters: [] }));
    const listed = used.length > 0 ? await this.probes.devices() : undefined;
    return Math.min(...used.map((device) => listed!.get(device)!));
  }

  /** Everything but the address. */
  async argumentsFor(
    spec: ServerSpec,
    options: Pick<OpenOptions, 'flags' | 'width' | 'gated' | 'folder'>,
    paths?: ModelPaths,
  ): Promise<string[]> {
    const { flags, width, gated, folder } = options;
    const help = await this.probes.help();
    const written = [...flagsFor(spec, help), ...flags];
    const gpuLayers = this.surroundings.env.N_GPU_LAYERS;
    const settings = [
      ...spell(spec, paths ?? (await this.models.pathsFor(spec)), help, written),
      ...(gpuLayers ? ['-ngl', gpuLayers] : []),
    ];
    const ifTaken = (flag: string, ...value: (string | number)[]): string[] =>
      wordsOf(whereTaken(flag, ...value), help);
    return [
      settings,
      // Packaged builds carry Vulkan or Metal, and would take any device that they find.
      isInstalled(this.binary.path, this.surroundings)
        ? cpuOnly([...settings, ...written]).flatMap((each) => wordsOf(each, help))
        : [],
      ifTaken('--metrics'),
      ifTaken('--slots'),
      folder === undefined ? [] : ifTaken('--slot-save-path', folder + sep),
      written,
      width > 1 ? ifTaken('--threads-http', width + SPARE_HTTP_THREADS) : [],
      gated ? ['-v'] : [],
    ].flat();
  }

  /** On a throwaway server. If that cannot be had, it is taken to be a build of 2024. */
  private async tryProbabilities({ timeoutMs, signal }: TimeLimit): Promise<boolean> {
    const options: OpenOptions = { purpose: 'control', flags: [], width: 1, gated: false, timeoutMs, signal };
    const launched = await this.start(trialServer(), options).catch(() => undefined);
    if (!launched) return true;
    return withDeadline(timeoutMs, undefined, (limit) =>
      launched.api.samplesProbabilities(limit).finally(() => launched.server.ping(limit)),
    ).finally(() => launched.server.stop());
  }

  /**
   * Some builds refuse a configuration by aborting. So a death at start-up counts as a crash only if a second launch
   * succeeds. For a plan, that launch leaves out its flags and its special model. For a control run, it is the same
   * launch.
   */
  private async start(spec: ServerSpec, options: OpenOptions): Promise<Launched> {
    try {
      return await this.spawn(spec, options);
    } catch (error) {
      if (!(error instanceof StartFailure && error.crashed)) throw error;
      const plain = { model: spec.specialModel ? trialServer().model : modelOf(spec, options.flags), flags: [] };
      const bare = { ...options, flags: [], width: 1, gated: false };
      const again = options.purpose === 'plan' ? this.spawn(plain, bare) : this.spawn(spec, options);
      const started = await again.catch(() => undefined);
      await started?.server.stop();
      if (started) this.deaths.note(error.crashed);
      else error.crashed = undefined;
      throw error;
    }
  }

  /** Every server comes from here, and must be stopped, so no death goes unnoted. */
  private async spawn(spec: ServerSpec, options: OpenOptions): Promise<Launched> {
    const paths = await this.models.pathsFor(spec);
    const adapters = await plainAdapterPaths(paths.adapters);
    try {
      const args = await this.argumentsFor(spec, options, { ...paths, adapters: adapters.paths });
      if (options.gated) await makeGatePipe(options.folder!);
      const [program, help] = await Promise.all([this.probes.program(), this.probes.help()]);
      const { libraries, cleanExit } = this;
      const launched = await launch({ program, args, env: libraries.env, spec, help, cleanExit }, options);
      const stop = async (): Promise<void> => {
        await launched.server.stop();
        this.deaths.note(launched.server.launch);
        await adapters.remove();
      };
      return { ...launched, server: { ...launched.server, stop } };
    } catch (error) {
      await adapters.remove();
      throw error;
    }
  }
}
