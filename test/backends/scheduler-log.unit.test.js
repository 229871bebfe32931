import { test } from 'node:test';

import { expect } from 'chai';
import fc from 'fast-check';

import { learnLines } from '#support/backends/llama/gate/learning.js';
import { lineOf, LogReader } from '#support/backends/llama/gate/log-shapes.js';
import { SchedulerLog } from '#support/backends/llama/gate/scheduler-log.js';
import { Log } from '#support/backends/shared/log.js';
import { lastLines } from '#support/core/wording.js';

import { holds } from '../helpers/properties.js';

const posted = (task, front = 0) => `que          post: new task, id = ${task}, front = ${front}\n`;
const taken = (task) => `que    start_loop: processing task, id = ${task}\n`;
const slotLine = (slot, task, what) => `slot update: id ${String(slot).padStart(2)} | task ${task} | ${what}\n`;
const DECODE = 'srv  update_slots: decoding batch, n_tokens = 4\n';

const shapeOf = (text) => lineOf(text).shape;
const LINES = {
  held: [shapeOf(posted(0)), shapeOf(taken(0))],
  queuedAlone: shapeOf(posted(0)),
  queued: { shape: shapeOf(posted('0/0')), task: -3, group: -2, zeros: [-1] },
  slots: {
    pass: shapeOf(DECODE),
    decode: [shapeOf(DECODE)],
    holding: ['processing task', 'stop processing'].map((what) => ({
      shape: shapeOf(slotLine(0, 0, what)),
      task: -1,
      slot: -2,
    })),
  },
};

/** A scheduler that has seen the gate close, and the function that feeds it in pieces of `size` characters. */
function atClosedGate(size = Infinity) {
  const log = new Log();
  const [scheduler, writer] = [new SchedulerLog(LINES), log.writer()];
  const reader = new LogReader(log, (line) => scheduler.take(line));
  const feed = (text) => {
    for (let start = 0; start < text.length; start += size) writer.write(text.slice(start, start + size));
  };
  reader.expectMark('12345678');
  feed(posted('1/1', 1) + taken(1));
  expect([reader.current, scheduler.held], "another task's line").to.deep.equal([false, false]);
  feed(`failed to open /tmp/x/mark-12345678\nA message with no line end.${posted(2)}${taken(2)}`);
  expect([reader.current, scheduler.held]).to.deep.equal([true, true]);
  return { scheduler, feed };
}

test('any schedule is read back, however the log is broken into pieces', () => {
  const schedules = fc.array(fc.tuple(fc.nat(6), fc.nat(6)), { minLength: 1, maxLength: 12 });
  holds(schedules, fc.integer({ min: 1, max: 200 }), (schedule, size) => {
    const { scheduler, feed } = atClosedGate(size);
    const spans = schedule.map(([firstDecode, more], request) => ({
      request,
      slot: request,
      firstDecode,
      lastDecode: firstDecode + more,
    }));
    for (const { request } of spans) {
      const queued = scheduler.expectRequest(request);
      expect(queued()).to.equal(false);
      feed(posted(`${10 + request}/1`));
      expect(queued()).to.equal(true);
    }
    scheduler.expectNothing();
    const lines = (edge, decode, what) =>
      spans
        .filter((span) => span[edge] === decode)
        .map(({ slot, request }) => slotLine(slot, 10 + request, what))
        .join('');
    for (let decode = 0; decode <= 12; decode++) {
      feed(lines('firstDecode', decode, 'processing task'));
      feed(DECODE);
      feed(lines('lastDecode', decode, 'stop processing'));
    }
    expect(scheduler.spans()).to.have.deep.members(spans);
  });
});

test('a request of several tasks is queued only when all are, and a cancellation is not taken for it', () => {
  const { scheduler, feed } = atClosedGate();
  const queued = scheduler.expectRequest(0);
  feed(posted('9/1', 1) + posted('10/2'));
  expect(queued()).to.equal(false);
  feed(posted('11/2'));
  expect(queued()).to.equal(true);
});

test('nothing is learnt from a trial in which a slow moment cut a step short', () => {
  const linesOf = (text) => text.split('\n').slice(0, -1).map(lineOf);
  const waiting = (task) => `res: add task ${task} to the waiting list\n`;
  const learnt = (...requests) =>
    learnLines({
      save: linesOf(posted(1) + taken(1)),
      erase: linesOf(posted(2)),
      requests: requests.map(linesOf),
      work: [],
    });
  const others = [waiting(5) + posted('5/2') + posted('6/2'), waiting(7) + posted('7/1')];
  expect(learnt(waiting(3) + posted('3/1'), waiting(4) + posted('4/1'), ...others)).to.deep.equal({
    ...LINES,
    slots: undefined,
  });
  expect(
    learnt(waiting(3), posted('3/1') + waiting(4), posted('4/1') + waiting(5), posted('5/2') + waiting(7)),
  ).to.equal(undefined);
});

test('a log keeps a bounded tail of any flood, with or without line ends', () => {
  const log = new Log();
  const writer = log.writer();
  for (const piece of ['line\n', 'x']) for (let round = 0; round < 50; round++) writer.write(piece.repeat(100_000));
  writer.write('\nlast words');
  writer.end();
  expect(log.tail()).to.have.length.below(50_000);
  expect(lastLines(log.tail(), 1)).to.deep.equal(['last words']);
});
