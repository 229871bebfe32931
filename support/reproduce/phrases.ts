// Each function gives the step phrases for one part of a plan, or nothing if they cannot say it exactly.
import { RANDOM_SEED } from '../backends/llama/request.js';
import { hashOf } from '../core/hash.js';
import { ENDINGS } from '../core/parts.js';
import type { Check, CheckOf, Model, Request, ServerSpec, Strictness, Variation } from '../core/plan.js';
import type { AdapterRecipe, Recipe } from '../core/recipe.js';
import { joinWords } from '../core/shell.js';
import { count } from '../core/wording.js';
import { memberText } from '../core/written-json.js';
import { adapterNames, adapterRecipeOf, modelNames, PROJECTOR, recipeOf } from '../model/catalogue.js';
import { isFragile, jsonLine, spaced } from './json-text.js';

type Phrases = string[] | undefined;

const LONGEST_INLINE_BODY = 80;

export const STRICTNESS: Record<Strictness, string> = { bits: 'bit for bit', text: 'by text', close: 'drift aside' };
export const COMPARED: Record<CheckOf<'work'>['bound'], string> = {
  exactly: 'as many tokens as',
  'at least': 'no fewer tokens than',
  'at most': 'no more tokens than',
};
const SHARED = { limit: 'token limit', seed: 'seed' };

export function serverPhrases(server: ServerSpec): Phrases {
  const { model, specialModel: _specialModel, adapters = [], speculation, projector, flags, ...settings } = server;
  const onOff = (on: unknown): string => (on ? 'on' : 'off');
  const wordings: Record<string, (value: number) => string> = {
    ownDefaults: () => 'the server keeps its own defaults',
    formerNames: () => 'flags may go by their former names',
    spareFlags: () => 'flags that the build has dropped may be left out',
    slots: (slots) => count(slots, 'slot'),
    batch: (size) => `${size} as batch size`,
    microBatch: (size) => `${size} as micro-batch size`,
    context: (size) => `${size} KV cache size`,
    threads: (threads) => count(threads, 'thread'),
    continuousBatching: (on) => `${on ? '' : 'no '}continuous batching`,
    flashAttention: (on) => `flash attention is ${onOff(on)}`,
    unifiedKv: (on) => `a ${on ? 'unified' : 'split'} KV cache`,
    contextShift: (on) => `context shift is ${onOff(on)}`,
  };
  const upTo = `drafts up to ${count(speculation?.maxTokens ?? 0, 'token')}`;
  const drafting = (): string | undefined => {
    if (speculation?.kind !== 'draft')
      return speculation?.model ? undefined : say`${speculation!.kind} speculation`?.concat(` ${upTo}`);
    if (!speculation.model) return `the model ${upTo} for itself`;
    return speculation.model.kind === 'generated' ? modelPhrase(speculation.model)?.concat(` ${upTo}`) : undefined;
  };
  const isDefault = model.kind === 'generated' && model.name === 'default' && isListed(model.name, model.recipe);
  return all([
    ...(isDefault ? [] : [modelPhrase(model)]),
    ...Object.entries(settings).flatMap(([name, value]) =>
      value === undefined ? [] : [wordings[name]?.(Number(value))],
    ),
    ...adapters.map(({ name, recipe, scale }) =>
      isListed(name, recipe)
        ? `the adapter ${name} is loaded${scale === undefined ? '' : ` at scale ${scale}`}`
        : undefined,
    ),
    ...(speculation ? [drafting()] : []),
    ...(projector ? [hashOf(projector) === hashOf(PROJECTOR) ? 'the generated projector is loaded' : undefined] : []),
    ...(flags.length > 0 ? [say`the server flags ${joinWords(flags)}`] : []),
  ]);
}

/** Whether a step that names a model or an adapter would get this very recipe. */
function isListed(name: string, recipe: Recipe | AdapterRecipe): boolean {
  if ('architecture' in recipe) return modelNames().includes(name) && hashOf(recipeOf(name)) === hashOf(recipe);
  return adapterNames().includes(name) && hashOf(adapterRecipeOf(name)) === hashOf(recipe);
}

function modelPhrase(model: Model): string | undefined {
  if (model.kind === 'generated')
    return isListed(model.name, model.recipe) ? say`the generated model ${model.name}` : undefined;
  if (model.kind === 'file') return /^[^"]+$/.test(model.path) ? say`a model file ${model.path}` : undefined;
  return [model.file, model.repo].every((word) => /^[\w./-]+$/.test(word))
    ? `a model file ${model.file} from HF repo ${model.repo}`
    : undefined;
}

/** A phrase may go on over several lines, with its doc string. */
export function requestPhrases(request: Request): Phrases {
  const { route, method, body, rawBody, role, arrivesAt, cancelAfter, renderChat, headers = {}, judgedField } = request;
  if (request.conversation ?? request.follows) return undefined;
  const isNeighbour = role === 'neighbour';
  const isBare = Object.keys(body).length === 0;
  const opening = (): (string | undefined)[] => {
    if (method) {
      const phrase = isNeighbour ? say`a neighbour that gets ${route}` : say`a request that gets ${route}`;
      return [isBare && rawBody === undefined ? phrase : undefined];
    }
    if (rawBody !== undefined) {
      return [isNeighbour && isBare ? say`a neighbour to ${route} with the text ${rawBody}` : undefined];
    }
    const line = jsonLine(body);
    if (isNeighbour) return [say`a neighbour to ${route} with `?.concat(line)];
    // The steps refuse to judge a request whose seed the server would replace.
    const { seed = 0 } = body;
    if (typeof seed !== 'number' || !Number.isInteger(seed) || seed < 0 || seed >= RANDOM_SEED) return [undefined];
    const fields = Object.keys(body).map((name) => `  ${jsonLine(name)}: ${spaced(memberText(body, name))}`);
    const text = line.length <= LONGEST_INLINE_BODY ? ` with ${line}` : `:\n"""\n{\n${fields.join(',\n')}\n}\n"""`;
    return [say`a request to ${route}`?.concat(text)];
  };
  const mayCancel = isNeighbour && body.stream === true;
  return all([
    ...opening(),
    ...(role === 'setup' ? ['it only prepares the server'] : []),
    ...Object.entries(headers).map(([name, value]) => say`it has the header ${`${name}: ${value}`}`),
    ...(judgedField === undefined ? [] : [say`its answer is the field ${judgedField}`]),
    ...(renderChat ? ['its messages are rendered as a prompt'] : []),
    ...(arrivesAt ? [`it arrives at decode step ${arrivesAt}`] : []),
    ...(request.leavesAfter
      ? [isNeighbour ? `its client leaves after ${request.leavesAfter} seconds` : undefined]
      : []),
    ...(cancelAfter ? [mayCancel ? `it is cancelled after ${count(cancelAfter, 'token')}` : undefined] : []),
  ]);
}

/** The requests that have a step of their own, which also sends them. */
export function ownStepPhrase({ route, body, rawBody, role, method, headers }: Request): string | undefined {
  const [, slot, action] = /^\/slots\/(0|[1-9]\d{0,5})\?action=(\w+)$/.exec(route) ?? [];
  const { filename: file, ...others } = body;
  if (method || headers || Object.keys(others).length > 0) return undefined;
  if (route === '/lora-adapters' && role === 'setup' && file === undefined) {
    const scales = [...(rawBody ?? '').matchAll(/"scale":(-?[\d.]+)/g)].map(([, scale]) => Number(scale));
    const exact = scales.length > 0 && rawBody === JSON.stringify(scales.map((scale, id) => ({ id, scale })));
    return exact ? `the adapter scales are set to ${scales.join(' and ')}` : undefined;
  }
  if (slot === undefined || rawBody !== undefined || typeof file !== 'string' || !/^\w[\w.-]*$/.test(file))
    return undefined;
  const phrases: Record<string, string> = {
    'save setup': `slot ${slot} is saved as "${file}"`,
    'restore setup': `slot ${slot} is restored from "${file}"`,
    'restore neighbour': `a client tries to restore slot ${slot} from "${file}"`,
  };
  return phrases[`${action} ${role}`];
}

export function checkPhrase(check: Check): string | undefined {
  switch (check.type) {
    case 'equal':
      return `${check.among ? `answers with the same ${SHARED[check.among]}` : 'all answers'} are equal${strictly(check)}`;
    case 'alone':
      return alonePhrase(check);
    case 'decoys':
      return `no answer depends on the other requests${check.optional ? ', where decoys can be used' : ''}`;
    case 'different':
      if (check.some) return check.among ? undefined : `the predictions are not all the same${strictly(check)}`;
      return `${check.among ? 'answers with different seeds' : 'all predictions'} are different${strictly(check)}`;
    case 'draws':
      return check.expect === 'as alone'
        ? 'each draws the same random numbers as it does alone'
        : `all draw ${check.expect === 'same' ? 'the same' : 'different'} random numbers`;
    case 'matters': {
      const other = variationPhrase(check.between[0]) === 'alone' ? variationPhrase(check.between[1]) : undefined;
      return other && `the answer ${check.blame ? 'must' : 'would'} change ${other}${strictly(check)}`;
    }
    case 'complete':
      return `every token comes with its ${check.part === 'token ids' ? 'id' : check.part}`;
    case 'length':
      return `every ${check.of ?? 'answer'} has ${count(check.tokens, 'token')}`;
    case 'text':
      return say`${check.text}`?.replace(/^/, `every ${check.part ?? 'text'} ${check.holds} `);
    case 'calls':
      return `every answer calls ${jsonLine(check.calls)}`;
    case 'ending':
      return `every answer ends ${ENDINGS[check.is]}`;
    case 'work': {
      const { that, bound, tokens } = check;
      if (typeof tokens === 'number') return `each request ${that} ${bound} ${count(tokens, 'token')}`;
      return variationPhrase(tokens)?.replace(/^/, `each request ${that} ${COMPARED[bound]} `);
    }
    case 'order':
      return `no request is overtaken${check.overtakers > 0 ? ` more than ${count(check.overtakers, 'time')}` : ''}`;
    case 'prefill':
      return `each answer has the same probabilities when it is read as a prompt${check.at ? `, at tokens ${check.at.join(', ')}` : ''}`;
    case 'resumed':
      return 'every resumed stream is the stream that was sent';
    case 'whole':
      return 'every reply is whole';
    case 'refused':
      return 'every request is refused';
    case 'server':
      return `the server is ${check.is}`;
    case 'slots':
      return `the server has ${count(check.slots, 'slot')}`;
    default:
      return undefined;
  }
}

/** The one phrase that stands for two checks. */
export function flagEffectPhrase(check: Check, next: Check): string | undefined {
  if (check.type !== 'alone' || next.type !== 'matters' || !check.vary?.fields) return undefined;
  const bare = { server: { flags: [] } };
  const vary = { ...bare, fields: check.vary.fields };
  const unlabelled = ({ label: _label, ...variation }: Variation): Variation => variation;
  const found = [
    { ...check, vary: unlabelled(check.vary) },
    { ...next, between: next.between.map(unlabelled) },
  ];
  const meant = [
    { type: 'alone', by: 'close', vary, blame: 'setting' },
    { type: 'matters', between: [vary, bare] },
  ];
  return hashOf(found) === hashOf(meant) ? `the flags have the effect of ${jsonLine(vary.fields)}` : undefined;
}

function strictly({ by }: { by?: Strictness | undefined }): string {
  return by ? `, ${STRICTNESS[by]}` : '';
}

function alonePhrase({ by, vary, split, blame }: CheckOf<'alone'>): string | undefined {
  const other = variationPhrase(vary);
  if (other === undefined) return undefined;
  if (blame) return split ? undefined : `the setting gives the answer that comes ${other}${strictly({ by })}`;
  if (!split) return `each answer is the same as ${other}${strictly({ by })}`;
  return other === 'alone' ? `each input gets the same answer as on its own${strictly({ by })}` : undefined;
}

function variationPhrase({ server = {}, fields }: Variation = {}): string | undefined {
  const changes = Object.keys(server).length;
  if (changes === 0) return fields ? `with ${jsonLine(fields)}` : 'alone';
  if (changes > 1) return undefined;
  const { threads, slots, context, unifiedKv, flags, adapters, speculation, projector, router } = server;
  if (fields) return flags?.length ? undefined : variationPhrase({ server })?.concat(`, with ${jsonLine(fields)}`);
  if (flags) return flags.length === 0 ? 'without the flags' : say`with only the flags ${joinWords(flags)}`;
  if (threads) return `with ${count(threads, 'thread')}`;
  if (slots) return `with ${count(slots, 'slot')}`;
  if (context) return `with ${context} KV cache size`;
  if (unifiedKv !== undefined) return `with a ${unifiedKv ? 'unified' : 'split'} KV cache`;
  if (projector === null || router === null) return `without the ${router === null ? 'router' : 'projector'}`;
  return adapters === null ? 'without adapters' : speculation === null ? 'without speculation' : undefined;
}

/** Puts each value in quotes. Gherkin has no way to write a backslash or a line break between them. */
function say(words: TemplateStringsArray, ...values: string[]): string | undefined {
  if (values.some((value) => value.includes('\\') || isFragile(value))) return undefined;
  return words.reduce((text, word, place) => `${text}"${values[place - 1]!.replaceAll('"', '\\"')}"${word}`);
}

function all(phrases: (string | undefined)[]): Phrases {
  return phrases.every((phrase) => phrase !== undefined) ? phrases : undefined;
}
