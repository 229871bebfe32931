import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PACKAGE_ROOT = fileURLToPath(new URL('../../..', import.meta.url));

/** A JSON file that comes with the package. Tests hold these to their shapes, which spares every run the cost. */
export function readShipped<Content>(path: string): Content {
  return JSON.parse(shippedText(path)) as Content;
}

export function shippedText(path: string): string {
  return readFileSync(join(PACKAGE_ROOT, path), 'utf8');
}

export const VERSION = readShipped<{ version: string }>('package.json').version;
