// Makes a checkout ready to run: installs the dependencies if the lockfile has changed, and compiles what has changed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

if (!isInstalled()) run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
run(process.execPath, [join(root, 'node_modules/typescript/bin/tsc')]);

function isInstalled() {
  const { packages } = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8'));
  return Object.entries(packages).every(([folder, { version, optional }]) => {
    const manifest = join(root, folder, 'package.json');
    return (
      folder === '' ||
      optional ||
      (existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === version)
    );
  });
}

function run(command, args) {
  // Standard output is left to the command that follows.
  const { status } = spawnSync(command, args, {
    cwd: root,
    stdio: ['ignore', 2, 2],
    shell: command === 'npm' && process.platform === 'win32',
  });
  if (status !== 0) process.exit(2);
}
