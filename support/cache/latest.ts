import { SetupError } from '../core/errors.js';
import { asArray, asObject, asString, parseJson } from '../core/json.js';
import { isBuildName } from './builds.js';
import { fetchText, RefusedDownload, shown, urlUnder } from './download.js';
import { archiveNames, type Release } from './release.js';

const GITHUB_LIST_URL = 'https://api.github.com/repos/ggml-org/llama.cpp/releases';
const RELEASES_ASKED = 10;

/**
 * The newest build that has an archive for this machine. A release gets its files some minutes after it appears, and a
 * version tag never does, so the list is read, and not just its first entry.
 */
export async function newestRelease(env: NodeJS.ProcessEnv): Promise<Release> {
  const mirror = env.LOCKSTEP_RELEASES_URL?.replace(/\/download\/*$/, '');
  const url = urlUnder('LOCKSTEP_RELEASES_URL', mirror || GITHUB_LIST_URL, '');
  url.pathname = url.pathname.replace(/\/$/, '');
  url.search = `per_page=${RELEASES_ASKED}`;
  const token = mirror ? undefined : env.GITHUB_TOKEN || undefined;
  const text = await fetchText(url, { env, token }).catch((error: unknown) => {
    if (!(error instanceof RefusedDownload) || mirror) throw error;
    throw new SetupError(`${error.message} GitHub limits requests with no token; GITHUB_TOKEN gives it one.`);
  });
  const wanted = (name: string): string[] => archiveNames(name, process.platform, process.arch);
  const releases = asArray(parseJson(text)).flatMap((entry): Release[] => {
    const { tag_name, draft, assets } = asObject(entry);
    const name = asString(tag_name) ?? '';
    const files = asArray(assets).map(asObject);
    const archive = wanted(name).find((each) => files.some((file) => file.name === each));
    if (draft === true || !isBuildName(name) || archive === undefined) return [];
    const digest = asString(files.find((file) => file.name === archive)?.digest) ?? '';
    return [{ name, archive, sha256: /^sha256:(.+)$/.exec(digest)?.[1]?.toLowerCase() }];
  });
  const [newest] = releases.sort((a, b) => Number(b.name.slice(1)) - Number(a.name.slice(1)));
  if (newest) return newest;
  throw new SetupError(
    `${shown(url)}: lists no recent release with an archive for ${process.platform} on ${process.arch}. Give --server a build such as b9222, or a path.`,
  );
}
