import { test } from 'node:test';

import { expect } from 'chai';
import fc from 'fast-check';

import { Log } from '#support/server/log.js';
import { SchedulerLog } from '#support/server/scheduler-log.js';

import { holds } from '../helpers/properties.js';

const posted = (task, front = 0) => `que          post: new task, id = ${task}, front = ${front}\n`;
const slotLine = (slot, task, what) => `slot update: id ${String(slot).padStart(2)} | task ${task} | ${what}\n`;

/** A scheduler that has seen the gate close, and the function that feeds it in pieces of `size` characters. */
function atClosedGate(size = Infinity) {
  const log = new Log();
  const [scheduler, writer] = [new SchedulerLog(log), log.writer()];
  const feed = (text) => {
    for (let start = 0; start < text.length; start += size) writer.write(text.slice(start, start + size));
  };
  const marked = scheduler.expectMark('lockstep-mark-1-1');
  feed(`${posted(1)}que    start_loop: processing task, id = 1\n`);
  expect([marked(), scheduler.startedTask()], 'before the mark').to.deep.equal([false, false]);
  feed(`failed to open /tmp/x/lockstep-mark-1-1\n${posted(2)}que    start_loop: processing task, id = 2\n`);
  expect([marked(), scheduler.startedTask()]).to.deep.equal([true, true]);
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
      const queued = scheduler.expectPost(request, false);
      expect(queued()).to.equal(false);
      feed(posted(10 + request));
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
      feed('srv  update_slots: decoding batch, n_tokens = 4\n');
      feed(lines('lastDecode', decode, 'stop processing: n_past = 9'));
    }
    expect(scheduler.spans()).to.have.deep.members(spans);
  });
});

test('a request of several tasks is queued only when all are, and a probe is not taken for it', () => {
  const { scheduler, feed } = atClosedGate();
  const queued = scheduler.expectPost(0, false);
  feed(posted(9, 1) + posted('10/2'));
  expect(queued()).to.equal(false);
  feed(posted('11/2'));
  expect(queued()).to.equal(true);
});

test('a wait for a line that never comes ends with its signal', async () => {
  const limit = new AbortController();
  const waiting = atClosedGate().scheduler.until(() => false, undefined, limit.signal);
  limit.abort();
  expect(await waiting).to.equal(false);
});

test('a log keeps a bounded tail of any flood, with or without line ends', () => {
  const log = new Log();
  const writer = log.writer();
  for (const piece of ['line\n', 'x']) for (let round = 0; round < 50; round++) writer.write(piece.repeat(100_000));
  writer.write('\nlast words');
  writer.end();
  expect(log.tail()).to.have.length.below(50_000);
  expect(log.lastLines(1)).to.deep.equal(['last words']);
});
