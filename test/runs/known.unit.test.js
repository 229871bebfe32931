import { test } from 'node:test';

import { expect } from 'chai';
import fc from 'fast-check';

import { recurrence } from '#support/checkers/recurrence.js';
import { failed, inconclusive, passed } from '#support/core/verdict.js';
import { entriesNaming, excuseFor, fixedEntries, withKnown } from '#support/runs/known.js';

import { holds, textOf } from '../helpers/properties.js';

const entry = { scenario: 'a/*', kind: 'drift', reason: 'Floats.' };

test('a star stands for any text, and every other character for itself', () => {
  const short = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 5 });
  holds(
    short('a', 'b', '.', '*', '*'),
    fc.array(short('a', 'b', '.'), { minLength: 30, maxLength: 30 }),
    (scenario, ids) => {
      const oracle = new RegExp(`^${scenario.replaceAll('.', '\\.').replaceAll('*', '.*')}$`);
      for (const id of ids)
        expect(Boolean(excuseFor([{ ...entry, scenario }], id, 'drift')), id).to.equal(oracle.test(id));
    },
  );
});

test('an entry excuses its own kind alone', () => {
  holds(textOf('a', '/', '(', '=', 'é'), (id) => {
    const known = [{ ...entry, scenario: id }];
    expect(excuseFor(known, id, 'drift')).to.equal(known[0]);
    expect(excuseFor(known, id, 'state')).to.equal(undefined);
  });
});

test('an entry is fixed once its scenarios pass and none has the finding', () => {
  const pass = { id: 'a/1', status: 'passed', finding: null, tags: [] };
  expect(fixedEntries([entry], [pass])).to.deep.equal([entry]);
  expect(
    fixedEntries([entry], [pass, { id: 'a/2', status: 'known', finding: { kind: 'drift' }, tags: [] }]),
  ).to.deep.equal([]);
  expect(fixedEntries([entry], [{ ...pass, status: 'unsupported' }])).to.deep.equal([]);
  expect(fixedEntries([entry], [{ ...pass, tags: ['@drift'] }])).to.deep.equal([]);
  expect(entriesNaming([entry], [{ ...pass, id: 'b/1' }])).to.deep.equal([]);
});

test('a finding recurs by its kind; drift does not stand in for it, and another fault may hide it', () => {
  const verdicts = [failed('state'), passed(), failed('drift'), failed('crash'), inconclusive('')];
  const found = verdicts.map((verdict) => recurrence({ kind: 'state' }, verdict));
  expect(found).to.deep.equal(['present', 'absent', 'absent', 'unknown', 'unknown']);
  expect(recurrence(null, failed('drift'))).to.equal('present');
});

test('known drift excuses no difference beyond the tolerance', () => {
  const statusAt = (largest) => {
    const finding = { kind: 'drift', cause: 'drift', unproven: true, difference: { largest, tolerance: 0.5 } };
    return withKnown({ id: 'a/1', status: 'failed', finding }, [entry]).status;
  };
  expect([0.4, 0.9].map(statusAt)).to.deep.equal(['known', 'inconclusive']);
});
