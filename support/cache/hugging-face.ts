import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open, readdir, readFile, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { SetupError } from '../core/errors.js';
import { hashOf } from '../core/hash.js';
import { writeAtomically } from './atomic.js';
import { download, type DownloadOptions, fetchText, RefusedDownload, shown, urlUnder } from './download.js';
import type { CacheOptions } from './folder.js';
import { chooseFiles, type HubFile, type HubModel } from './hub-choice.js';
import { keep, recall } from './memo.js';
import { singleFlight } from './single-flight.js';
import { firstPartOf, partsOf } from './split-model.js';

const DEFAULT_ENDPOINT = 'https://huggingface.co';
const REPO_NAME = /^\w[\w.-]{0,95}(\/\w[\w.-]{0,95})?$/;

const once = singleFlight<string>();

/**
 * The path of a file from a repository's main branch, downloaded on first use. For any part of a split GGUF it
 * downloads them all, and gives the first, which is the one that a server takes.
 */
export async function huggingFaceFile(repo: string, file: string, options: CacheOptions): Promise<string> {
  checkNames(repo, file);
  const paths: string[] = [];
  for (const part of partsOf(firstPartOf(file))) {
    // One folder a repository, so that "a" with "b/c" and "a/b" with "c" cannot meet. No name holds a plus sign.
    const path = resolve(options.cacheDir, 'hugging-face', repo.replace('/', '+'), part);
    paths.push(await once(path, () => downloadUnlessCached(repo, { path: part, sha256: undefined }, path, options)));
  }
  return paths[0]!;
}

/**
 * The model, and any projector, that the server's -hf would take. Each file is held to the hash that the repository lists,
 * and kept under it. With no network, the last listing stands.
 */
export async function huggingFaceModel(
  wish: HubModel & { withProjector: boolean },
  options: CacheOptions,
): Promise<{ model: string; projector: string | undefined }> {
  const { repo } = wish;
  checkNames(repo, wish.file ?? 'model.gguf');
  const url = hubUrl(options.env, `api/models/${repo}/tree/main?recursive=true`);
  const folder = resolve(options.cacheDir, 'hugging-face', repo.replace('/', '+'));
  const listing = await asking(url, options.env, (access) => fetchText(url, access)).catch(
    async (error: unknown) => (await recall(folder, url.href)) ?? Promise.reject(error),
  );
  const { model, projector } = chooseFiles(listing, wish);
  await keep(folder, url.href, listing);
  const bring = async (parts: HubFile[]): Promise<string> => {
    const { path: first, sha256 } = parts[0]!;
    for (const { path } of parts) checkNames(repo, path);
    options.notify(`${repo} gives ${first}${sha256 ? `, with the SHA-256 ${sha256}` : ''}.`);
    const own = resolve(folder, hashOf(parts).slice(0, 16));
    const shared = await snapshotWith(repo, parts, options.env);
    for (const part of shared ? [] : parts) await downloadUnlessCached(repo, part, resolve(own, part.path), options);
    return resolve(shared ?? own, first);
  };
  return {
    model: await bring(model),
    projector: projector && wish.withProjector ? await bring([projector]) : undefined,
  };
}

/** The server's own cache links each file to one that is named for its hash. */
async function snapshotWith(repo: string, parts: HubFile[], env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const home = env.HF_HOME || join(env.XDG_CACHE_HOME || join(env.HOME || homedir(), '.cache'), 'huggingface');
  const hub = env.LLAMA_CACHE || env.HF_HUB_CACHE || join(home, 'hub');
  const snapshots = join(hub, `models--${repo.replace('/', '--')}`, 'snapshots');
  for (const commit of await readdir(snapshots).catch(() => [])) {
    const linked = await Promise.all(parts.map(({ path }) => realpath(join(snapshots, commit, path)).catch(() => '')));
    if (parts.every(({ sha256 }, place) => basename(linked[place]!) === sha256)) return join(snapshots, commit);
  }
  return undefined;
}

/** Both names may come from a stranger's bundle, and both become part of a path and of an address. */
function checkNames(repo: string, file: string): void {
  if (!REPO_NAME.test(repo)) {
    throw new SetupError(`${JSON.stringify(repo)} is not a Hugging Face repository. Write it as owner/name.`);
  }
  // Windows drops a name's last dots and spaces, and takes a colon for a drive.
  if (/[\p{Cc}\p{Cs}\\:]/u.test(file) || file.split('/').some((segment) => /^[. ]*$/.test(segment))) {
    throw new SetupError(
      `${JSON.stringify(file)} is not a file inside ${repo}. Write its path from the repository's root, as in folder/model.gguf.`,
    );
  }
}

async function downloadUnlessCached(
  repo: string,
  { path: file, sha256 }: HubFile,
  path: string,
  { env, notify }: CacheOptions,
): Promise<string> {
  if (await isWhole(path)) return path;
  const url = hubUrl(env, `${repo}/resolve/main/${file.split('/').map(encodeURIComponent).join('/')}`);
  const verify = async (temporary: string): Promise<void> => {
    if (file.endsWith('.gguf')) await checkIsGguf(temporary, shown(url));
    if (sha256 !== undefined) await checkHash(temporary, sha256, shown(url));
  };
  notify(`Downloading ${file} from ${repo} at ${url.origin}`);
  await asking(url, env, (access) => download(url, path, { ...access, verify }));
  await writeAtomically(`${path}.size`, String((await stat(path)).size));
  return path;
}

function hubUrl(env: NodeJS.ProcessEnv, path: string): URL {
  const variable = env.MODEL_ENDPOINT ? 'MODEL_ENDPOINT' : 'HF_ENDPOINT';
  return urlUnder(variable, env[variable] || DEFAULT_ENDPOINT, path);
}

async function asking<Answer>(
  url: URL,
  env: NodeJS.ProcessEnv,
  ask: (access: DownloadOptions) => Promise<Answer>,
): Promise<Answer> {
  const token = env.HF_TOKEN?.trim();
  try {
    return await ask({ env, token });
  } catch (error) {
    if (!(error instanceof RefusedDownload)) throw error;
    throw new SetupError(`${shown(url)}: status ${error.status}, ${adviceFor(error.status, Boolean(token))}.`);
  }
}

async function checkHash(path: string, due: string, address: string): Promise<void> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  const actual = hash.digest('hex');
  if (actual !== due)
    throw new SetupError(`${address}: has the SHA-256 ${actual}, and not the listed ${due}. Try again.`);
}

/** By its size alone: a model can be too large to hash on every run. */
async function isWhole(path: string): Promise<boolean> {
  try {
    return String((await stat(path)).size) === (await readFile(`${path}.size`, 'utf8'));
  } catch {
    return false;
  }
}

/** A network's sign-in page comes with status 200 too, and would stay in the cache for good. */
async function checkIsGguf(path: string, address: string): Promise<void> {
  const handle = await open(path);
  const { buffer } = await handle.read(Buffer.alloc(4), 0, 4, 0).finally(() => handle.close());
  if (buffer.toString() !== 'GGUF') {
    throw new SetupError(`${address}: what came is not a GGUF file. Check HF_ENDPOINT, and any proxy or sign-in page.`);
  }
}

function adviceFor(status: number, hasToken: boolean): string {
  if (status === 401 && hasToken) return 'HF_TOKEN was refused. Set it to a valid token, or unset it';
  if (status === 401) return 'the repository is private, gated or misspelt. Check its name, or set HF_TOKEN';
  if (status === 403)
    return "access is denied. Accept the model's terms on its page, and set HF_TOKEN to a token that may read it";
  if (status === 404) return 'there is no such file on the main branch. Check the names of the repository and the file';
  return 'the host could not serve the file. Try again later';
}
