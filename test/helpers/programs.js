import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The path of the first of `names` on PATH, and the `skip` option for the tests that need it. */
export function findProgram(names, advice) {
  const path = onPath(names);
  const missing = `${names[0]} was not found; ${advice}`;
  if (path === undefined && process.env.LOCKSTEP_TEST_ALL === '1') throw new Error(missing);
  return { path, skip: path === undefined && missing };
}

export function onPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = names.flatMap((name) => (name.includes('/') ? name : folders.map((folder) => join(folder, name))));
  return candidates.find(isExecutable);
}

export function findBrowser() {
  const { CHROMIUM_PATH } = process.env;
  const names = CHROMIUM_PATH ? [CHROMIUM_PATH] : ['chromium', 'chromium-browser', 'google-chrome'];
  return findProgram(names, 'install Chromium, or set CHROMIUM_PATH to a browser');
}

function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
