import { chmod, readdir, readFile, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import decompress from '@xhmikosr/decompress';
import { messageOf, SetupError } from '../core/errors.js';
import { sha256 } from '../core/hash.js';
import { writeAtomically } from './atomic.js';
import { download, RefusedDownload, shown } from './download.js';
import type { CacheOptions } from './folder.js';
import { checkServerRuns } from './programs.js';
import { archiveNames, fileUrl, type Release, releaseNamed } from './releases.js';

const PROGRAMS = ['llama-server', 'llama'];

/** Unpacks llama.cpp's own release archive of a build into `folder`, and gives the path of its server. */
export async function installFromRelease(
  name: string,
  folder: string,
  options: CacheOptions,
  listed?: Release,
): Promise<string> {
  const archive = await downloadArchive(name, folder, options, listed);
  await verifyChecksum(
    join(folder, archive),
    listed ? Promise.resolve(listed) : releaseNamed(name, options.env),
    options,
  );
  await decompress(join(folder, archive), folder).catch((error: unknown) => {
    throw new SetupError(`${archive} could not be unpacked: ${messageOf(error)}`);
  });
  await rm(join(folder, archive));

  // The server has been in build/bin, at the root, and in a folder named after the build.
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const [found] = PROGRAMS.flatMap((program) =>
    entries.filter((entry) => entry.isFile() && basename(entry.name, '.exe') === program),
  );
  if (found === undefined) throw new SetupError(`${archive} holds no llama-server, and no llama.`);
  const server = join(found.parentPath, found.name);
  await chmod(server, 0o755);
  return withLibraries(name, server, options.env);
}

async function downloadArchive(
  name: string,
  folder: string,
  { env, notify }: CacheOptions,
  listed?: Release,
): Promise<string> {
  const release = fileUrl(env, `${name}/`);
  notify(`Downloading llama.cpp ${name} from ${shown(release)}, into ${folder}`);
  for (const archive of listed ? [listed.archive] : archiveNames(name, process.platform, process.arch)) {
    try {
      await download(new URL(archive, release), join(folder, archive), { env });
      return archive;
    } catch (error) {
      if (!(error instanceof RefusedDownload && error.status === 404)) throw error;
    }
  }
  throw new SetupError(`${shown(release)} has no archive for ${process.platform} on ${process.arch}.`);
}

/** GitHub limits look-ups, and not downloads. So an archive is still taken if its checksum cannot be asked for. */
async function verifyChecksum(
  path: string,
  release: Promise<Release | undefined>,
  { notify }: CacheOptions,
): Promise<void> {
  const archive = basename(path);
  const listed = await release.catch((error: unknown) => messageOf(error));
  if (typeof listed === 'string')
    return notify(`${archive} was not verified, since its checksum could not be had. ${listed}`);
  const due = listed?.archive === archive ? listed.sha256 : undefined;
  if (due === undefined) return notify(`No checksum is published for ${archive}, so it was not verified.`);
  const actual = sha256(await readFile(path));
  if (actual !== due) throw new SetupError(`${archive} has the SHA-256 ${actual}, and not the published ${due}.`);
}

/** Older Linux archives were linked with no search path for the libraries beside the server. A script supplies it. */
async function withLibraries(name: string, server: string, env: NodeJS.ProcessEnv): Promise<string> {
  if (process.platform !== 'linux') return server;
  try {
    await checkServerRuns(server, env);
    return server;
  } catch {
    const script = `${server}.sh`;
    const lines = [
      '#!/bin/sh',
      // The build's name gives each build's script its own fingerprint.
      `# Starts llama.cpp ${name} with its libraries.`,
      'export LD_LIBRARY_PATH="${0%/*}${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"',
      'exec "${0%.sh}" "$@"',
    ];
    await writeAtomically(script, `${lines.join('\n')}\n`, 0o755);
    return script;
  }
}
