const underWay = new Map<string, Promise<string>>();

/** Callers that want the same cache entry at the same time share one attempt. Nothing is remembered afterwards. */
export function singleFlight(entryPath: string, attempt: () => Promise<string>): Promise<string> {
  const result = underWay.get(entryPath) ?? attempt().finally(() => underWay.delete(entryPath));
  underWay.set(entryPath, result);
  return result;
}
