/** Callers that want the same key at the same time share one attempt. Nothing is remembered afterwards. */
export function singleFlight<Value>(): (key: string, attempt: () => Promise<Value>) => Promise<Value> {
  const underWay = new Map<string, Promise<Value>>();
  return (key, attempt) => {
    const result = underWay.get(key) ?? attempt().finally(() => underWay.delete(key));
    underWay.set(key, result);
    return result;
  };
}
