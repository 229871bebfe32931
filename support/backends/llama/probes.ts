import { remembered } from '../../cache/memo.js';
import { within } from '../../core/deadline.js';
import { startProcess } from '../shared/process.js';
import { type Devices, listedDevices } from './devices.js';
import { serverEnvironment } from './environment.js';
import { Help, offersServe } from './help.js';

const OUTPUT_WAIT_MS = 20_000;
const OUTPUT_CHARACTERS = 1_000_000;

export interface Probed {
  path: string;
  env: NodeJS.ProcessEnv;
  /** Where answers are kept between runs, and under what. A script has none: it may start any build next time. */
  memo?: { cacheDir: string; fingerprint: string } | undefined;
}

/** What a binary says of itself. Each question is asked once. */
export class Probes {
  private textsRead: Promise<[string, string]> | undefined;
  private helpRead: Promise<Help> | undefined;
  private devicesRead: Promise<Devices | undefined> | undefined;

  constructor(private readonly binary: Probed) {}

  /** The words that start a server: the file, and "serve" if it is the one program that holds all of llama.cpp's tools. */
  async program(): Promise<string[]> {
    const { path } = this.binary;
    const [subcommand] = await this.helpTexts();
    return subcommand ? [path, subcommand] : [path];
  }

  /** Whatever its exit code, which is 1 in some forks. */
  help(): Promise<Help> {
    this.helpRead ??= this.helpTexts().then(([, text]) => new Help(text));
    return this.helpRead;
  }

  /** The lines that give its version and its compiler, if any. */
  async version(): Promise<string> {
    if (!(await this.help()).lists('--version')) return '';
    return this.remembered('version lines', async () =>
      ((await this.outputOf([...(await this.program()), '--version'])).match(/^(version|built with).*/gm) ?? []).join(
        '\n',
      ),
    );
  }

  /** Undefined if it cannot list them. Hardware changes, so this is never kept. */
  devices(): Promise<Devices | undefined> {
    this.devicesRead ??= this.help().then(async (help) =>
      help.lists('--list-devices')
        ? listedDevices(await this.outputOf([...(await this.program()), '--list-devices']))
        : undefined,
    );
    return this.devicesRead;
  }

  /** The empty string is never kept. */
  remembered(name: string, probe: () => Promise<string>): Promise<string> {
    const { memo } = this.binary;
    return memo ? remembered(memo.cacheDir, [name, memo.fingerprint], probe) : probe();
  }

  private helpTexts(): Promise<[subcommand: string, help: string]> {
    const { path } = this.binary;
    this.textsRead ??= this.remembered('subcommand and help', async () => {
      const first = await this.outputOf([path, '--help']);
      const subcommand = offersServe(first) ? 'serve' : '';
      const text = subcommand ? await this.outputOf([path, subcommand, '--help']) : first;
      return new Help(text).lists('-m') ? JSON.stringify([subcommand, text]) : '';
    }).then((kept) => JSON.parse(kept || '["", ""]'));
    return this.textsRead;
  }

  /** Empty unless it ends by itself. */
  private async outputOf(command: string[]): Promise<string> {
    const child = startProcess(command, serverEnvironment(this.binary.env));
    let text = '';
    child.log.watch((lines) => (text = (text + lines).slice(0, OUTPUT_CHARACTERS)));
    const ending = await within(OUTPUT_WAIT_MS, child.ended);
    await child.kill();
    return ending?.startsWith('exit code') ? text : '';
  }
}
