import { InvalidArgumentError } from 'commander';

import {
  type Define,
  MINUTES,
  nonEmpty,
  wholeNumberFrom,
  withBundle,
  withPlanOptions,
  withServerOption,
} from './options.js';

/** The commands that search over plans. */
export function defineSearchCommands(define: Define): void {
  const explain = define(
    'explain',
    'shrink a finding, and find the settings that cure it',
    async () => (await import('./explain.js')).explain,
  );
  withPlanOptions(withServerOption(withBundle(explain)));
  explain.option('--minutes <n>', 'stop after this long, with the best result so far', MINUTES, 10);

  const bisect = define(
    'bisect',
    'name the first build at which a finding comes or goes',
    async () => (await import('./bisect.js')).bisect,
  );
  withPlanOptions(withBundle(bisect))
    .requiredOption('--builds <list>', 'binaries or build names, oldest first, such as b6441,b6999,b7126', parseBuilds)
    .option(
      '--repeat <n>',
      'trials that a build must pass (default: by how often the finding came)',
      wholeNumberFrom(1),
    )
    .option('--minutes <n>', 'stop after this long, with the builds tried so far', MINUTES);

  const hunt = define('hunt', 'generate workloads and look for findings', async () => (await import('./hunt.js')).hunt);
  withPlanOptions(withServerOption(hunt))
    .option('--seed <n>', 'decides the workloads (default: a random one)', wholeNumberFrom(0, 2 ** 32 - 1))
    .option('--plans <n>', 'stop after this many workloads', wholeNumberFrom(1))
    .option('--minutes <n>', 'stop after this long (default: 2, unless --plans is given)', MINUTES)
    .option('--drift', 'report drift too')
    .option('--known <file>', 'causes to skip', nonEmpty)
    .option('--update-known <file>', "add this hunt's causes to a known list, and skip those that it has", nonEmpty)
    .option('--jobs <n>', 'workloads at once (default: the cores, up to 8; 1 with --model)', wholeNumberFrom(1, 256));
}

function parseBuilds(text: string): string[] {
  const builds = text.split(',');
  if (builds.length >= 2 && builds.every((build) => build.trim() !== '')) return builds;
  throw new InvalidArgumentError('Give two or more, with a comma between each and the next.');
}
