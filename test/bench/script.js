import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';

import { requestsOf } from '#support/core/actions.js';

import { readJson } from '../helpers/lockstep.js';

/** The launches and requests of a run made with --keep-all, for bare.js. A shared reference counts once. */
export function launchesOf(out) {
  const launches = new Map();
  for (const { bundle } of readJson(join(out, 'run.json')).scenarios) {
    const { plan, history } = JSON.parse(readFileSync(join(out, bundle), 'utf8'));
    for (const [index, { args }] of history.launches.entries()) {
      const waves = [];
      let previous;
      for (const { path, body, reply, wave } of history.exchanges.filter(({ launch }) => launch === index)) {
        // A pacer has no wave of its own, and goes with the one before it.
        const joins =
          previous !== undefined && history.waves[previous].start !== 'serial' && (wave ?? previous) === previous;
        const cancelled = reply.cut === 'cancelled';
        const planned = cancelled ? requestsOf(plan).find((each) => isDeepStrictEqual(each.body, body)) : undefined;
        const call = { path, body, cancelled: cancelled && !planned?.leavesAfter, leavesAfter: planned?.leavesAfter };
        if (joins) waves.at(-1).push(call);
        else waves.push([call]);
        previous = wave ?? previous;
      }
      // The arguments hold the port, which no two launches of one run share.
      launches.set(args.join('\0'), { args, waves });
    }
  }
  return [...launches.values()];
}
