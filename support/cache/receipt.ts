// A conda environment cannot safely be renamed into place. So each install has a folder of its own, and counts for
// nothing until a receipt names it.
import { readFile, readdir, stat } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { sha256 } from '../core/hash.js';
import { writeAtomically } from './atomic.js';

/** Paths are relative to the build's folder. */
interface Receipt {
  server: string;
  serverSha256: string;
  /** The server's libraries run to hundreds of megabytes, too much to hash on every run. */
  sizes: Record<string, number>;
}

const RECEIPT_NAME = 'receipt.json';
const LIBRARY_OR_SERVER = /\.(so(\.\d+)*|dylib|dll)$|^llama(-server)?$/;

/** The server that the receipt names, unless the receipt, the server or one of its libraries is missing or damaged. */
export async function installedServer(buildDir: string): Promise<string | undefined> {
  try {
    const receipt: Receipt = JSON.parse(await readFile(join(buildDir, RECEIPT_NAME), 'utf8'));
    const server = join(buildDir, receipt.server);
    const checks = await Promise.all([
      readFile(server).then((bytes) => sha256(bytes) === receipt.serverSha256),
      ...Object.entries(receipt.sizes).map(async ([path, size]) => (await stat(join(buildDir, path))).size === size),
      stat(server).then(({ mode }) => process.platform === 'win32' || (mode & 0o100) !== 0),
    ]);
    return checks.every(Boolean) ? server : undefined;
  } catch {
    return undefined;
  }
}

export async function writeReceipt(buildDir: string, server: string): Promise<void> {
  const sizes: Receipt['sizes'] = {};
  for (const folder of [dirname(server), join(dirname(server), '..', 'lib')]) {
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      const path = join(folder, entry.name);
      if (entry.isFile() && LIBRARY_OR_SERVER.test(entry.name))
        sizes[relative(buildDir, path)] = (await stat(path)).size;
    }
  }
  const receipt: Receipt = { server: relative(buildDir, server), serverSha256: sha256(await readFile(server)), sizes };
  await writeAtomically(join(buildDir, RECEIPT_NAME), JSON.stringify(receipt));
}
