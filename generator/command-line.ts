// The manual's page on the command line, from the commands' own definitions.
import { Command, type Option } from 'commander';

import { defineCommands } from '../support/cli/commands.js';
import { OWN_EXIT_CODES, USUAL_EXIT_CODES } from '../support/cli/help.js';

const OPENING = `# The command line

<!-- "npm run generate" writes this page from the commands' definitions. -->

\`lockstep COMMAND --help\` gives one command's options, with examples. Flags after \`--\` go to every server that is launched,
after a scenario's own, and so win. In a clone, \`npm start -- ARGS\` is \`lockstep run ARGS\`.

A \`<bundle>\` is a saved finding. Give the id that the run prints for it, such as \`ba9cf101\`, or the path of its file. For a
run that is not in \`runs/latest\`, write \`FOLDER/ID\`. [Servers](servers.md#variables) lists the environment variables.`;

const SIGNALS =
  'After SIGINT or SIGTERM the code is 130 or 143, and the reports hold what had ended, marked `partial`.';

export function commandLinePage(): string {
  const program = new Command();
  defineCommands((name, description) => program.command(name).description(description));
  const { commands } = program;
  const exitCodes = [['The others', USUAL_EXIT_CODES]];
  return `${[
    OPENING,
    '## Commands',
    tableOf(['Command', 'Job'], commands.map(commandRow)),
    '## Exit codes',
    tableOf(
      ['Command', 'Codes'],
      [...Object.entries(OWN_EXIT_CODES).map(([name, codes]) => [`\`${name}\``, codes]), ...exitCodes],
    ),
    SIGNALS,
    '## Options',
    tableOf(['Option', 'Commands', 'Effect'], optionRows(commands)),
  ].join('\n\n')}\n`;
}

function commandRow(command: Command): string[] {
  const operands = command.registeredArguments.map((operand) => {
    const name = `${operand.name()}${operand.variadic ? '...' : ''}`;
    return operand.required ? `<${name}>` : `[${name}]`;
  });
  return [`\`${[command.name(), ...operands].join(' ')}\``, command.description()];
}

/** An option that several commands share has one row. */
function optionRows(commands: readonly Command[]): string[][] {
  const rows = new Map<string, { flags: string; effect: string; names: string[] }>();
  for (const command of commands) {
    for (const option of command.options) {
      const [flags, effect] = [option.flags, effectOf(option)];
      const row = rows.get(flags + effect) ?? { flags, effect, names: [] };
      rows.set(flags + effect, { ...row, names: [...row.names, command.name()] });
    }
  }
  return [...rows.values()]
    .sort((a, b) => Number(a.flags > b.flags) - Number(a.flags < b.flags))
    .map(({ flags, names, effect }) => [`\`${flags}\``, names.join(', '), effect]);
}

function effectOf({ description, defaultValue }: Option): string {
  const isShown = ['string', 'number'].includes(typeof defaultValue);
  return isShown ? `${description} (default: ${defaultValue})` : description;
}

function tableOf(heading: string[], rows: string[][]): string {
  return [heading, heading.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
