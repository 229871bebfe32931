import { test } from 'node:test';

import { expect } from 'chai';

import { feature } from '../helpers/features.js';
import { load } from '../helpers/in-process.js';
import { scenario } from '../helpers/lockstep.js';
import { refusalOf } from '../helpers/refusal.js';

const STEPS = ['Given 2 prompts "a"', 'When the requests start together', 'Then all predictions are equal'];
const BODY = STEPS.map((step) => `    ${step}\n`).join('');
const SOUND = `  Scenario: Sound\n${BODY}`;
const leadingWith = (...lines) => scenario(...lines, ...STEPS);
const outline = (step, table) => `${leadingWith(step).replace('Scenario', 'Scenario Outline')}    Examples:\n${table}`;
const json = (...lines) => leadingWith('Given a request to "/completion":', '"""', ...lines, '"""');
const CHAT = 'Given a chat message "a"';
const routed = (name) => `Given a router with the generated model "small" in its folder as "${name}"`;

for (const [name, text, line, message] of [
  ['an empty file', '', 1, /holds no feature.*Start it with "Feature:"/],
  ['only comments', '# Feature: Mine\n', 1, /holds no feature/],
  ['no scenario', 'Feature: Mine\n', 1, /no scenario.*Add a "Scenario:"/],
  ['no steps', scenario(), 2, /no steps/],
  ['a lower-case first step', leadingWith('given 4 slots'), 3, /"given" must be written "Given".*ignored/],
  ['a lower-case first step that is also undefined', leadingWith('given 4 slits'), 3, /must be written "Given"/],
  ['a lower-case later step', scenario(...STEPS, 'and 4 slots'), 6, /"and" must be written "And"/],
  ['a mistyped keyword', leadingWith('Gievn 4 slots'), 3, /"Gievn" must be written "Given"/],
  ['a colon after the keyword', leadingWith('Given: 4 slots'), 3, /"Given:" must be written "Given"/],
  ['no space after the keyword', leadingWith('Given4 slots'), 3, /a space before it/],
  ['no keyword', leadingWith('4 slots'), 3, /needs a keyword such as "Given"/],
  ['a word that is no keyword', leadingWith('Assume 4 slots'), 3, /needs a keyword/],
  [
    'a lower-case heading',
    `Feature: F\n  scenario: Lost\n${BODY}${SOUND}`,
    2,
    /"scenario:" must be written "Scenario:"/,
  ],
  [
    'a lower-case heading over undefined steps',
    `Feature: F\n  scenario: Lost\n    Given 4 slits\n${SOUND}`,
    2,
    /"Scenario:"/,
  ],
  [
    'a lower-case background',
    `Feature: F\n  background:\n    Given 4 slots\n${SOUND}`,
    2,
    /must be written "Background:"/,
  ],
  ['a mistyped heading', `Feature: F\n  Senario: Lost\n${BODY}${SOUND}`, 2, /must be written "Scenario:"/],
  ['a heading with no colon', `Feature: F\n  Scenario Lost\n${BODY}${SOUND}`, 2, /needs a colon/],
  ['a lower-case later heading', `Feature: F\n${SOUND}  scenario: Lost\n${BODY}`, 6, /must be written "Scenario/],
  ['a lower-case heading in a rule', `Feature: F\n  Rule: R\n  scenario: Lost\n${BODY}${SOUND}`, 3, /"Scenario:"/],
  ['a step under the feature', `Feature: F\n  Given 4 slots\n${SOUND}`, 2, /outside any scenario/],
  ['a slip in German', '# language: de\nFunktion: F\n Szenario: S\n  angenommen 4 slots\n', 4, /written "Angenommen"/],
  [
    'an input of half a token',
    leadingWith('Given a prompt "a"', 'And its input is 2.5 tokens long'),
    4,
    /whole numbers/,
  ],
  [
    'a scale that is no number',
    leadingWith('When the adapter scales are set to 0.5.1 and 0'),
    3,
    /0\.5\.1 cannot stand/,
  ],
  ['an unknown language', `# language: xx\n${leadingWith()}`, 1, /no language "xx"/],
  ['an unknown picture', leadingWith(CHAT, 'And it has the picture "cat"'), 4, /picture.*"cat".*red/],
  ['a missing picture', leadingWith(CHAT, 'And it has the picture file no.png'), 4, /no\.png.*cannot be read/],
  ['a file that is no picture', leadingWith(CHAT, 'And it has the picture file a.txt'), 4, /a\.txt.*png/],
  [
    'a route that is no chat',
    leadingWith(CHAT, 'And it goes to "/infill"'),
    4,
    /cannot be put in the form of \/infill/,
  ],
  ['a header with no value', leadingWith(CHAT, 'And it has the header "X-Id"'), 4, /"Name: value"/],
  ['a header that addresses', leadingWith(CHAT, 'And it has the header "Host: a"'), 4, /cannot be sent/],
  ['a turn with no conversation', leadingWith('Given the conversation goes on with "a"'), 3, /has not begun/],
  ['a turn beside the one before it', leadingWith(CHAT, 'And the conversation goes on with "a"'), 4, /Send its first/],
  ['limits in the wrong order', leadingWith(CHAT, 'And each is queued at every token limit from 3 to 1'), 4, /smaller/],
  [
    'a call with a stray key',
    scenario(...STEPS, 'And every answer calls [{"name": "a", "args": {}}]'),
    6,
    /not a call/,
  ],
  ['a routed name that is a path', leadingWith(routed('../a')), 3, /cannot name a model/],
  ['a routed name given twice', leadingWith(routed('a'), routed('a')), 4, /"a" already/],
  ['two features', leadingWith() + leadingWith(), 6, /one feature/],
  ['a tag with a space', `@a b\n${leadingWith()}`, 1, /tag cannot hold a space/],
  ['every row commented out', outline('Given <n> slots', '| n |\n# | 1 |\n'), 7, /no rows.*uncomment/],
  ['an outline with no table', leadingWith().replace('Scenario', 'Scenario Outline'), 2, /no "Examples:"/],
  ['a ragged table', outline('Given <n> slots', '| n |\n| 1 | 2 |\n'), 9, /number of cells/],
  ['a mistyped column', outline('Given <m> slots', '| n |\n| 1 |\n'), 3, /<m> is not a column.*which has n/],
  [
    'a mistyped column in quotes',
    outline('Given a prompt "<promt>"', '| prompt |\n| a |\n'),
    3,
    /<promt> is not a column/,
  ],
  ['one bad example', outline('Given <n> slots', '| n |\n| 1 |\n| 0 |\n'), 3, /from 1 to 256.*example at line 10/],
  ['an undefined step', leadingWith('Given 4 slits'), 3, /no step is defined for "4 slits"\. Did you mean/],
  ['a long undefined step', leadingWith(`Given a promt "${'a '.repeat(2000)}"`), 3, /…"\. Did you mean/],
  [
    'a comparison with an earlier wave',
    scenario(...STEPS, 'Then the answers are the same as before'),
    6,
    /put none between them/,
  ],
  ['curly quotes', leadingWith('Given a prompt “a”'), 3, /quotes are curly/],
  ['an open doc string', leadingWith('Given a prompt:', '"""'), 7, /never closed/],
  ['a missing doc string', leadingWith('Given a prompt:'), 3, /needs its text/],
  ['a needless doc string', leadingWith('Given 4 slots', '"""', 'a', '"""'), 3, /takes no doc string/],
  ['broken JSON', json('{', '"prompt": "a",', '}'), 7, /not valid JSON.*trailing comma/],
  ['an address for a route', leadingWith('Given a request to "http://a/b" with {}'), 3, /is not a path/],
  ['an open quote in flags', leadingWith('Given the server flags "-a \'b"'), 3, /closing quote/],
  ['an unknown model', leadingWith('Given the generated model "smal"'), 3, /no generated model.*"small"/],
  ['nothing checked', scenario(STEPS[0], STEPS[1]), 2, /checks nothing/],
  ['nothing sent', scenario(STEPS[0], STEPS[2]), 2, /never sends/],
  ['nothing queued', scenario(STEPS[1], STEPS[2]), 3, /no request is queued/],
  ['the seed -1', leadingWith('Given 1 prompts "a" with seed -1'), 3, /at random.*0 to 4294967294/],
  ['the seed 2³² − 1', leadingWith('Given 4294967295 as server seed'), 3, /at random/],
  ['a seed past 32 bits', leadingWith('Given 4294967338 as seed'), 3, /change the seed 4294967338/],
  ['a seed past 53 bits', leadingWith('Given 9007199254740993 as seed'), 3, /change the seed 9007199254740993/],
  ['a fraction for a seed', leadingWith('Given the prompt "a" with seeds 1 and 42.7'), 3, /change the seed 42.7/],
  ['a string for a seed', json('{"prompt": "a", "seed": "42"}'), 3, /not a number/],
  ['null for a seed', json('{"prompt": "a", "seed": null}'), 3, /at random/],
  ['a random default seed', leadingWith('Given every request has {"seed": -1}'), 3, /at random/],
  ['a random seed among the flags', leadingWith('Given the server flags "--seed -1"'), 5, /seed -1.*at random/],
]) {
  test(`${name} is refused with its line`, async () => {
    const [first] = (await refusalOf(load(text))).split('\n');
    expect(first)
      .to.match(new RegExp(`^my\\.feature:${line}: `))
      .and.match(message);
  });
}

test('the mistakes of every file come in one message', async () => {
  const files = { 'a.feature': leadingWith('Given 0 slots', 'And 4 slits'), 'b.feature': '' };
  const places = (await refusalOf(load(files))).match(/^\w\.feature:\d+/gm);
  expect(places).to.deep.equal(['a.feature:3', 'a.feature:4', 'b.feature:1']);
});

test('every mistake of a file is reported once, none that only follows from another, and the hint once', async () => {
  const text = feature({
    Lost: ['given a prompt "a"', 'When the request is sent', 'Then all completions match'],
    Broken: ['Given a prompt "a"', 'whn the request is sent', 'And the seed is -1', 'Then every reply is whole'],
    Several: ['Given I use the prompt "a"', 'And it has {"top_k": 1}', 'And 0 slots', ...STEPS.slice(1)],
  });
  const message = await refusalOf(
    load(`${text}${outline('Given <n> slits', '| n |\n| 1 |\n| 2 |\n').replace(/.*\n/, '')}`),
  );
  expect(message.match(/(?<=^my\.feature:)\d+/gm).join()).to.equal('3,5,8,9,12,14,18');
  expect(message.match(/lockstep steps WORD/g)).to.have.length(1);
  expect(message).to.contain('Did you mean:\n    Given a prompt "a"');
});

const described = (...lines) => `Feature: F\n${lines.map((line) => `  ${line}\n`).join('')}${SOUND}`;

for (const [name, text] of [
  ['a user story', described('As a maintainer', 'I want equal seeds to agree', 'So that bugs can be repeated')],
  ['prose that starts with keywords', described('When the batch grows, so does drift.', 'And that is', 'given here.')],
  ['prose that starts with headings', described('Scenario names say what holds.', 'When one fails, look closer.')],
  ['prose with colons', described('Examples: a chat, or for', 'example: this.', 'Scenarios: two.', 'Note: none.')],
  ['prose that ends in a phrase', described('Needs 4 slots', 'with', 'continuous batching')],
  ["a scenario's description", leadingWith('This once failed with two slots,', 'and nobody knew why.')],
  ['markup in an outline', outline('Given a prompt "<s><text></s>"', '| text | case |\n| a | b |\n')],
  [
    'a rule',
    `Feature: F\n  Rule: R\n  It holds.\n  Background:\n    Given 2 slots\n${SOUND.replace('Scenario', 'Example')}`,
  ],
  ['stars for keywords', scenario(...STEPS.map((step) => step.replace(/^\w+/, '*')))],
  ['the seeds at both ends', leadingWith('Given the prompt "a" with seeds 0, -2 and 4294967294')],
  ["a neighbour's random seed", leadingWith('Given a neighbour to "/completion" with {"seed": -1}')],
  [
    'French',
    `# language: fr\nFonctionnalité: F\n Quand tout va bien.\n Scénario: S\n${BODY.replaceAll(/Given|When|Then/g, 'Etant donné que')}`,
  ],
  ['Japanese', `# language: ja\n機能: F\n シナリオ: 種\n${BODY.replaceAll(/(Given|When|Then) /g, '前提')}`],
]) {
  test(`${name} raises no alarm`, async () => expect((await load(text)).scenarios).to.have.length(1));
}
