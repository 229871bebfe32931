// The fingerprints of all that decides a scenario's result. Where some of that cannot be seen, there is no key.
import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { cpus } from 'node:os';
import { join, resolve } from 'node:path';

import { areHarmless } from '../backends/llama/bundle-safety.js';
import type { Surroundings } from '../backends/llama/surroundings.js';
import type { Launcher } from '../backends/llama/launcher.js';
import { binaryFingerprint } from '../backends/llama/libraries.js';
import { filesFingerprint, isScript } from '../backends/shared/fingerprint.js';
import { partsOf } from '../cache/split-model.js';
import { serversOf } from '../core/actions.js';
import { hashOf, sha256 } from '../core/hash.js';
import { asArray, asString, isObject, type Json } from '../core/json.js';
import { PACKAGE_ROOT, readShipped } from '../core/package.js';
import type { Model, Plan } from '../core/plan.js';
import type { Scenario } from '../core/run.js';
import { jsonText } from '../core/written-json.js';
import { thisMachine } from './machine.js';

const OWN_FOLDERS = ['dist/support', 'dist/steps', 'fixtures'];
/** These reach the loader, a maths library or a driver. A run records llama.cpp's own variables. */
const SYSTEM_VARIABLE = /^(LD|DYLD|OMP|MKL|OPENBLAS|CUDA|CUBLAS|NVIDIA|HIP|HSA|VK)_/;

interface KeyedSuite {
  scenarios: readonly Scenario[];
  stepsOf(scenario: Scenario): unknown;
  planOf(scenario: Scenario): Promise<Plan | undefined>;
}

/** What all the scenarios of a run share. A script may start any build, and an unlisted device may be any. */
export async function runKey(launcher: Launcher, settings: object, here: Surroundings): Promise<string | undefined> {
  const devices = (await isScript(launcher.binary.path)) ? undefined : await launcher.probes.devices();
  const named = devices && (await keyWithFiles(settings, launcher, here));
  if (!devices || named === undefined) return undefined;
  const { fingerprint, variables } = launcher.info;
  const system = Object.fromEntries(Object.entries(here.env).filter(([name]) => SYSTEM_VARIABLE.test(name)));
  const machine = [thisMachine().fingerprint, cpus().length, [...devices.keys()]];
  const build = [fingerprint, variables, await launcher.hasNoGate()];
  return hashOf([await ownFingerprint(here.cacheDir), build, system, machine, named]);
}

/** By id, for the scenarios that have one. */
export async function scenarioKeys(
  suite: KeyedSuite,
  launcher: Launcher,
  here: Surroundings,
): Promise<Map<string, string>> {
  const keys = new Map<string, string>();
  for (const scenario of suite.scenarios) {
    // A shipped scenario names no files but Lockstep's own.
    const plan = scenario.shipped ? undefined : await suite.planOf(scenario);
    const named = plan ? await keyWithFiles(plan, launcher, here) : scenario.shipped;
    if (named) keys.set(scenario.id, hashOf([scenario.id, scenario.tags, suite.stepsOf(scenario), named]));
  }
  return keys;
}

/**
 * The flags that such a plan leaves out depend on the base of the comparison, which is in no key. So its result is not
 * kept.
 */
export async function leansOnBase(plan: Plan, { probes, earlierHelp }: Launcher): Promise<boolean> {
  const help = await probes.help();
  const isDropped = (flag: string): boolean => earlierHelp?.lists(flag) === true && !help.has(flag);
  return serversOf(plan).some(({ spareFlags, flags }) => spareFlags && flags.some(isDropped));
}

/**
 * Whether the binary is still the one that the run began with. The results of a rebuilt one must not be kept under the
 * old one's key.
 */
export async function isUnchanged({ libraries, info }: Launcher, { cacheDir }: Surroundings): Promise<boolean> {
  return (await binaryFingerprint(libraries, cacheDir).catch(() => undefined)) === info.fingerprint;
}

/** Of a plan or of settings, with the contents of the models and files that they name. */
async function keyWithFiles(value: object, launcher: Launcher, here: Surroundings): Promise<string | undefined> {
  const models: Model[] = [];
  const flags: string[] = [];
  const text = JSON.stringify(value, (key, item: Json) => {
    if (key === 'body') return sha256(jsonText(item));
    if (key === 'flags') flags.push(...asArray(item).flatMap((word) => asString(word) ?? []));
    if (isObject(item) && (item.kind === 'file' || item.kind === 'hub')) models.push(item as Model);
    return item;
  });
  // Any other flag may fetch something, or name a file that names others.
  if (!areHarmless(flags)) return undefined;
  const paths = [];
  for (const word of new Set(flags.flatMap((flag) => [flag, ...flag.split(/[,:]/)]).filter(Boolean))) {
    const path = resolve(here.cwd, word);
    const found = await stat(path).catch(() => undefined);
    if (found && !found.isFile()) return undefined;
    if (found) paths.push(...partsOf(path));
  }
  // What cannot be read is reported by the scenario that needs it.
  return Promise.all([
    paths.length > 0 && filesFingerprint(paths, here.cacheDir),
    ...models.map((model) => launcher.describe(model)),
  ]).then(
    (contents) => hashOf([text, contents]),
    () => undefined,
  );
}

/** Lockstep's code and data, whatever its version says, and the installed versions of its dependencies. */
async function ownFingerprint(cacheDir: string): Promise<string> {
  const entries = await Promise.all(
    OWN_FOLDERS.map((folder) => readdir(join(PACKAGE_ROOT, folder), { recursive: true, withFileTypes: true })),
  );
  const paths = entries.flat().flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []));
  const { dependencies } = readShipped<{ dependencies: object }>('package.json');
  const { resolve: resolver } = createRequire(import.meta.url);
  const manifests = Object.keys(dependencies).flatMap(
    (name) =>
      resolver
        .paths(name)
        ?.map((folder) => join(folder, name, 'package.json'))
        .find(existsSync) ?? [],
  );
  return filesFingerprint([...paths.sort(), ...manifests], cacheDir);
}
