import { test } from 'node:test';

import { expect } from 'chai';

import { renderJunit } from '#support/report/junit.js';
import { compareRuns } from '#support/runs/compare.js';

import { readJunit, xmllint } from './readers.js';
import { failureOf, hostileRun, mixedRun, resultOf, runOf } from './samples.js';

const { skip } = xmllint;

test('each status is mapped, and nothing that did not pass looks passed', { skip }, () => {
  const query = readJunit(renderJunit(mixedRun()));
  const outcomes = mixedRun().scenarios.map(({ id }) => {
    const child = `//testcase[@name="${id}"]/*[@message]`;
    return query(`concat(name(${child}), " ", substring-before(${child}/@message, ":"))`).trim();
  });
  expect(outcomes).to.deep.equal([
    '',
    'failure failed',
    'failure failed',
    'skipped known',
    'skipped inconclusive',
    'skipped unsupported',
    'error error',
  ]);
  expect(query('concat(/*/@tests, /*/@failures, /*/@errors, //testsuite/@skipped)')).to.equal('7213');
  expect(query('//failure[@type="crash"]')).to.include('lockstep replay ./bundles/crashes.json --server head-server');
});

test('a run that was cut short, or that reached no verdict, holds an error that says so', { skip }, () => {
  const messageOf = (run) => readJunit(renderJunit(run))('//error/@message');
  expect(messageOf(runOf([resultOf('a')], { partial: true }))).to.include('partial');
  expect(messageOf(runOf([]))).to.include('nothing was tested');
  expect(messageOf(runOf([resultOf('a'), resultOf('b', 'inconclusive')]))).to.include('Inconclusive');
  expect(messageOf(runOf([resultOf('a'), resultOf('b', 'unsupported')]))).to.equal('');
});

test('in a comparison, an old fault is skipped and only what got worse fails', { skip }, () => {
  const base = runOf([failureOf('old', 'crash'), resultOf('lost'), resultOf('changed')]);
  const head = runOf([
    failureOf('old', 'crash'),
    resultOf('lost', 'unsupported'),
    resultOf('changed', 'passed', { outputHash: 'b' }),
  ]);
  const read = (sameOutput) =>
    readJunit(renderJunit(head, { base, comparison: compareRuns(base, head, { sameOutput }) }));
  expect(read(false)('//testcase[@name="old"]/skipped/@message')).to.match(/^old fault/);
  expect(read(false)('concat(count(//failure), //failure/../@name)')).to.equal('1lost');
  expect(read(true)('count(//failure)')).to.equal('2');
});

test('hostile text leaves the file valid, and can still be read', { skip }, () => {
  const query = readJunit(renderJunit(hostileRun()));
  expect(query('count(//testcase)')).to.equal('6');
  expect(query('//failure')).to.include(']]> &amp;').and.include('\\x00\\x07');
});

test('a log line cannot make a CI system attach a file', () => {
  expect(renderJunit(hostileRun('[[ATTACHMENT|secret.txt]]')))
    .to.include('secret.txt')
    .and.not.include('[[ATTACHMENT|');
});
