// Runs a step file that is written with require, which Node's module hooks do not reach.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { compileFunction } from 'node:vm';

const pinned = new Map<string, unknown>();
for (const name of ['@cucumber/cucumber', 'llama-lockstep']) pinned.set(name, await import(name));

export function run(filename: string): void {
  const usual = createRequire(filename);
  const require = Object.assign((name: string): unknown => pinned.get(name) ?? usual(name), usual);
  const module = { exports: {} };
  const scope = { require, module, exports: module.exports, __filename: filename, __dirname: dirname(filename) };
  compileFunction(readFileSync(filename, 'utf8'), Object.keys(scope), { filename })(...Object.values(scope));
}
