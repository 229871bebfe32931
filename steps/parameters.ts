// Editors read these without running them, so each name and each regular expression is a literal.
// A type that may be left out of a step begins with the space or the comma before it.
import { defineParameterType } from '@cucumber/cucumber';

import { parseJsonText } from '../support/core/json-text.js';
import { LIMITS } from '../support/core/limits.js';
import type { World } from '../support/gherkin/world.js';
import { COMPARED, STRICTNESS } from '../support/reproduce/phrases.js';
import { settingsIn } from './settings.js';
import { BETWEEN_ITEMS, fieldsOf, finiteNumber, seedOf, textsOf, unescaped, wholeNumber } from './values.js';
import { variationOf } from './variations.js';

// These match any number, so that a wrong one gets a message of its own and is never rounded.
defineParameterType({
  name: 'count',
  regexp: /[-+]?[\d.]+(?:[eE][-+]?\d+)?|one|two|three|four|five|six|seven|eight|nine|ten/,
  ...read((text) => wholeNumber(text, 1)),
});
defineParameterType({
  name: 'slots',
  regexp: /[-+]?[\d.]+(?:[eE][-+]?\d+)?|one|two|three|four|five|six|seven|eight|nine|ten/,
  ...read((text) => wholeNumber(text, 1, LIMITS.slots)),
});
defineParameterType({
  name: 'copies',
  regexp:
    /(?:[-+]?[\d.]+(?:[eE][-+]?\d+)?|one|two|three|four|five|six|seven|eight|nine|ten)(?: identical| more| copies of the)?|a|another|the(?: following)?|these/,
  ...read((text) => (/^(?:a|the)/.test(text) ? 1 : wholeNumber(text.split(' ')[0]!, 1))),
});
defineParameterType({ name: 'size', regexp: /[-+]?[\d.]+(?:[eE][-+]?\d+)?/, ...read((text) => wholeNumber(text, 0)) });
defineParameterType({
  name: 'limit',
  regexp: /[-+]?[\d.]+(?:[eE][-+]?\d+)?/,
  ...read((text) => wholeNumber(text, -1)),
});
defineParameterType({ name: 'number', regexp: /[-+]?[\d.]+(?:[eE][-+]?\d+)?/, ...read(finiteNumber) });
defineParameterType({ name: 'seed', regexp: /[-+]?[\d.]+(?:[eE][-+]?\d+)?|"[^"]*"|null/, ...read(seedOf) });
defineParameterType({
  name: 'numbers',
  regexp: /[-+]?[\d.]+(?:[eE][-+]?\d+)?(?:(?:,? and |, )[-+]?[\d.]+(?:[eE][-+]?\d+)?)*/,
  ...read((text) => text.split(BETWEEN_ITEMS).map(finiteNumber)),
});

defineParameterType({ name: 'path', regexp: /"[^"]+"|\S+/, ...read((text) => text.replace(/^"(.*)"$/, '$1')) });
defineParameterType({
  name: 'texts',
  regexp: /(?:"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*')(?:(?:,? and |, )"[^"\\]*(?:\\.[^"\\]*)*")*/,
  ...read((list) => textsOf(list).map(unescaped)),
});
defineParameterType({
  name: 'named',
  regexp: /(?: "[^"\\]*(?:\\.[^"\\]*)*"| '[^'\\]*(?:\\.[^'\\]*)*')?/,
  ...read((text) => textsOf(text)[0]),
});
defineParameterType({ name: 'fields', regexp: /\{.*\}/, ...read(fieldsOf) });
defineParameterType({ name: 'list', regexp: /\[.*\]/, ...read(parseJsonText) });
defineParameterType({
  name: 'switch',
  regexp: /on|off|enabled|disabled/,
  ...read((text) => text === 'on' || text === 'enabled'),
});

defineParameterType({ name: 'field', regexp: /[a-z]+(?:_[a-z]+)+|(?:top|min)[ -][kp]/, ...read(String) });
defineParameterType({
  name: 'settings',
  regexp: /\{.*\}|(?!the header |the picture )(?=.*(?:seed|temp|token|top|_)).+/,
  ...read((text, { plan }) => settingsIn(text, plan.requests)),
});
defineParameterType({
  name: 'with-settings',
  regexp: /(?:,? (?:with|without|at|on|in|and) (?=\{|.*(?:seed|temp|token|slot|top|_)).+)?/,
  ...read((text, { plan }) => settingsIn(text.replace(/^,? (?:with |at |on |in |and )?/, ''), plan.requests)),
});

defineParameterType({ name: 'it', regexp: /it|they|them|each/, ...read((text) => text !== 'it') });
defineParameterType({ name: 'its', regexp: /its|their/, ...read((text) => text !== 'its') });
defineParameterType({
  name: 'requests',
  regexp: /(?:the|all|all the|both)(?: same)? (?:completion )?(?:request|prompt)s?|it|they|them/,
  ...read((text) => /s$|^the[ym]$/.test(text)),
});
defineParameterType({
  name: 'how-often',
  regexp: /(?: again| twice| (?:[-+]?[\d.]+|two|three|four|five|six|seven|eight|nine|ten) times)?/,
  ...read((text) => {
    const [, word] = text.split(' ');
    return word === undefined ? 1 : word === 'again' ? word : word === 'twice' ? 2 : wholeNumber(word, 1);
  }),
});
defineParameterType({
  name: 'manner',
  regexp:
    /(?: together| concurrently| in parallel| at once| at the same time| simultaneously| one after another| one at a time| one by one| sequentially| in a row)?/,
  ...read((text) => (text === '' ? undefined : /^ (?:one|seq|in a)/.test(text) ? 'serial' : 'together')),
});

defineParameterType({
  name: 'answers',
  regexp:
    /(?:(?:all|all the|the|the two|both|each|every) )?(?:(?:answer|response|output|prediction|completion|result|text)s?|reply|replies)/,
  ...read(String),
});
defineParameterType({ name: 'chat-part', regexp: /thought|content/, ...read(String) });
defineParameterType({
  name: 'holds',
  regexp: /is|are|should be|contains?|should contain|lacks?|(?:does|do|should) not contain/,
  ...read((text) => (/lack|not/.test(text) ? 'lacks' : text.includes('contain') ? 'contains' : 'is')),
});
defineParameterType({
  name: 'strictness',
  regexp: /(?:,? (?:by text|bit for bit|drift aside))?/,
  ...read((text) => Object.entries(STRICTNESS).find(([, words]) => text.endsWith(words))?.[0]),
});
defineParameterType({ name: 'once', regexp: /(?: at least once)?/, ...read((text) => text !== '') });
defineParameterType({
  name: 'works',
  regexp: /computes?|reuses?|drafts?|accepts?|leaves?/,
  ...read((text) => text.replace(/s?$/, 's')),
});
defineParameterType({
  name: 'bound',
  regexp: /(?: exactly| at least| at most)?/,
  ...read((text) => text.trim() || 'exactly'),
});
defineParameterType({
  name: 'compared',
  regexp: /as many tokens as|no fewer tokens than|no more tokens than/,
  ...read((text) => Object.entries(COMPARED).find(([, words]) => text === words)![0]),
});
defineParameterType({
  name: 'variation',
  regexp:
    /(?:when (?:it |it is |they |they are )?(?:runs?|sent) )?(?:alone|on (?:its|their) own)(?:, with \{.*\})?|with(?:out)? .+?/,
  ...read((text, { plan }) => variationOf(text, plan.requests)),
});

function read(reader: (text: string, world: World) => unknown): { useForSnippets: false; transformer: () => unknown } {
  return {
    useForSnippets: false,
    transformer(this: World, text = ''): unknown {
      return reader(text, this);
    },
  };
}
