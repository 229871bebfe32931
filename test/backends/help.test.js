import { test } from 'node:test';

import { expect } from 'chai';
import { execa } from 'execa';
import fc from 'fast-check';

import { Help } from '#support/backends/llama/help.js';
import { slotsAsked, spell } from '#support/backends/llama/spelling.js';
import { Unsupported } from '#support/core/errors.js';

import { serverPath } from '../helpers/lockstep.js';
import { holds } from '../helpers/properties.js';

const MODEL_LINE = '-m,    --model FNAME    the model\n';
const PATHS = { model: 'm.gguf', adapters: ['a.gguf'], draft: 'd.gguf' };

async function spellingsOf(build) {
  const help = new Help((await execa(await serverPath(build), ['--help'], { all: true })).all);
  return (settings) =>
    spell({ model: { kind: 'generated', recipe: {} }, flags: [], ...settings }, PATHS, help, []).join(' ');
}

test('every listed spelling is taken, and no flag that a description only mentions', () => {
  const names = fc.uniqueArray(fc.stringMatching(/^--?x[a-z]{1,6}(-[a-z]{1,4})?$/), { minLength: 2, maxLength: 12 });
  holds(names, fc.constantFrom('', ' N', ' [on|off]', ' <0|1>'), fc.constantFrom('\n', '\r\n'), (flags, value, end) => {
    const [mentioned, ...listed] = flags;
    const lines = [];
    for (let index = 0; index < listed.length; index += 2) {
      lines.push(
        `${listed.slice(index, index + 2).join(',   ')}${value}    like ${mentioned}`,
        `${' '.repeat(40)}${mentioned} too`,
      );
    }
    const help = new Help(MODEL_LINE + lines.join(end));
    expect(flags.filter((flag) => help.has(flag))).to.deep.equal(listed);
  });
});

test('a removed flag is not taken, and a program with no help is taken for a recent build', () => {
  expect(new Help(`${MODEL_LINE}--old N    the argument has been removed`).has('--old')).to.equal(false);
  holds(fc.string(), (text) => expect(new Help(`.${text}`).has('--anything')).to.equal(true));
});

test('one configuration is spelt as each real build takes it', async () => {
  const [early, late] = await Promise.all(['b5649', 'b9222'].map(spellingsOf));
  const speculation = { kind: 'draft', maxTokens: 8 };
  expect(early({ flashAttention: true })).to.equal('-m m.gguf -np 1 -c 2048 -fa -t 1');
  expect(early({ flashAttention: false })).not.to.contain('-fa');
  expect(late({ flashAttention: false })).to.contain('-fa off');
  expect(early({ speculation })).to.contain('--draft-max 8');
  expect(late({ speculation })).to.contain('--spec-draft-n-max 8');
  expect(early({ adapters: [{ scale: 0.5 }] })).to.contain('--lora-scaled a.gguf 0.5');
  expect(late({ adapters: [{ scale: 0.5 }] })).to.contain('--lora-scaled a.gguf:0.5');
  expect(() => early({ unifiedKv: false })).to.throw(Unsupported);
});

test("a slot count among the user's flags wins, and -1 leaves it to the server", () => {
  const counts = [[], ['-np', '3'], ['--parallel', '-1']].map((flags) => slotsAsked({ slots: 2 }, flags));
  expect(counts).to.deep.equal([2, 3, undefined]);
});
