// Picks a few requests to stand for many.
import { turnsOf } from '../backends/llama/chat-forms.js';
import { hashOf } from '../core/hash.js';
import { asObject } from '../core/json.js';
import type { OwnRequest } from '../core/own-requests.js';

/** For these fields it matters only whether a request has them, and not their values. */
const OWN_TO_EACH =
  /^(messages|prompt|input|content|input_prefix|input_suffix|input_extra|query|documents|texts|seed|user|metadata)$/;

/**
 * Picks, one by one, the request that adds the most traits that the sample lacks or has least of. The sample keeps the
 * file's order.
 */
export function thinned(entries: readonly OwnRequest[], most: number): { entries: OwnRequest[]; notes: string[] } {
  if (entries.length <= most) return { entries: [...entries], notes: [] };
  const left = new Map(entries.map((entry) => [entry, traitsOf(entry)]));
  const covered = new Map([...left.values()].flat().map((trait) => [trait, 0]));
  const gainOf = (traits: string[]): number =>
    traits.reduce((sum, trait) => sum + (1 + covered.get(trait)!) ** -8, 0) / traits.length;
  while (entries.length - left.size < most) {
    let best = { entry: entries[0]!, gain: -1 };
    for (const [entry, traits] of left) {
      const gain = gainOf(traits);
      if (gain > best.gain) best = { entry, gain };
    }
    for (const trait of left.get(best.entry)!) covered.set(trait, covered.get(trait)! + 1);
    left.delete(best.entry);
  }
  const lacking = [...covered.values()].filter((times) => times === 0).length;
  const traits = 'routes, settings, system prompts, tools, scripts and lengths';
  const reach = lacking === 0 ? `all their ${traits}` : `all but ${lacking} of their ${covered.size} ${traits}`;
  return {
    entries: entries.filter((entry) => !left.has(entry)),
    notes: [`Only a sample was sent: ${most} of ${entries.length} requests, which cover ${reach}.`],
  };
}

function traitsOf({ request }: OwnRequest): string[] {
  const { turns } = turnsOf(request);
  const text = JSON.stringify(request.body);
  const classOf = (size: number): number => Math.floor(Math.log2(size + 1));
  return [
    request.route,
    ...Object.entries(request.body).map(([field, value]) => (OWN_TO_EACH.test(field) ? field : hashOf([field, value]))),
    hashOf(turns.filter((turn) => ['system', 'developer'].includes(asObject(turn).role as string))),
    `${classOf(turns.length)} turns`,
    `${classOf(text.length)} long`,
    /[\u0370-\u1fff\u2e80-\uffff]/.test(text) ? 'other scripts' : 'Latin',
  ];
}
