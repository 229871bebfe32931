// The names of a run's folder and bundles, for those that write, print and find them.

export const DEFAULT_OUT = 'runs/latest';
export const BUNDLE_ID_LENGTH = 8;

export function isBundleId(text: string): boolean {
  return text.length === BUNDLE_ID_LENGTH && /^[\da-f]+$/.test(text);
}

/** The hash with which the name of a bundle's file ends. It is enough to tell the bundles of one folder apart. */
export function bundleIdOf(path: string): string | undefined {
  const ending = /-(\w+)\.json$/.exec(path)?.[1];
  return ending !== undefined && isBundleId(ending) ? ending : undefined;
}
