import { loadLibrary } from '../gherkin/library.js';
import { type Phrase, phrases } from '../gherkin/phrases.js';
import type { Console } from './console.js';

const INTRODUCTION = `# Steps

\`lockstep steps --markdown\` writes this page. [Writing features](features.md) shows how the steps fit together.`;

const PARAMETERS = `{strictness} is "by text", "bit for bit" or "drift aside".
{variation} is "alone", "without speculation", "without adapters", "without the flags", "with N threads", "with N slots",
"with N KV cache size", "with a unified KV cache", "with a split KV cache", 'with only the flags "…"' or "with {fields}".
Any of them may be followed by ", with {fields}".
{fields} is a JSON object on one line.`;

export async function steps(
  console: Console,
  _argument: unknown,
  { markdown }: { markdown?: boolean },
): Promise<number> {
  await loadLibrary([], console.surroundings.cwd);
  const topics = [...new Set(phrases.map(({ topic }) => topic))].map((topic) => {
    const members = phrases.filter((phrase) => phrase.topic === topic);
    return markdown
      ? `## ${topic}\n\n\`\`\`gherkin\n${members.map(asGherkin).join('\n\n')}\n\`\`\``
      : `${topic}\n\n${members.map(asText).join('\n')}`;
  });
  console.print(
    (markdown ? [INTRODUCTION, `\`\`\`text\n${PARAMETERS}\n\`\`\``, ...topics] : [...topics, PARAMETERS]).join('\n\n'),
  );
  return 0;
}

function asText({ pattern, example, meaning }: Phrase): string {
  return `  ${pattern}\n      ${example.replaceAll('\n', '\n      ')}\n      ${meaning}`;
}

function asGherkin({ example, meaning }: Phrase): string {
  return `# ${meaning}\n${example}`;
}
