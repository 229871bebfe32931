/** Text that would break out of, or act in, each of the formats. */
const HOSTILE = [
  '</script><script>window.escaped = 1</script><img src="http://127.0.0.1:9/x" onerror="window.escaped = 1">',
  ']]> &amp; " \' </details> <!--',
  '::error::injected',
  '  ::stop-commands::token ##[error]injected %0A',
  '``` ` ```` [link](http://127.0.0.1:9/) ![image](http://127.0.0.1:9/) @someone #1 | **bold**',
  '\0\x07\b\x1b[31m\x85\r\u2028\u202e\ud800\uffff',
].join('\n');

/** Any character that a report must spell out. */
export const UNPRINTABLE = /(?!\n)[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\uffff]/u;

export function runOf(scenarios, more = {}) {
  return {
    format: 1,
    lockstep: '0.1.0',
    command: 'run',
    startedAt: '2026-01-02T03:04:05.000Z',
    durationMs: 1234,
    partial: false,
    server: { name: 'head-server', fingerprint: 'f'.repeat(64), dialect: 'llama.cpp', launched: true },
    machine: { cpu: 'Some CPU', fingerprint: 'cpu', platform: 'linux-x64' },
    notes: [],
    known: [],
    fixed: [],
    scenarios,
    ...more,
  };
}

/** One failure among thousands of passes, with many notes, and many known findings that are gone. */
export function largeRun() {
  const many = (length, make) => Array.from({ length }, (_, index) => make(index));
  const passes = many(3000, (index) => resultOf(`s${index}`, 'passed', { file: `${index % 30}.feature` }));
  return runOf([...passes, failureOf('leaks', 'state')], {
    notes: many(20, (index) => `Note ${index}.`),
    fixed: many(100, (index) => ({ scenario: `s${index}`, kind: 'drift', reason: 'old' })),
  });
}

export function resultOf(id, status = 'passed', more = {}) {
  const needsReason = status !== 'passed' && status !== 'failed';
  return {
    id,
    feature: 'A seed decides the text',
    name: `The scenario ${id}`,
    file: 'seeds.feature',
    line: 7,
    tags: ['@seeds'],
    status,
    finding: null,
    ...(needsReason && { reason: `why it is ${status}` }),
    evidence: [],
    notes: [],
    start: 'gate',
    outputHash: 'a'.repeat(64),
    sourceHash: 'source',
    models: [{ name: 'default', fingerprint: 'model' }],
    bundle: null,
    durationMs: 120,
    ...more,
  };
}

export function failureOf(id, kind, more = {}, findingMore = {}) {
  const finding = { kind, cause: kind, summary: `A ${kind} finding.`, details: ['A detail.'], ...findingMore };
  return resultOf(id, more.status ?? 'failed', { finding, bundle: `bundles/${id}.json`, ...more });
}

export function differenceOf(largest = 0.002) {
  return {
    position: 5,
    before: [' mesu', ' gi', ' ve'],
    expected: { label: 'alone', tokens: [' ve', ' si', ' du', ' ka'] },
    actual: { label: 'together', tokens: [' ru', ' ge', ' vo', ' pe'] },
    gaps: [largest / 10, 0, largest / 3, largest / 2, largest / 50, largest],
    largest,
    tolerance: 0.05,
  };
}

/** One scenario of every status. */
export function mixedRun() {
  return runOf([
    resultOf('passes'),
    failureOf('drifts', 'drift', {}, { difference: differenceOf() }),
    failureOf('crashes', 'crash', { tags: ['@isolation'] }, { log: ['slot launch', 'GGML_ASSERT(task) failed'] }),
    failureOf('excused', 'state', { status: 'known' }),
    resultOf('unproven', 'inconclusive'),
    resultOf('lacking', 'unsupported'),
    resultOf('broken', 'error'),
  ]);
}

/** A run with `text` in every field that a user, a model or a server can fill. */
export function hostileRun(text = HOSTILE) {
  const side = { label: text, tokens: [text, ':', ':error::injected'] };
  const finding = {
    cause: text,
    summary: text,
    details: [text, ...text.split('\n')],
    log: [text, ...text.split('\n')],
    difference: { ...differenceOf(), before: [text], expected: side, actual: { label: '', tokens: [] } },
  };
  const named = { feature: text, name: text, file: text, tags: [text], outline: text, example: { [text]: text } };
  const told = { ...named, evidence: [text], notes: [text], models: [{ name: text, fingerprint: text }] };
  const scenarios = [
    failureOf(text, 'crash', { ...told, outputHash: text }, finding),
    failureOf(`${text}k`, 'state', { ...told, status: 'known', reason: text }, finding),
    ...['error', 'inconclusive', 'unsupported', 'passed'].map((status) =>
      resultOf(`::error::${status}${text}`, status, { ...told, reason: text }),
    ),
  ];
  const entry = { scenario: text, kind: 'drift', reason: text };
  return runOf(scenarios, {
    lockstep: text,
    startedAt: text,
    server: { name: text, fingerprint: text, dialect: text, launched: true },
    machine: { cpu: text, fingerprint: 'cpu', platform: text },
    notes: [text, '::error::injected'],
    known: [entry],
    fixed: [entry],
  });
}
