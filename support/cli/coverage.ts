import { type Coverage, coverageOf } from '../backends/llama/coverage.js';
import type { Option } from '../backends/llama/options.js';
import { validValuesOf } from '../backends/llama/settings.js';
import { SetupError } from '../core/errors.js';
import { count } from '../core/wording.js';
import { printable } from '../report/text.js';
import type { Console } from './console.js';
import type { ServerOptions } from './options.js';
import { openLauncher } from './target.js';

const CLAIMS: Record<Option['class'], string> = {
  neutral: 'Neutral: each must change no answer, drift aside',
  shaping: 'Shaping: each must change the answer equally by every spelling and route',
  untested: 'Untested',
};

export async function coverage(console: Console, _argument: unknown, options: ServerOptions): Promise<number> {
  const target = await openLauncher(console, options);
  const { settings, unknown } = coverageOf(await target.probes.help());
  if (settings.length === 0)
    throw new SetupError(`${target.info.name}: its --help lists none of llama-server's flags. Check that it is one.`);
  const classes = Object.entries(CLAIMS).map(([name, claim]) => ({
    name,
    claim,
    members: settings.filter(({ option }) => option.class === name),
  }));
  const tally = classes.map(({ name, members }) => `${members.length} ${name}`).join(', ');
  const lines = [
    ...classes.flatMap(({ name, claim, members }) => [
      claim,
      ...(name === 'untested' ? byReason(members) : withTests(members)),
      '',
    ]),
    ...(unknown.length > 0
      ? ['Unknown: the table lacks these, so nothing tests them', ...unknown.map((flag) => `  ${flag}`), '']
      : []),
    `${target.info.name} has ${count(settings.length, 'known setting')} (${tally}), and ${count(unknown.length, 'unknown flag')}.`,
  ];
  console.print(lines.map(printable).join('\n'));
  return 0;
}

function withTests(members: Coverage['settings']): string[] {
  const width = Math.max(...members.map(({ names }) => longName(names).length));
  return members.map(({ option, names }) => {
    const tests = option.feature ? `${option.feature}.feature` : count(validValuesOf(option).length, 'value');
    return `  ${longName(names).padEnd(width)}  ${tests}`;
  });
}

function byReason(members: Coverage['settings']): string[] {
  return [...new Set(members.map(({ option }) => option.why))].flatMap((why) => [
    `  ${why}`,
    ...members.filter(({ option }) => option.why === why).map(({ names }) => `    ${longName(names)}`),
  ]);
}

function longName(names: string[]): string {
  return names.find((name) => name.startsWith('--')) ?? names[0]!;
}
