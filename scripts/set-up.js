// Makes a checkout ready to run: installs the dependencies if the lockfile has changed, and compiles what has changed.
// The arguments name further folders that have dependencies of their own.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

install('.', '--include=dev');
for (const folder of process.argv.slice(2)) install(folder, '--omit=optional');
run(process.execPath, [join(root, 'node_modules/typescript/bin/tsc')]);

function install(folder, which) {
  if (isInstalled(join(root, folder))) return;
  run('npm', ['ci', '--prefix', folder, which, '--ignore-scripts', '--no-audit', '--no-fund']);
}

function isInstalled(project) {
  const { packages } = JSON.parse(readFileSync(join(project, 'package-lock.json'), 'utf8'));
  return Object.entries(packages).every(([folder, { version, optional }]) => {
    const manifest = join(project, folder, 'package.json');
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
