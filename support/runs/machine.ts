import type { Machine, ServerInfo } from '../core/run.js';

/** The devices first, since they do the arithmetic. */
export function machineOf({ cpu, devices = [] }: Machine): string {
  return devices.length === 0 ? cpu : `${devices.join(', ')}, beside ${cpu}`;
}

export function variablesOf({ variables = {} }: ServerInfo): string[] {
  return Object.entries(variables).map(([name, value]) => `${name}=${value}`);
}
