import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { execa } from 'execa';
import { temporaryFolder } from './stand-ins.js';

export async function tarOf(context, files) {
  const folder = await temporaryFolder(context);
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  const { stdout } = await execa('tar', ['-czf', '-', '.'], {
    cwd: folder,
    encoding: 'buffer',
    stripFinalNewline: false,
  });
  return stdout;
}

/** A zip file of one uncompressed entry, since few machines have a zip program. */
export function zipOf(path, content) {
  const [name, data] = [Buffer.from(path), Buffer.from(content)];
  const entry = Buffer.alloc(26);
  entry.writeUInt16LE(10, 0);
  entry.writeUInt32LE(crc32(data), 10);
  entry.writeUInt32LE(data.length, 14);
  entry.writeUInt32LE(data.length, 18);
  entry.writeUInt16LE(name.length, 22);
  const local = Buffer.concat([Buffer.from('504b0304', 'hex'), entry, name, data]);
  const directory = Buffer.concat([Buffer.from('504b01020a00', 'hex'), entry, Buffer.alloc(14), name]);
  const end = Buffer.concat([Buffer.from('504b05060000000001000100', 'hex'), Buffer.alloc(10)]);
  end.writeUInt32LE(directory.length, 12);
  end.writeUInt32LE(local.length, 16);
  return Buffer.concat([local, directory, end]);
}
