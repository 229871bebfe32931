import { remembered } from '../../cache/memo.js';
import { within } from '../../core/deadline.js';
import { startProcess } from '../shared/process.js';
import { type Devices, listedDevices } from './devices.js';
import { serverEnvironment } from './environment.js';
import { Help } from './help.js';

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
  private helpRead: Promise<Help> | undefined;
  private devicesRead: Promise<Devices | undefined> | undefined;

  constructor(private readonly binary: Probed) {}

  /** Whatever its exit code, which is 1 in some forks. */
  help(): Promise<Help> {
    this.helpRead ??= this.remembered('help', async () => {
      const text = await this.outputOf('--help');
      return new Help(text).lists('-m') ? text : '';
    }).then((text) => new Help(text));
    return this.helpRead;
  }

  /** The lines that give its version and its compiler, if any. */
  async version(): Promise<string> {
    if (!(await this.help()).lists('--version')) return '';
    return this.remembered('version lines', async () =>
      ((await this.outputOf('--version')).match(/^(version|built with).*/gm) ?? []).join('\n'),
    );
  }

  /** Undefined if it cannot list them. Hardware changes, so this is never kept. */
  devices(): Promise<Devices | undefined> {
    this.devicesRead ??= this.help().then(async (help) =>
      help.lists('--list-devices') ? listedDevices(await this.outputOf('--list-devices')) : undefined,
    );
    return this.devicesRead;
  }

  /** The empty string is never kept. */
  remembered(name: string, probe: () => Promise<string>): Promise<string> {
    const { memo } = this.binary;
    return memo ? remembered(memo.cacheDir, [name, memo.fingerprint], probe) : probe();
  }

  /** Empty unless it ends by itself. */
  private async outputOf(flag: string): Promise<string> {
    const child = startProcess(this.binary.path, [flag], serverEnvironment(this.binary.env));
    let text = '';
    child.log.watch((lines) => (text = (text + lines).slice(0, OUTPUT_CHARACTERS)));
    const ending = await within(OUTPUT_WAIT_MS, child.ended);
    await child.kill();
    return ending?.startsWith('exit code') ? text : '';
  }
}
