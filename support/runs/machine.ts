import type { Machine, ServerInfo } from '../core/run.js';

type BuildOrigin = Pick<ServerInfo, 'name' | 'made'>;

/** The devices first, since they do the arithmetic. */
export function machineOf({ cpu, devices = [] }: Machine): string {
  return devices.length === 0 ? cpu : `${devices.join(', ')}, beside ${cpu}`;
}

export function variablesOf({ variables = {} }: ServerInfo): string[] {
  return Object.entries(variables).map(([name, value]) => `${name}=${value}`);
}

/** Other compilers, flags and kernels sum floats in another order. */
export function unlikeBuilds(first: BuildOrigin, second: BuildOrigin): string | undefined {
  if (!first.made || !second.made || first.made === second.made) return undefined;
  return `${first.name} is ${first.made}, and ${second.name} ${second.made}. That alone moves bits; to rule it out, make both in one way.`;
}
