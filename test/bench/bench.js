// Prints the harness's cost as ratios, each the median of paired runs. `npm run bench -- six scale` runs only those parts.
import { writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { execa } from 'execa';

import { MAIN, readJson, scratch, serverPath } from '../helpers/lockstep.js';
import { launchesOf } from './script.js';

const here = (file) => fileURLToPath(new URL(file, import.meta.url));
const server = await serverPath();
const cwd = scratch();

const PARTS = {
  async six() {
    const args = [feature({ scenarios: 6 })];
    await againstBare(args, 9, [
      ['Six scenarios, whole process', [], 1.5],
      ['The same with --jobs 1', ['--jobs', '1']],
    ]);
  },
  async suite() {
    await againstBare([], Number(process.env.BENCH_SUITE_PAIRS ?? 3), [
      ['Shipped suite, --jobs 1', ['--jobs', '1'], 1.15],
      ['Shipped suite, default jobs', [], 0.7],
    ]);
  },
  async scale() {
    const usual = { scenarios: 20, tokens: 64, requests: 4, slots: 4, how: 'start together' };
    for (const size of ['scenarios', 'tokens', 'requests']) {
      const base = size === 'scenarios' ? usual : { ...usual, scenarios: 4 };
      const pairs = [];
      for (let pair = 0; pair < 3; pair++)
        pairs.push([await usage(base), await usage({ ...base, [size]: 10 * base[size] })]);
      const ratio = (field) => median(pairs.map(([small, large]) => large[field] / small[field]));
      show(`Ten times the ${size}, harness CPU time`, ratio('cpuMs'), 11);
      if (size === 'scenarios') show('Ten times the scenarios, live heap', ratio('heapBytes'));
      if (size === 'scenarios') show('Ten times the scenarios, peak resident memory', ratio('peakBytes'));
    }
  },
};

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
for (const part of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) await PARTS[part]();

async function againstBare(args, rounds, variants) {
  await run([...args, '--keep-all', '--out', 'recorded']);
  writeFileSync(join(cwd, 'script.json'), JSON.stringify({ server, launches: launchesOf(join(cwd, 'recorded')) }));
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const row = [await timed(() => execa(process.execPath, [here('bare.js'), 'script.json'], { cwd }))];
    for (const [, options] of variants) row.push(await timed(() => run([...args, ...options])));
    times.push(row);
  }
  for (const [index, [name, , target]] of variants.entries()) {
    const seconds = (column) => (median(times.map((row) => row[column])) / 1000).toFixed(2);
    show(
      `${name} (${seconds(index + 1)} s against ${seconds(0)} s)`,
      median(times.map((row) => row[index + 1] / row[0])),
      target,
    );
  }
}

async function usage(size) {
  await run([feature(size)], ['--expose-gc', '--require', here('usage.cjs')]);
  return readJson(join(cwd, 'usage.json'));
}

function run(args, nodeOptions = []) {
  return execa(process.execPath, [...nodeOptions, MAIN, 'run', '--server', server, ...args], {
    cwd,
    env: { BENCH_USAGE: 'usage.json' },
  });
}

function feature({ scenarios, tokens = 64, requests = 4, slots, how = 'are sent one after another' }) {
  const rows = Array.from({ length: scenarios }, (_, row) => `| ${slots ?? 1 + (row % 2)} | ${row} |`);
  const lines = [
    'Feature: Benchmark',
    'Scenario Outline: Equal seeds',
    'Given the generated model "small"',
    'And <slots> slots',
    `And ${tokens} max tokens to predict`,
    `And ${requests} prompts "Once upon a time" with seed <seed>`,
    `When the requests ${how}`,
    'Then all answers are equal, drift aside',
    'Examples:',
    '| slots | seed |',
  ];
  writeFileSync(join(cwd, 'bench.feature'), [...lines, ...rows].join('\n'));
  return 'bench.feature';
}

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

function show(name, ratio, target) {
  const verdict = target === undefined ? '' : `  target ${target}×, ${ratio <= target ? 'met' : 'missed'}`;
  console.log(`${name.padEnd(66)} ${ratio.toFixed(2)}×${verdict}`);
}
