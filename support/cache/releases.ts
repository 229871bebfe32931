// What upstream's releases say: which build a name stands for, and the checksum of its archive.
import { SetupError } from '../core/errors.js';
import { asArray, asObject, asString, type Json, parseJson } from '../core/json.js';
import { fetchText, RefusedDownload, shown, urlUnder } from './download.js';
import type { CacheOptions } from './folder.js';
import { remembered } from './memo.js';
import { isBuildName } from './names.js';

const GITHUB_LIST_URL = 'https://api.github.com/repos/ggml-org/llama.cpp/releases';
const GITHUB_FILES_URL = 'https://github.com/ggml-org/llama.cpp/releases/download';
const RELEASES_ASKED = 10;

/** A build as the list of releases gives it, with its archive for this machine. */
export interface Release {
  name: string;
  archive: string;
  sha256: string | undefined;
}

/**
 * The newest build that has an archive for this machine. A release gets its files some minutes after it appears, and a
 * version never does, so the list is read, and not just its first entry.
 */
export async function newestRelease(env: NodeJS.ProcessEnv): Promise<Release> {
  const url = listUrl(env, '');
  url.pathname = url.pathname.replace(/\/$/, '');
  url.search = `per_page=${RELEASES_ASKED}`;
  const releases = asArray(await lookUp(url, env)).flatMap((entry) => releaseOf(entry) ?? []);
  const [newest] = releases.sort((a, b) => Number(b.name.slice(1)) - Number(a.name.slice(1)));
  if (newest) return newest;
  throw new SetupError(
    `${shown(url)}: lists no recent release with an archive for ${process.platform} on ${process.arch}. Give --server a build such as b9222, or a path.`,
  );
}

export async function releaseNamed(name: string, env: NodeJS.ProcessEnv): Promise<Release | undefined> {
  return releaseOf(await lookUp(listUrl(env, `tags/${name}`), env));
}

/** A version has no archives of its own, but a file that names its build. That never changes, and so is kept. */
export function buildOfVersion(version: string, { cacheDir, env }: CacheOptions): Promise<string> {
  const url = fileUrl(env, `${version}/nightly-tag.txt`);
  return remembered(cacheDir, ['version', shown(url)], async () => {
    const text = await fetchText(url, { env }).catch((error: unknown) => {
      if (error instanceof RefusedDownload && error.status === 404) return '';
      throw error;
    });
    if (isBuildName(text.trim())) return text.trim();
    throw new SetupError(
      `${shown(url)}: names no build, so llama.cpp has no version ${version}. Check it, or give --server a build such as b9222.`,
    );
  });
}

export function fileUrl(env: NodeJS.ProcessEnv, path: string): URL {
  return urlUnder('LOCKSTEP_RELEASES_URL', env.LOCKSTEP_RELEASES_URL || GITHUB_FILES_URL, path);
}

/** The names under which a build's CPU archive may have been published, newest form first. */
export function archiveNames(name: string, platform: NodeJS.Platform, architecture: string): string[] {
  const endings: Partial<Record<NodeJS.Platform, string[]>> = {
    linux: [`ubuntu-${architecture}.tar.gz`, `ubuntu-${architecture}.zip`],
    darwin: [`macos-${architecture}.tar.gz`, `macos-${architecture}.zip`],
    win32: [`win-cpu-${architecture}.zip`, ...(architecture === 'x64' ? ['win-avx2-x64.zip'] : [])],
  };
  return (endings[platform] ?? []).map((ending) => `llama-${name}-bin-${ending}`);
}

function listUrl(env: NodeJS.ProcessEnv, path: string): URL {
  const mirror = env.LOCKSTEP_RELEASES_URL?.replace(/\/download\/*$/, '');
  return urlUnder('LOCKSTEP_RELEASES_URL', mirror || GITHUB_LIST_URL, path);
}

/** Only GitHub gets its token. */
async function lookUp(url: URL, env: NodeJS.ProcessEnv): Promise<Json | undefined> {
  const isGitHub = !env.LOCKSTEP_RELEASES_URL;
  const token = (isGitHub && env.GITHUB_TOKEN) || undefined;
  const text = await fetchText(url, { env, token }).catch((error: unknown) => {
    if (!(error instanceof RefusedDownload && isGitHub && error.status !== 404)) throw error;
    throw new SetupError(`${error.message} GitHub limits requests with no token; GITHUB_TOKEN gives it one.`);
  });
  return parseJson(text);
}

function releaseOf(entry: Json | undefined): Release | undefined {
  const { tag_name, draft, assets } = asObject(entry);
  const name = asString(tag_name) ?? '';
  const files = asArray(assets).map(asObject);
  const archive = archiveNames(name, process.platform, process.arch).find((each) =>
    files.some((file) => file.name === each),
  );
  if (draft === true || !isBuildName(name) || archive === undefined) return undefined;
  const digest = asString(files.find((file) => file.name === archive)?.digest) ?? '';
  return { name, archive, sha256: /^sha256:(.+)$/.exec(digest)?.[1]?.toLowerCase() };
}
