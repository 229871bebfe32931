import { Unsupported } from '../../core/errors.js';
import type { ServerSpec } from '../../core/plan.js';
import { commandLine } from '../../core/shell.js';
import { lastLines, shorten } from '../../core/wording.js';
import { StartFailure } from '../target.js';
import type { Help } from './help.js';
import { optionOf } from './options.js';

const LOG_LINES = 10;
/** A build may know an architecture from before it had some of its parts. */
const UNFIT_TENSORS = /missing tensor.*|wrong number of tensors.*|key not found in model.*/;

export interface Command {
  /** The file, and for `llama` its subcommand. */
  program: string[];
  args: string[];
  spec: ServerSpec;
  help: Help;
}

/** A build that lacks a scenario's flag or model is unsupported. A flag that no build takes is a mistake. */
export function startFailure(what: string, { program, args, spec, help }: Command, log: string): Error {
  const [complaint, word = ''] =
    /error: (?:invalid|unknown) argument: (\S+)/.exec(log) ??
    /error while handling argument "([^"]+)": .*/.exec(log) ??
    [];
  if (complaint !== undefined) {
    // An older build may take a flag, and not the value that follows it.
    const flag = word.startsWith('-') ? word : spec.flags[spec.flags.indexOf(word) - 1];
    const tooNew = optionOf(word)?.widened === true && /invalid value/.test(complaint);
    const lacking = tooNew || complaint.startsWith('error:') || /removed|unknown|unsupported/i.test(complaint);
    if (lacking && flag !== undefined && spec.flags.includes(flag) && flag.startsWith('-') && optionOf(flag)) {
      return new Unsupported(
        `The server does not take ${tooNew ? `that value of ${flag}` : flag === word ? flag : `${flag} ${word}`}.`,
        help.has(flag) ? undefined : flag,
      );
    }
    return new StartFailure(
      `The server refused its flags: ${complaint}\nCheck them against: ${commandLine([...program, '--help'])}`,
    );
  }
  if (spec.specialModel && spec.model.kind === 'generated' && /unknown model architecture/.test(log)) {
    return new Unsupported(`The server does not know the architecture of the ${spec.model.name} model.`);
  }
  const [unfit] = (spec.specialModel && spec.model.kind === 'generated' && UNFIT_TENSORS.exec(log)) || [];
  if (unfit !== undefined)
    return new Unsupported(`The server cannot load this generated model: ${shorten(unfit, 200)}`);
  if (spec.projector && /failed to load multimodal model/.test(log))
    return new Unsupported('The server cannot load the generated projector.');
  const [limit] = (spec.speculation && /speculative decoding is \w* ?limited.*/i.exec(log)) ?? [];
  if (limit !== undefined) return new Unsupported(`The server says: ${shorten(limit, 200)}`);
  const lines = lastLines(log, LOG_LINES).map((line) => `  ${shorten(line, 300)}`);
  const fix = /(failed to|error) load(ing)? model/.test(log)
    ? 'It could not load the model; check that the file is a whole GGUF.\n'
    : what.endsWith('exit code 1')
      ? 'On a busy machine it can exit before it has logged why. If no line says, check that the model is a whole GGUF.\n'
      : '';
  const said =
    lines.length > 0
      ? `Its last log lines:\n${lines.join('\n')}`
      : 'It printed nothing; check that it is a llama-server.';
  return new StartFailure(
    `The server ${what} before it was ready.\n${fix}Command: ${commandLine([...program, ...args])}\n${said}`,
  );
}
