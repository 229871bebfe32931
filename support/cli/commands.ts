import { Option } from 'commander';

import {
  type Define,
  nonEmpty,
  wholeNumberFrom,
  withBundle,
  withJudgingOptions,
  withPlanOptions,
  withServerOption,
  withSuiteOptions,
  withTargetOptions,
} from './options.js';
import { defineRequestCommands } from './request-commands.js';
import { defineSearchCommands } from './search-commands.js';

/** Every command with its options, for the program and for its page in the manual. */
export function defineCommands(define: Define): void {
  const run = define('run', 'run the shipped features, or your own', async () => (await import('./run.js')).run);
  withPlanOptions(withTargetOptions(withSuiteOptions(run)))
    .option('--known <file>', 'a known list: the findings to excuse, in place of the shipped list', nonEmpty)
    .option('--strict', 'use no known list, so that every finding fails')
    .option('--verbose', 'print a line for every scenario, and not one for each feature')
    .addOption(
      new Option('--watch', 'run again whenever a feature, a step file or the server changes').conflicts('list'),
    )
    .addOption(
      new Option('--update-known <file>', "write this run's findings into a known list, and excuse them")
        .argParser(nonEmpty)
        .conflicts('strict'),
    );

  defineRequestCommands(define);

  const replay = define('replay', 'run one recorded scenario again', async () => (await import('./replay.js')).replay);
  withPlanOptions(withTargetOptions(withBundle(replay)))
    .option(
      '--repeat <n>',
      'run it this many times (default: 1, or as recorded if repeats differed)',
      wholeNumberFrom(1),
    )
    .option('--keep-all', 'write a bundle even if there is no finding')
    .option('--git-bisect', 'exit 1 if the finding is there, 0 if it is not, and 125 if this build cannot tell');

  const judge = define(
    'judge',
    "judge a bundle's recorded replies again, with no server",
    async () => (await import('./judge.js')).judge,
  );
  withJudgingOptions(withBundle(judge));

  defineSearchCommands(define);

  const compare = define(
    'compare',
    'fail on what one build newly breaks or changes',
    async () => (await import('./compare.js')).compare,
  )
    .requiredOption('--base <path, build or run>', 'the build before the change, or a saved run of it', nonEmpty)
    .requiredOption('--head <path or build>', 'the build after the change', nonEmpty)
    .option('--accept-changes', 'report changed behaviour, and do not fail on it')
    .option('--same-output', 'also fail on any changed token or probability')
    .option('--fail-fast', 'stop at the first regression or change')
    .option('--fresh-base', 'run every scenario on the base, even where its result is kept from an earlier comparison');
  withPlanOptions(withSuiteOptions(compare)).on('option:list', () => {
    for (const option of compare.options) option.makeOptionMandatory(false);
  });

  define('report', 'merge shards, and render the reports again', async () => (await import('./report.js')).report)
    .argument('<runs...>', 'run folders, or their run.json files')
    .option('--out <folder>', "where results go (default: a single run's own folder, or runs/latest)", nonEmpty);

  withServerOption(
    define(
      'coverage',
      "list a binary's flags, and how each is tested",
      async () => (await import('./coverage.js')).coverage,
    ),
  );

  define(
    'init',
    'write a first feature, and the settings for cucumber-js and editors',
    async () => (await import('./init.js')).init,
  );

  define('steps', 'list the step phrases, each with an example', async () => (await import('./steps.js')).steps)
    .argument('[words...]', 'only the phrases that are about these words')
    .option('--markdown', 'as the page in the manual');
}
