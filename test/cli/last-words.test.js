// The server logs from another thread, which now and then writes into the middle of an exception's line.
import { test } from 'node:test';

import { expect } from 'chai';

import { lockstep, scratch } from '../helpers/lockstep.js';
import { wrapper } from '../helpers/wrappers.js';

const CAUSE = /^what\(\): +Unexpected empty grammar stack after accepting piece: .*\(_\)$/;
const LOGGED = 'que    start_loop: update slots';
const TEARS = {
  before: `  what():  ${LOGGED}\n\${line#*what():  }`,
  behind: `\${line}0.00.062.296 D ${LOGGED}\n`,
};

const featureOf = (tag) => `Feature: Mine
${tag}
Scenario: It throws
Given a prompt "Hello" with {"grammar": "root ::= <[9999]>"}
When the request is sent
Then the server is healthy
`;

/** A server whose nth exception has other text in place of its $line. It ends only once its log is out. */
const changing = (nth, text) =>
  wrapper(`"$real" "$@" 2>&1 | while IFS= read -r line; do
  [[ $line = *'what():'* ]] && echo >> "$here/tally" && (($(wc -l < "$here/tally") == ${nth})) && line="${text}"
  printf '%s\\n' "$line"
done
kill -ABRT $$`);

const play = (command, tag, ...args) =>
  lockstep([command, 'my.feature', ...args], { cwd: scratch({ 'my.feature': featureOf(tag) }) });

for (const [where, tear] of Object.entries(TEARS)) {
  for (const nth of [1, 3]) {
    test(`a log line ${where} an exception's words, in trial ${nth}, makes no second crash`, async () => {
      const { scenarios, all } = await play('run', '', '--server', await changing(nth, tear));
      expect(scenarios, all).to.have.length(1);
      expect(scenarios[0].finding.cause).to.match(CAUSE);
      expect(scenarios[0].trials).to.deep.equal({ failed: 5, total: 5 });
    });
  }
}

test('another exception in one trial is a crash of its own', async () => {
  const { scenarios, all } = await play('run', '', '--server', await changing(3, '  what():  bad_alloc'));
  expect(scenarios, all).to.have.length(2);
  expect(scenarios[0].finding.cause).to.match(CAUSE);
  expect(scenarios[1].finding.cause).to.equal('what():  bad_alloc');
});

for (const torn of ['base', 'head']) {
  test(`an old crash in a soak stays old when the log breaks into its words on the ${torn}`, async () => {
    const [base, head] = await Promise.all(['base', 'head'].map((side) => changing(+(side === torn), TEARS.before)));
    const { code, all } = await play('compare', '@soak', '--base', base, '--head', head);
    expect(code, all).to.equal(0);
  });
}
