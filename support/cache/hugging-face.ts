import { open, readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { SetupError } from '../core/errors.js';
import { writeAtomically } from './atomic.js';
import { download, RefusedDownload, shown, urlUnder } from './download.js';
import type { CacheOptions } from './folder.js';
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
    paths.push(await once(path, () => downloadUnlessCached(repo, part, path, options)));
  }
  return paths[0]!;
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
  file: string,
  path: string,
  { env, notify }: CacheOptions,
): Promise<string> {
  if (await isWhole(path)) return path;
  const encodedFile = file.split('/').map(encodeURIComponent).join('/');
  const url = urlUnder('HF_ENDPOINT', env.HF_ENDPOINT || DEFAULT_ENDPOINT, `${repo}/resolve/main/${encodedFile}`);
  const token = env.HF_TOKEN?.trim();
  const verify = file.endsWith('.gguf') ? (temporary: string) => checkIsGguf(temporary, shown(url)) : undefined;
  notify(`Downloading ${file} from ${repo} at ${url.origin}`);
  try {
    await download(url, path, { env, token, verify });
  } catch (error) {
    if (!(error instanceof RefusedDownload)) throw error;
    throw new SetupError(`${shown(url)}: status ${error.status}, ${adviceFor(error.status, Boolean(token))}.`);
  }
  await writeAtomically(`${path}.size`, String((await stat(path)).size));
  return path;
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
