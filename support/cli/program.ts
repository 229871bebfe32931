import { Command, CommanderError, Option } from 'commander';

import { noteSecretsIn } from '../backends/llama/secrets.js';
import { messageOf, SetupError, Unsupported } from '../core/errors.js';
import { VERSION } from '../core/package.js';
import { renderCrash } from '../report/terminal.js';
import { withCrashes } from '../runs/exit-code.js';
import { Console } from './console.js';
import { helpTextOf } from './help.js';
import {
  type Define,
  nonEmpty,
  wholeNumberFrom,
  withJudgingOptions,
  withPlanOptions,
  withServerOption,
  withSuiteOptions,
  withTargetOptions,
} from './options.js';
import { defineRequestCommands } from './request-commands.js';
import { defineSearchCommands } from './search-commands.js';
import { removeStaleReports } from './stale-reports.js';

export async function runProgram(argv: string[]): Promise<number> {
  const console = new Console();
  const separator = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const flags = argv.slice(separator + 1);
  noteSecretsIn(argv);
  let code = 0;
  const program = new Command('lockstep')
    .description(
      'Tests whether an LLM server gives the same answer to the same seeded request, whatever else is going on.',
    )
    .version(VERSION)
    .exitOverride()
    .configureOutput({ outputError: (text) => console.warn(text.trimEnd()) })
    .showHelpAfterError('Add --help for the options and some examples.')
    .addHelpText('afterAll', ({ command }) => helpTextOf(command.name()));
  const define: Define = (name, description, load) =>
    program
      .command(name)
      .description(description)
      .action(async function (this: Command) {
        if (/^[^-]*llama/.test(flags[0] ?? '') && !['check', 'tune'].includes(name))
          throw new SetupError(
            `Only check and tune take a whole command after "--". For ${name}, give the server and the model as options, and only flags after "--".`,
          );
        code = await (await load())(console, this.processedArgs[0], { ...this.opts(), flags });
      });

  const run = define('run', 'run the shipped features, or your own', async () => (await import('./run.js')).run);
  withPlanOptions(withTargetOptions(withSuiteOptions(run)))
    .option('--known <file>', 'findings to excuse, in place of the shipped list', nonEmpty)
    .option('--strict', 'excuse nothing')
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
  withPlanOptions(withTargetOptions(replay.argument('<bundle>', 'a file from bundles/')))
    .option(
      '--repeat <n>',
      'run it this many times (default: 1, or as recorded if repeats differed)',
      wholeNumberFrom(1),
    )
    .option('--keep-all', 'write a bundle even if there is no finding')
    .option('--git-bisect', 'exit 1 if the finding is there, 0 if it is not, and 125 if this build cannot tell');

  const judge = define(
    'judge',
    "judge a bundle's recorded history again, with no server",
    async () => (await import('./judge.js')).judge,
  );
  withJudgingOptions(judge.argument('<bundle>', 'a file from bundles/'));

  defineSearchCommands(define);

  const compare = define(
    'compare',
    'fail on what one build newly breaks, or does otherwise',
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
      "list a binary's flags by what Lockstep claims of them",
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

  try {
    await removeStaleReports(argv.slice(0, separator));
    await program.parseAsync(argv.slice(0, separator), { from: 'user' });
  } catch (error) {
    code = report(error, console);
    // To `git bisect run`, exit code 2 would mean that the build is bad.
    if (code !== 0 && argv.includes('--git-bisect')) code = 125;
  }
  const crashes = console.deaths.flatMap(({ unreported }) => unreported);
  for (const finding of crashes) console.print(renderCrash(finding, { folder: '.', colour: console.colour }));
  return console.signalExitCode ?? withCrashes(code, crashes);
}

function report(error: unknown, console: Console): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  console.progress('');
  const expected = error instanceof SetupError || error instanceof Unsupported || console.signalExitCode !== undefined;
  console.warn(
    expected
      ? messageOf(error)
      : `Lockstep itself failed; please report this.\n${error instanceof Error ? error.stack : String(error)}`,
  );
  return 2;
}
