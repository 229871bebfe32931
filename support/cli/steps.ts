import { SetupError } from '../core/errors.js';
import { loadLibrary } from '../gherkin/library.js';
import { FIRST_STEPS, type Phrase, phrasesOf } from '../gherkin/phrases.js';
import { PhraseIndex } from '../gherkin/suggest.js';
import type { Console } from './console.js';

const INTRODUCTION = `# Steps

\`lockstep steps --markdown\` writes this page, and \`lockstep steps WORD\` searches it. [Write a feature](guides/write-a-feature.md)
shows how the steps fit together.`;

const PARAMETERS: Record<string, string> = {
  copies: '"a", "the" or a number.',
  texts: 'one quoted text, or several, as in "a", "b" and "c".',
  settings:
    'such as "seed 42", "seeds 1, 2 and 3", "different seeds", "no seed", "temperature 0", "16 max tokens",\n  "slot 0", "top_k 5" and a JSON object, joined by "and". After a prompt, "with", "at" or "on" leads them.',
  fields: 'a JSON object on one line.',
  it: '"it" for the last request, or "they" for those of the last step that queued any. If that step queued only\n  one, "they" are the whole queue.',
  manner: '"together", "concurrently" or "in parallel"; or "one after another", "sequentially" or "in a row".',
  answers:
    '"answers", "responses", "outputs", "predictions", "completions", "results", "replies" or "texts", with or\n  without "all" or "the"; or "each" or "every" with one of them.',
  strictness: '", by text", ", bit for bit" or ", drift aside". Without one, a comparison is by text.',
  variation: `"alone", "without speculation", "without adapters", "without the projector", "without the router",
  "without the flags", "with N threads", "with N slots", "with a context size of N", "with a unified KV cache",
  "with a split KV cache" or 'with only the flags "…"', any of which may be followed by ", with {fields}"; or
  "with {settings}".`,
};

export async function steps(console: Console, words: string[], { markdown }: { markdown?: boolean }): Promise<number> {
  const { stepDefinitions } = await loadLibrary([], console.surroundings.cwd);
  const phrases =
    words.length > 0 ? new PhraseIndex(stepDefinitions).search(words.join(' ')) : phrasesOf(stepDefinitions);
  if (phrases.length === 0)
    throw new SetupError(`No phrase is about "${words.join(' ')}". Try another word, or none for the whole list.`);
  const first = FIRST_STEPS.map(
    (step) => `${phrases.find(({ examples }) => examples.includes(step))?.keyword} ${step}`,
  );
  const topics = [...new Set(phrases.map(({ topic }) => topic))].map((topic): Section => {
    const members = phrases.filter((phrase) => phrase.topic === topic);
    return [topic, members.map(markdown ? asGherkin : asText).join('\n\n')];
  });
  const parameters = Object.entries(PARAMETERS)
    .filter(([name]) => phrases.some(({ pattern }) => pattern.includes(`${name}}`)))
    .map(([name, meaning]) => `{${name}} is ${meaning}`);
  const sections: Section[] = [
    ...(words.length > 0 ? [] : [['For a first feature', first.join('\n')] as Section]),
    ...topics,
    ...(parameters.length > 0 ? [['The words that vary', parameters.join('\n'), 'text'] as Section] : []),
  ];
  console.print((markdown ? [INTRODUCTION, ...sections.map(asMarkdown)] : sections.map(asIndented)).join('\n\n'));
  return 0;
}

type Section = [heading: string, body: string, language?: string];

function asMarkdown([heading, body, language = 'gherkin']: Section): string {
  return `## ${heading}\n\n\`\`\`${language}\n${body}\n\`\`\``;
}

function asIndented([heading, body]: Section): string {
  return `${heading}\n\n${body.replaceAll(/^(?=.)/gm, '  ')}`;
}

function asText({ keyword, pattern, examples, meaning }: Phrase): string {
  const form = examples.includes(pattern) ? [] : [`    ${pattern}`];
  return [...examples.map((example) => `${keyword} ${example}`), `    ${meaning}`, ...form].join('\n');
}

function asGherkin({ keyword, examples, meaning }: Phrase): string {
  return [`# ${meaning}`, ...examples.map((example) => `${keyword} ${example}`)].join('\n');
}
