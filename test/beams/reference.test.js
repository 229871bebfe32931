import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { lockstep, LONG, ROOT, runFeature, scenario, serverPath } from '../helpers/lockstep.js';
import { modelPath } from '../helpers/models.js';

const recorded = readFileSync(join(ROOT, 'fixtures/reference/often-ending.feature'), 'utf8');
const stepsOf = (name) => new RegExp(`Scenario: ${name}\n(.*?)\n(\n|$)`, 's').exec(recorded)[1];
const OFTEN_ENDING = 'Given the generated model "often-ending"';
const search = (...rows) => ['When a beam search runs with:', ...rows.map((row) => `| ${row} |`)];
const featureOf = (scenarios) =>
  `Feature: Mine\n${scenarios.map((steps, index) => `Scenario: Case ${index}\n${steps.flat().join('\n')}\n`).join('')}`;

for (const build of ['b5649', 'b9222']) {
  test(`every case that transformers recorded matches on ${build}`, LONG, async () => {
    const { code, all, scenarios } = await runFeature(recorded, { build });
    expect(code, all).to.equal(0);
    const beams = scenarios.filter(({ tags, status }) => tags.includes('@beams') && status === 'passed');
    expect(beams).to.have.length.of.at.least(24);
    expect(beams.filter(({ evidence }) => /[1-8] ended/.test(evidence[0]))).to.have.length.of.at.least(8);
  });
}

test('the shipped tables are among the recorded ones', () => {
  for (const name of ['beams', 'reference']) {
    const rows = readFileSync(join(ROOT, `features/${name}.feature`), 'utf8').match(/^ +\|.*\| -\d.*$/gm);
    expect(rows).to.have.length.above(4);
    for (const row of rows) expect(recorded).to.include(row);
  }
});

test('a table that is wrong in any way is a finding, which its bundle replays', LONG, async () => {
  const lines = stepsOf('Beams 2').split('\n');
  const [head, [best, second]] = [lines.slice(0, -2), lines.slice(-2)];
  const greedy = stepsOf('Greedy tokens 1');
  const wrong = [
    [[...head, best.replace('495', '496'), second], 'other-beams'],
    [[...head, second, best], 'other-beams'],
    [[...head, best], 'other-beams'],
    [[...head, best, second, second], 'other-beams'],
    [[...head, best.replace(' 2 ', ' '), second], 'other-beams'],
    [[...head, best.replace('-14.71', '-14.76'), second], 'other-score'],
    [[greedy.replace('| 314 ', '| 315 ').replace('-1.944488', '-0.5')], 'other-than-reference'],
    [[greedy.replace('| 314 ', '| 315 ')], 'other-than-reference'],
    [[greedy.replace('-1.944488', '-2.1')], 'other-than-reference'],
    [[greedy.replace('"n_predict": 16', '"n_predict": 3')], 'length'],
  ];
  const { code, all, scenarios, out } = await runFeature(featureOf(wrong.map(([steps]) => [OFTEN_ENDING, steps])));
  expect(code, all).to.equal(1);
  expect(scenarios.map(({ finding }) => finding?.cause)).to.deep.equal(wrong.map(([, cause]) => cause));

  const replayed = await lockstep(['replay', join(out, scenarios[0].bundle), '--server', await serverPath()]);
  expect(replayed.code, replayed.all).to.equal(1);
  expect(replayed.scenarios[0].outputHash).to.equal(scenarios[0].outputHash).and.not.equal(scenarios[6].outputHash);
});

test('a table pasted with odd spaces matches on a model given with --model', async () => {
  const steps = stepsOf('Beams 2')
    .replace('max tokens', 'Max\u00a0 tokens')
    .replace('1 300 301', '[1,  300,\u00a0301]');
  const { code, all } = await runFeature(scenario(steps.replace('-14.', '−14.')), {
    args: ['--model', await modelPath('often-ending')],
  });
  expect(code, all).to.equal(0);
});

test('parts of characters, a width beyond the vocabulary and given end tokens break no step', async () => {
  const greedy = 'Then the beam is what greedy decoding gives';
  const same = 'Then every search gives the same beams';
  // Token 229 is the first byte of a three-byte character, so the likeliest next token is no character at all.
  const inCharacter = search('prompt tokens | 1 300 229', 'width | 3', 'max tokens | 6');
  const wide = (returned) => search('prompt tokens | 1 300', 'width | 600', `returned | ${returned}`, 'max tokens | 1');
  const twoEnds = search('prompt tokens | 1 300 301', 'width | 2', 'end tokens | 2 495 283', 'early stopping | true');
  const { code, all, scenarios } = await runFeature(
    featureOf([
      ['Given the generated model "multi-byte"', inCharacter, 'Given 3 slots', inCharacter, same],
      [wide(600), wide(599), same],
      [OFTEN_ENDING, twoEnds, twoEnds, same],
      [
        OFTEN_ENDING,
        search('prompt | Once upon a time', 'width | 1', 'length penalty | 2', 'early stopping | never'),
        greedy,
      ],
    ]),
  );
  expect(code, all).to.equal(0);
  expect(scenarios[1].evidence[0]).to.include('512 beams');
});

test('searches that cannot agree are a finding', async () => {
  const short = (model) => [
    `Given the generated model "${model}"`,
    search('prompt | a', 'width | 2', 'max tokens | 2'),
  ];
  const same = 'Then every search gives the same beams';
  const { scenarios } = await runFeature(
    featureOf([
      [...short('default'), ...short('small'), same],
      [...short('small'), search('prompt | bada', 'width | 2', 'max tokens | 2'), same],
    ]),
  );
  expect(scenarios.map(({ finding }) => finding?.cause)).to.deep.equal(['leak', 'other-beams']);
});

test('a mistaken table is named with its line before any server starts', async () => {
  const valid = search('prompt | a', 'width | 2');
  const mistakes = [
    [search('prompt | a', 'widht | 2'), 'has no row "widht"'],
    [search('prompt | a'), 'needs a width'],
    [search('width | 2'), 'needs one prompt'],
    [search('prompt | a', 'prompt tokens | 1', 'width | 2'), 'needs one prompt'],
    [search('prompt | a', 'width | 0'), '"width" cannot be "0"'],
    [search('prompt | a', 'width | 2', 'width | 3'), 'stands twice'],
    [search('prompt | a', 'width | 2', 'returned | 3'), 'from 1 to 2, the width'],
    [search('prompt tokens | 1 x', 'width | 2'), '"prompt tokens" cannot be "1 x"'],
    [search('prompt | a', 'width | 2', 'length penalty | 1,5'), '"length penalty" cannot be "1,5"'],
    [search('prompt | a', 'width | 2', 'early stopping | yes'), 'true, false, never'],
    [['Then the beams are:', '| tokens | score |', '| 1 | -1 |'], 'no beam search has run'],
    [[...valid, 'Then the beams are:', '| 1 2 | -1 |'], 'must name its columns'],
    [[...valid, 'Then the beams are:', '| tokens | score |'], 'expects nothing'],
    [[...valid, 'Then the beams are:', '| tokens | score |', '| 1 | |'], '"score" of beam 1'],
    [[...valid, 'Then every search gives the same beams'], 'needs two beam searches'],
    [[...valid, 'Then the beam is what greedy decoding gives'], 'only a search of width 1'],
  ];
  const { code, stderr } = await runFeature(featureOf(mistakes.map(([steps]) => [steps])), { server: '/no/server' });
  expect(code).to.equal(2);
  expect(stderr).to.include('my.feature:3: a beam search has no row');
  for (const [, message] of mistakes) expect(stderr).to.include(message);
});
