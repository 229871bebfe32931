// Prints the harness's cost as ratios, each the median of paired runs. `npm run bench -- six scale` runs only those parts.
import { writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { execa } from 'execa';

import { joinWords } from '#support/core/shell.js';

import { MAIN, readJson, scratch, serverPath } from '../helpers/lockstep.js';
import { launchesOf } from './script.js';

const here = (file) => fileURLToPath(new URL(file, import.meta.url));
const server = await serverPath();
const cwd = scratch();

const NO_SOAKS = ['--tags', 'not @soak'];

const PARTS = {
  six: () => againstBare('Six scenarios, whole process', undefined, [feature({ scenarios: 6 })], { pairs: 9 }),
  suite: () => againstBare('The default suite', 0.6, []),
  slow() {
    const script = `#!/bin/sh\n[ $# -eq 1 ] || sleep 1\nexec ${joinWords([server])} "$@"\n`;
    const program = join(scratch({ slow: script }), 'slow');
    return againstBare('A 32nd of it, with 1 s added to each launch', 0.25, ['--shard', '1/32'], { program });
  },
  async compare() {
    const share = ['--shard', '1/8', ...NO_SOAKS];
    const compare = () => lockstep(['compare', '--base', server, '--head', server, ...share]);
    await compare();
    await inPairs('An 8th of it, compared with a base seen before', 1.15, () => run(share), compare);
  },
  async gate() {
    const both = ['compare', '--base', server, '--head', server, '--fresh-base'];
    const compare = (args) => timed(() => lockstep([...both, ...args]));
    await lockstep(['run', '--quick', '--server', server]);
    // The long runs are timed once, so a quick one on either side of each shows whether the machine kept its speed.
    const times = [];
    for (const args of [['--quick'], NO_SOAKS, ['--quick'], [], ['--quick']]) times.push(await compare(args));
    const [before, plain, between, whole, after] = times;
    const quick = [before, between, after];
    const against = (ms) => `(${(ms / 1000).toFixed(0)} s against ${(plain / 1000).toFixed(0)} s)`;
    const ratios = quick.map((ms) => ms / plain);
    show(`compare --quick, against the default tier with no soaks ${against(median(quick))}`, ratios, 1 / 6);
    show(`compare, against the same ${against(whole)}`, [whole / plain], 1.25);
  },
  async scale() {
    const usual = { scenarios: 20, tokens: 64, requests: 4, slots: 4, how: 'start together' };
    for (const size of ['scenarios', 'tokens', 'requests']) {
      const base = size === 'scenarios' ? usual : { ...usual, scenarios: 4 };
      const pairs = [];
      for (let pair = 0; pair < 3; pair++)
        pairs.push([await usage(base), await usage({ ...base, [size]: 10 * base[size] })]);
      const ratios = (field) => pairs.map(([small, large]) => large[field] / small[field]);
      show(`Ten times the ${size}, harness CPU time`, ratios('cpuMs'), 11);
      if (size === 'scenarios') show('Ten times the scenarios, live heap', ratios('heapBytes'));
      if (size === 'scenarios') show('Ten times the scenarios, peak resident memory', ratios('peakBytes'));
    }
  },
};

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
for (const part of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) await PARTS[part]();

async function againstBare(name, target, args, { pairs, program = server } = {}) {
  await run([...args, '--keep-all', '--out', 'recorded'], { program });
  const launches = launchesOf(join(cwd, 'recorded'));
  writeFileSync(join(cwd, 'script.json'), JSON.stringify({ server: program, launches }));
  const bare = () => execa(process.execPath, [here('bare.js'), 'script.json'], { cwd });
  await inPairs(`${name}, ${launches.length} launches`, target, bare, () => run(args, { program }), pairs);
}

async function inPairs(name, target, baseline, work, pairs = 3) {
  const times = [];
  for (let pair = 0; pair < pairs; pair++) times.push([await timed(baseline), await timed(work)]);
  const seconds = (column) => (median(times.map((row) => row[column])) / 1000).toFixed(2);
  const ratios = times.map(([before, after]) => after / before);
  show(`${name} (${seconds(1)} s against ${seconds(0)} s)`, ratios, target);
}

async function usage(size) {
  await run([feature(size)], { nodeOptions: ['--expose-gc', '--require', here('usage.cjs')] });
  return readJson(join(cwd, 'usage.json'));
}

function run(args, { program = server, nodeOptions } = {}) {
  return lockstep(['run', '--server', program, ...args], nodeOptions);
}

function lockstep(args, nodeOptions = []) {
  return execa(process.execPath, [...nodeOptions, MAIN, ...args], { cwd, env: { BENCH_USAGE: 'usage.json' } });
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

function show(name, ratios, target) {
  const [ratio, least, most] = [median(ratios), Math.min(...ratios), Math.max(...ratios)];
  const verdict =
    target === undefined ? '' : `  target ${Number(target.toFixed(3))}×, ${ratio <= target ? 'met' : 'missed'}`;
  console.log(`${name.padEnd(88)} ${ratio.toFixed(2)}× (${least.toFixed(2)} to ${most.toFixed(2)})${verdict}`);
}
