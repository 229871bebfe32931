import { test } from 'node:test';

import { expect } from 'chai';

import { Meter, timeLeft } from '#support/cli/meter.js';
import { progressText } from '#support/cli/suite-input.js';

test('the time left is rounded up, and never reads as none', () => {
  expect([-5, 0, 10_001, 90_000, 90_001, 600_000].map(timeLeft)).to.deep.equal([
    '10 s left',
    '10 s left',
    '20 s left',
    '90 s left',
    '2 min left',
    '10 min left',
  ]);
});

test("a suite's time left follows its pace, and in a comparison counts both builds", () => {
  const progress = { done: 40, total: 100, msEach: 1000, running: [] };
  expect(progressText(progress)).to.equal('40/100 scenarios; about 60 s left');
  expect(progressText(progress, { role: 'base', leftOnOther: () => 100 })).to.equal(
    '40/100 scenarios on the base; about 3 min left in all',
  );
  expect(progressText({ ...progress, done: 0, msEach: undefined })).to.equal('0/100 scenarios');
  expect(progressText({ ...progress, done: 100 })).to.equal('100/100 scenarios');
});

test('a log gets a line after ten seconds and then every twenty, and a terminal none', (context) => {
  let nowMs = 0;
  context.mock.method(performance, 'now', () => nowMs);
  const linesOn = (interactive) => {
    const lines = [];
    nowMs = 0;
    const meter = new Meter({ interactive, progress() {}, print: (line) => lines.push(line) });
    for (; nowMs < 45_000; nowMs += 1000) meter.show(`at ${nowMs / 1000}`, 'detail');
    return lines;
  };
  expect([linesOn(false), linesOn(true)]).to.deep.equal([['  at 10', '  at 30'], []]);
});
