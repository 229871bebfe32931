// Reads a step for what it is about, whichever words it uses.
import { optionOf } from '../backends/llama/options.js';
import { QUOTED } from './feature-text.js';

/** Each notion, with the words that people use for it. An earlier one takes its words away from the later ones. */
const NOTIONS: Record<string, RegExp> = {
  seedless: /(?:no|without(?: an?y?)?|random) seeds?|seeds? (?:is|are) random|unseeded|seedless/,
  'not-all': /not (?:all|every)|at least (?:one|two|1|2)|some(?: of)?|more than one/,
  succeed:
    /succe\w+|(?:no|without|none)(?: \w+){0,4} (?:errors?|fail\w*|crash\w*)|(?:status|http|code|returns?)(?: \w+)? 200|ok|whole|complete[sd]?/,
  refuse: /refus\w+|reject\w*|fails?|errors?/,
  lack: /(?:not|never|n t) (?:contain|includ|mention)\w*|lacks?/,
  alone:
    /(?:concurrent|parallel|batched)\w*(?=.* (?:sequential|serial))|(?:batching|concurrency|load)(?=.* (?:chang|affect|matter))|(?<=(?:affected|changed|independent) .*)(?:batching|concurrency|load)|alone|solo|isolat\w+|individual\w*|(?:by|on) (?:it|them|their)\w*(?: own)?|separately|baselines?|references?|single(?: \w+)? (?:request|slot|run)s?|unbatched|standalone/,
  unchanged:
    /(?:no|not|never|n t) (?:differ\w*|chang\w+|diverg\w+|vary|affect\w*)|un(?:chang|affect)ed|(?:exactly|only) one (?:distinct|unique)/,
  differ:
    /(?<=no two(?: \w+){0,3} )(?:same|equal|identical|match\w*|alike)|no duplicate\w*|(?<=seeds? )changes?|(?:not|never|n t) (?:be )?(?:the )?(?:same|equal|identical|match\w*)|differ\w*|diverg\w+|distinct|unique|var(?:y|ies|ying)|unequal/,
  slot: /(?:parallel )?slots?|n parallel|np|(?<=server .*\d \w+ )in parallel|parallelism|workers?/,
  together: /together|concurrent\w*|in parallel|simultaneous\w*|at (?:once|the same time)|parallel/,
  serial:
    /one (?:after|at a|by) (?:an|the )?\w+|sequen\w+|serial\w*|in (?:order|turn|a row|series)|consecutive\w*|back to back|after the (?:previous|last|other)\w*/,
  times: /times|twice|repeat\w*|copies|identical(?= (?:request|prompt))/,
  equal:
    /same|equal\w*|identical|match\w*|agree\w*|shar(?:e|es|ing)|determinis\w+|reproducib\w+|consistent|stable|alike/,
  probability: /(?:token |log )*probab\w+|log ?probs?|probs|logits?/,
  'micro-batch': /(?:n )?(?:ubatch|micro ?batch|physical batch)|ub/,
  batch: /(?:n )?batch(?:es)?/,
  context: /context(?: window| length)?|(?:n )?ctx|kv cache(?: size|(?=.* \d))/,
  limit: /max\w*|limit\w*|(?:n )?predict|at most|up to|cap\w*|length|generate(?=s? \d)/,
  temperature: /temp\w*(?<!template)|greed\w+/,
  hit: /hits?|(?<=cache (?:was|is) )(?:re)?used/,
  cache: /cach\w+/,
  flag: /flags?|arg(?:ument)?s?|options?|command line|cli/,
  restart: /restart\w*|reboot\w*|relaunch\w*|reload\w*|(?:stop|kill|shut)\w*(?: \w+){0,3} start\w*|bounce\w*/,
  again: /again|resen[dt]\w*|rerun\w*/,
  contain: /contain\w*|includ\w+|mention\w*|appears?|see|has the word/,
  chat: /chat|messages?|user|system|assistant|says?/,
  send: /sen[dt]\w*|fire[sd]?|submit\w*|issue[sd]?|post\w*|ma[kd]es?|dispatch\w*|execut\w+|asks?|runs?|start(?:s|ed)?/,
  answer: /answers?|respons\w+|outputs?|predictions?|completions?|results?|texts?|repl(?:y|ies)|generations?/,
  neighbour: /neighbou?rs?/,
  adapter: /adapters?|loras?/,
  draft: /draft\w*|speculat\w+/,
  picture: /pictures?|images?/,
  thought: /thoughts?|reasoning|thinking/,
  switch: /on$|off|(?:en|dis)abl\w+|true|false/,
};
const PATTERNS = Object.entries(NOTIONS).map(
  ([notion, { source }]) => [notion, new RegExp(`(?<![a-z])(?:${source})(?![a-z])`, 'g')] as const,
);
const FILLERS = new Set(
  `a an the is are be been was were has have having had i we it its they their of to with for from at as and in on by
  should must will all every each both this that these those set sets use uses used using do does there my our`.split(
    /\s+/,
  ),
);
const WITH_PHRASES = /^(?:seed|temperature|prompt|n_predict|max_\w*tokens|cache_prompt)$/;
const LITERAL = new RegExp(`${QUOTED.source}|“[^”]*”|(?<!\\w)'[^']*'(?!\\w)|\\{".*\\}|\\[.*\\]`, 'g');
export const STRICTNESS = /, (?:by text|bit for bit|drift aside)$/;
export const NUMBERS = /(?<![\w.])-?\d+(?:\.\d+)?(?!\w)/g;

export interface StepMeaning {
  /** Notions, and the stems of the other words. */
  terms: Set<string>;
  /** In straight quotes. */
  texts: string[];
  /** Each with the terms of the words on either side of it. */
  numbers: { value: string; beside: Set<string> }[];
  /** What follows its last text, from "with" on. */
  settings: string | undefined;
  /** With its comma. */
  strictness: string | undefined;
  json: string[];
  /** A field of a request that has no phrase of its own. */
  field: string | undefined;
  /** It turns something off. */
  negative: boolean;
}

export function meaningOf(whole: string): StepMeaning {
  const [strictness] = STRICTNESS.exec(whole) ?? [];
  const step = whole.replace(STRICTNESS, '');
  const names = step.replace(/\{.*\}/, '').match(/[a-z]+(?:_[a-z]+)+|(?<=")[a-z]+(?=")/g) ?? [];
  const known = names.filter((name) => optionOf(name));
  const field = known.find((name) => !WITH_PHRASES.test(name));
  const unquoted = known.reduce((text, name) => text.replace(`"${name}"`, name), step);
  const literals = unquoted.match(LITERAL) ?? [];
  const json = literals.filter((literal) => /^[{[]/.test(literal));
  const texts = literals
    .filter((literal) => !json.includes(literal))
    .map((text) => text.replace(/^[“']([^]*).$/, '"$1"'));
  const bare = unquoted.replaceAll(LITERAL, ' ');
  const numbers = [...bare.replace(/greed\w+/i, '$& 0').matchAll(NUMBERS)].map(({ 0: value, index, input }) => {
    const [before, after] = [input.slice(0, index), input.slice(index + value.length)].map((part) =>
      part.trim().split(' '),
    );
    return {
      value,
      beside: termsOf(`${before!.join('') === '' ? 'leading' : before!.slice(-2).join(' ')} ${after![0]}`),
    };
  });
  const terms = termsOf(field ? bare.replace(field, 'field') : bare);
  const marks = {
    '"': texts.length > 0,
    '""': texts.length > 1,
    '#': numbers.length > 0,
    '{': json.length > 0,
    ':': step.trimEnd().endsWith(':'),
    prompt: /requests? (?:for|with|of) "[^/]/.test(step),
    flag: texts.some((text) => /^"--?[a-z]/.test(text)) || / --[a-z]/.test(bare),
  };
  for (const [mark, applies] of Object.entries(marks)) if (applies) terms.add(mark);
  return {
    terms,
    texts,
    numbers,
    strictness,
    settings: /"( with [^"]+)$/.exec(step)?.[1],
    json,
    field,
    negative: /\b(?:no|not|off|disabl\w+|without|false|never)\b/i.test(bare),
  };
}

export function termsOf(words: string): Set<string> {
  const terms = new Set<string>();
  let rest = words
    .toLowerCase()
    .replaceAll(/[^a-z\d]+/g, ' ')
    .trim();
  for (const [notion, pattern] of PATTERNS) {
    const without = rest.replaceAll(pattern, '~');
    if (without !== rest) terms.add(notion);
    rest = without;
  }
  if (terms.delete('unchanged')) terms.add('equal');
  // "At least two differ" and "not all are equal" say one thing.
  if (terms.has('not-all')) for (const notion of ['differ', 'equal']) terms.delete(notion);
  for (const word of rest.match(/[a-z]{2,}/g) ?? []) {
    if (!FILLERS.has(word)) terms.add(stemOf(word));
  }
  return terms;
}

/** "Save" and "saved" have one stem, and so do "cancel" and "cancelled". */
function stemOf(word: string): string {
  return word.length > 3 ? word.replace(/(?:e?s|ing|(?<!e)ed|e)$/, '').replace(/(.)\1$/, '$1') : word;
}
