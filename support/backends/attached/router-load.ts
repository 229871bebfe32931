// Whether a running router would have to unload a model to answer for another.
import { asArray, asNumber, asObject, asString, type JsonObject } from '../../core/json.js';

export class RouterLoad {
  /** Undefined where the router does not say, and 0 for no limit. */
  private readonly most: number | undefined;
  private models: JsonObject[] = [];
  /** Those that the requests let through so far will load. */
  private readonly claimed = new Set<string>();

  constructor(properties: JsonObject) {
    this.most = asNumber(properties.max_instances);
  }

  /** Takes the router's list of models as it now stands. */
  update(listing: JsonObject): void {
    this.models = asArray(listing.data).map(asObject);
  }

  /** Why requests for these models could push another out. Otherwise they count as loaded from now on. */
  claim(names: string[]): string | undefined {
    const idsOf = (models: JsonObject[]): string[] => models.map(({ id }) => asString(id) ?? '');
    const isNamed = ({ id, aliases }: JsonObject): boolean =>
      names.some((name) => name === id || asArray(aliases).includes(name));
    const running = idsOf(this.models.filter(({ status }) => asObject(status).value !== 'unloaded'));
    const added = idsOf(this.models.filter(isNamed)).filter((id) => !running.includes(id));
    const all = new Set([...running, ...this.claimed, ...added]);
    if (added.length > 0 && this.most !== 0 && all.size > (this.most ?? 1))
      return `the router may have to unload a model to load "${added[0]}"`;
    for (const id of added) this.claimed.add(id);
    return undefined;
  }
}
