// Packs the compiled command line and its dependencies into the one file that support/cli/packed.ts loads.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
// As deep as core/package.js, so that its path to the package holds.
const folder = join(root, 'dist/support/packed');
const target = join(folder, 'program.cjs');
const changedMs = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? -1;

if (['dist/.tsbuildinfo', 'package-lock.json'].some((file) => changedMs(join(root, file)) >= changedMs(target))) {
  const { build } = await import('esbuild');
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: ['dist/support/cli/program.js'],
    bundle: true,
    platform: 'node',
    target: 'node20',
    format: 'cjs',
    alias: {
      // Its main file loads the rest in a way that no bundler can follow.
      'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
      'regexp-match-indices': './scripts/match-indices.cjs',
    },
    define: { 'import.meta.url': 'packedUrl' },
    banner: { js: `"use strict"; const packedUrl = require('node:url').pathToFileURL(__filename).href;` },
    minifyWhitespace: true,
    // Long lines would make every stack trace slow, and Cucumber takes one for each step that is defined.
    lineLimit: 200,
    legalComments: 'none',
    logLevel: 'error',
    metafile: true,
    write: false,
  });
  // One character beyond ASCII would double the source's size in memory. Such escapes hold anywhere but in String.raw.
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const text = outputFiles[0].text.replaceAll(/[\u0080-\uffff]/g, escape);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'LICENCES.txt'), licencesOf(Object.keys(metafile.inputs)));
  const temporary = `${target}.${process.pid}`;
  writeFileSync(temporary, `// ${createHash('sha256').update(text).digest('hex')}\n${text}`);
  renameSync(temporary, target);
}

function licencesOf(inputs) {
  const packages = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notices = [...packages].map((path) => {
    const { name, version, license } = JSON.parse(readFileSync(join(root, path, 'package.json'), 'utf8'));
    const file = readdirSync(join(root, path)).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(root, path, file), 'utf8') : ''}`;
  });
  return notices.join('\n\n');
}
