import { execa, execaSync } from 'execa';

import { within } from '../../core/deadline.js';
import { Log } from './log.js';

/** How long the last output may take to arrive, should a stray grandchild keep the pipes open. */
const DRAIN_MS = 500;
const KILL_WAIT_MS = 10_000;
/** Writing coverage counters, or looking for leaks, takes a server some seconds. */
const EXIT_WAIT_MS = 10_000;
/** How a server that was asked to end may do so. */
const ORDERLY_ENDS = ['exit code 0', 'SIGTERM'];

/** Windows has exit codes for what other systems signal. An abort gives the first two, by its C library. */
const WINDOWS_FAULTS: Record<number, string> = {
  3: 'SIGABRT',
  0xc0000409: 'SIGABRT',
  0xc0000005: 'SIGSEGV',
  0xc00000fd: 'SIGSEGV',
  0xc000001d: 'SIGILL',
  0xc0000094: 'SIGFPE',
};

/**
 * The shell becomes the server, in a process group of its own, after leaving a watchdog there. The watchdog's pipe
 * ends when we do, even by SIGKILL; it then removes the private folder and kills the group, wrapper scripts and all.
 * The pipe also ends when the server does, and then the folder stays, since the next launch may need it.
 */
const WATCHDOG = `exec 3<&0 </dev/null
folder=$1; shift
(trap '' HUP INT TERM; read -r _ <&3; [ -n "$folder" ] && kill -0 $$ && rm -rf -- "$folder"; kill -KILL 0) >/dev/null 2>&1 &
exec "$@" 3<&-`;

export interface Process {
  log: Log;
  /** Resolves to its signal or exit code once it has ended and its output is in. */
  ended: Promise<string>;
  /** Set as soon as it has ended, unless `kill` or `end` ended it. */
  death(): string | undefined;
  kill(): Promise<void>;
  /** Asks it to end, and kills it if it does not. */
  end(): Promise<void>;
}

export function startProcess([file = '', ...args]: string[], env: NodeJS.ProcessEnv, folder = ''): Process {
  const posix = process.platform !== 'win32';
  // macOS hides its loader's variables from /bin/sh, so they reach the server as arguments of env.
  const forLoader = Object.entries(env).flatMap(([name, value]) =>
    name.startsWith('DYLD_') ? `${name}=${value}` : [],
  );
  const command = [...(forLoader.length > 0 ? ['/usr/bin/env', ...forLoader] : []), file, ...args];
  const child = execa(posix ? '/bin/sh' : file, posix ? ['-c', WATCHDOG, 'lockstep', folder, ...command] : args, {
    env,
    extendEnv: false,
    // On Windows, Node puts a child that is not detached in a job, which ends with us.
    detached: posix,
    buffer: false,
    forceKillAfterDelay: false,
    reject: false,
  });
  const log = new Log();
  const drained = [child.stdout, child.stderr].map((stream) => {
    const writer = log.writer();
    stream.setEncoding('utf8').on('data', (chunk: string) => writer.write(chunk));
    return new Promise<void>((resolve) => stream.once('close', () => resolve(writer.end())));
  });

  let killed = false;
  let asked = false;
  let death: string | undefined;
  const killGroup = (): void => {
    if (killed) return;
    killed = true;
    try {
      if (!posix && !/\.exe$/i.test(file) && child.exitCode === null) killTree(child.pid);
      if (posix && child.pid !== undefined) process.kill(-child.pid, 'SIGKILL');
      else child.kill('SIGKILL');
    } catch {
      // The group is already empty.
    }
  };
  const ended = new Promise<string>((resolve) => {
    child.once('exit', (code, signal) =>
      resolve(signal ?? (posix ? undefined : WINDOWS_FAULTS[code!]) ?? `exit code ${code}`),
    );
    child.once('error', (error) => resolve(error.message));
  }).then(async (how) => {
    // It may have been dying already when we killed it.
    if (!(killed && (how === 'SIGKILL' || (!posix && how === 'exit code 1'))) && !(asked && ORDERLY_ENDS.includes(how)))
      death = how;
    killGroup();
    await within(DRAIN_MS, Promise.all(drained));
    child.stdout.destroy();
    child.stderr.destroy();
    return how;
  });
  const kill = async (): Promise<void> => {
    killGroup();
    await within(KILL_WAIT_MS, ended);
  };
  return {
    log,
    ended,
    death: () => death,
    kill,
    end: async () => {
      if (!killed && !asked) asked = child.kill('SIGTERM');
      await within(EXIT_WAIT_MS, ended);
      await kill();
    },
  };
}

/** A batch file's server would outlive it. What is ended in this way exits with 1. */
function killTree(pid: number | undefined): void {
  execaSync('taskkill', ['/F', '/T', '/PID', String(pid)], { reject: false });
}
