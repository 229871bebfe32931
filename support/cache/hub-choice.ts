// The files that llama.cpp's server takes from a Hugging Face repository for "-hf owner/name:quantisation".
import { SetupError } from '../core/errors.js';
import { asArray, asObject, asString, parseJson } from '../core/json.js';
import { shorten } from '../core/wording.js';
import { firstPartOf, partsOf } from './split-model.js';

const USUAL_QUANTISATIONS = ['Q4_K_M', 'Q8_0'];
/** These lie beside a model, and are none themselves. */
const COMPANION = /(mmproj|imatrix|mtp-|eagle3-|dflash-|dspark-)[^/]*$/;

export interface HubFile {
  path: string;
  sha256: string | undefined;
}

export interface HubModel {
  repo: string;
  quantisation?: string | undefined;
  file?: string | undefined;
}

/** `listing` is the repository's tree, as its API gives it. A model may come in several parts. */
export function chooseFiles(
  listing: string,
  { repo, quantisation, file }: HubModel,
): { model: HubFile[]; projector?: HubFile } {
  const all = asArray(parseJson(listing))
    .map(asObject)
    .map(({ path, lfs }) => ({ path: asString(path) ?? '', sha256: asString(asObject(lfs).oid) }));
  if (all.some(({ path }) => path === 'preset.ini'))
    throw new SetupError(`${repo} holds presets for a router. Give one model with --model, or start it and use --url.`);
  const files = all.filter(({ path }) => path.endsWith('.gguf'));
  const models = files.filter(({ path }) => !COMPANION.test(path) && firstPartOf(path) === path);
  const having = (wanted: string): HubFile[] =>
    models.filter(({ path }) => ['.', '-'].some((end) => path.toUpperCase().includes(wanted.toUpperCase() + end)));
  const [chosen] = file
    ? files.filter(({ path }) => path === file)
    : quantisation
      ? having(quantisation)
      : [...USUAL_QUANTISATIONS.flatMap(having), ...models];
  if (!chosen) {
    const others =
      models.length > 0
        ? `Choose one of: ${shorten(models.map(({ path }) => path).join(', '), 400)}`
        : 'Name a repository of GGUF files';
    throw new SetupError(`${repo} has no ${file ?? `${quantisation ?? 'GGUF'} model`}. ${others}.`);
  }
  const model = partsOf(firstPartOf(chosen.path)).map(
    (path) => files.find((each) => each.path === path) ?? { path, sha256: undefined },
  );
  return { model, projector: projectorFor(chosen.path, files) };
}

/** The nearest in the model's folder or above it, and of those the nearest in precision. */
function projectorFor(model: string, files: HubFile[]): HubFile | undefined {
  const folderOf = (path: string): string => path.replace(/[^/]*$/, '');
  const bitsOf = (path: string): number => Number(/[-.][a-z_]*(\d+)\w*(-\d{5}-of-\d{5})?\.gguf$/i.exec(path)?.[1] ?? 0);
  const gap = ({ path }: HubFile): number => Math.abs(bitsOf(path) - bitsOf(model));
  return files
    .filter(({ path }) => path.includes('mmproj') && model.startsWith(folderOf(path)))
    .sort((a, b) => folderOf(b.path).length - folderOf(a.path).length || gap(a) - gap(b))[0];
}
