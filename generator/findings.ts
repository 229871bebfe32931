// The findings page, from the catalogue of bugs.
import { type Bug, BUGS, CATALOGUE, isOpen } from '../support/runs/catalogue.js';
import { listOf } from '../support/core/wording.js';

const PATTERNS_SHOWN = 2;

export function findingsPage(): string {
  const areas = Object.entries(CATALOGUE.bugs).map(([area, bugs]) =>
    [`## ${area}\n`, '| Builds | Kind | Bug | Scenarios |', '| --- | --- | --- | --- |', ...bugs.map(rowOf)].join('\n'),
  );
  return `${[opening(), ...areas].join('\n\n')}\n`;
}

function opening(): string {
  const newest = CATALOGUE.tried.at(-1);
  return `# Server bugs that the suite finds

<!-- "npm run generate" writes this page from fixtures/bugs.json. -->

The shipped suite finds these ${BUGS.length} llama.cpp bugs, of which ${BUGS.filter(isOpen).length} are still in ${newest}. Each was also
reproduced with plain requests, outside Lockstep. \`lockstep run\` [excuses those that your build has](suite.md#known-lists).
To see one for yourself, pass part of its scenario's id to \`--name\`. The \`explain\` command that the run prints then
writes a script that needs only curl.

\`\`\`sh
lockstep run --strict --server b9222 --name the-choices-repeat
\`\`\`

- **Builds** are conda-forge's CPU packages ${listOf(CATALOGUE.tried.slice(0, -1))},
  and ${newest} built from source. A range covers only those, and two entries name builds of April 2024.
- **Kind** is the [kind of finding](glossary.md#kinds-of-finding).
- **Scenarios** are ids, where \`*\` stands for any text. Some are of the [exhaustive tier](suite.md#tiers).
  [bugs.json](../fixtures/bugs.json) has them all.
- \`Q\` is a \`/completion\` request with a short prompt, temperature 0 and 8 tokens. Models such as \`thinker\` are
  [scripted](models.md#chat-models). A number such as #17263 is an issue or pull request of llama.cpp.`;
}

function rowOf({ title, upstream, builds, how, shows }: Bug): string {
  const findings = shows.filter(({ kind }) => kind !== 'inconclusive');
  const kinds = new Set(findings.map(({ kind }) => kind));
  const patterns = [...new Set(findings.flatMap(({ scenarios }) => scenarios))];
  const rest = patterns.length > PATTERNS_SHOWN ? ' and more' : '';
  const shown = patterns.slice(0, PATTERNS_SHOWN).map((pattern) => `\`${pattern}\``);
  const account = `${title}${upstream ? ` (#${upstream})` : ''}. ${how ?? ''}`.trim();
  return `| ${builds.replaceAll('-', '–')} | ${[...kinds].join(', ')} | ${account} | ${shown.join(', ')}${rest} |`;
}
