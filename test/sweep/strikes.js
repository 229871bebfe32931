// Runs a command once to list its calls, and then again with a fault at one of them.
import { existsSync } from 'node:fs';
import { join } from 'node:path';

import { behindProxy } from '../helpers/counting-proxy.js';
import { readJson } from '../helpers/lockstep.js';
import { COMMANDS } from './commands.js';

const FAULTS = ['death', '500', 'cut', 'token'];
/** Only a completion has a token to change. */
const canStrike = (fault, { route }) => fault !== 'token' || route === '/completion';

/** `clean` is the run with no fault, and `strikes` holds every fault at every call. */
export async function sweepOf(command) {
  // A fault may keep a line of the log from ever coming, and the gate then waits for as long as this.
  const args = [command, '--timeout', '15', ...(await COMMANDS[command]())];
  const attempt = async ({ fault, at } = {}) => {
    const choose = (call, place) => (place === at && canStrike(fault, call) ? fault : undefined);
    const { code, all, out, run, calls } = await behindProxy(choose, args);
    const path = join(out, `${command}.json`);
    return { command, fault, at, calls, call: calls[at], code, all, record: existsSync(path) ? readJson(path) : run };
  };
  const clean = await attempt();
  const strikes = clean.calls.flatMap((call, at) =>
    FAULTS.flatMap((fault) => (canStrike(fault, call) ? { fault, at } : [])),
  );
  return { clean, strikes, attempt };
}
