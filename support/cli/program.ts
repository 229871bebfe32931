import { Command, CommanderError } from 'commander';

import { noteSecretsIn } from '../backends/llama/secrets.js';
import { messageOf, SetupError, Unsupported } from '../core/errors.js';
import { VERSION } from '../core/package.js';
import { renderCrash } from '../report/terminal.js';
import { withCrashes } from '../runs/exit-code.js';
import { findBundle } from '../store/bundle-names.js';
import { defineCommands } from './commands.js';
import { Console } from './console.js';
import { helpTextOf } from './help.js';
import type { Define } from './options.js';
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
        const [given] = this.processedArgs;
        const argument = this.registeredArguments[0]?.name() === 'bundle' ? await findBundle(given) : given;
        code = await (await load())(console, argument, { ...this.opts(), flags });
      });

  defineCommands(define);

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
