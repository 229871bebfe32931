import { test } from 'node:test';

import { expect } from 'chai';

import { refuseUnsafeFlags } from '#support/backends/llama/bundle-safety.js';
import { SetupError } from '#support/core/errors.js';

const checking = (check) => ({ flags: [], actions: [{ do: 'check', check }] });
const routing = (router) => ({ flags: [], actions: [{ do: 'launch', server: { flags: [], router } }] });

/** Every place in a plan that can hold flags. */
function plansWith(flags) {
  return [
    { flags, actions: [] },
    { flags: [], actions: [{ do: 'launch', server: { flags } }] },
    routing({ flags, models: [] }),
    routing({ flags: [], models: [{ flags }] }),
    checking({ type: 'alone', vary: { server: { flags } } }),
    checking({ type: 'matters', between: [{}, { server: { flags } }] }),
  ];
}

const UNSAFE = `--host --port --log-file --log_file --slot-save-path --path --media-path --rpc -hf -hfr --hf-repo -mu --spec-draft-hf
  --model-url --docker-repo --mmproj-url --models-dir -lcd --lookup-cache-dynamic --ssl-key-file --tools --never-heard-of
  --log-file=x --agent -ag --tools-runtime --cors-origins --cors_methods --cors-headers --cors-credentials
  --mcp-servers-json --log-prompts-dir`;

for (const flag of UNSAFE.split(/\s+/)) {
  test(`${flag} is refused wherever a bundle holds it`, () => {
    for (const plan of plansWith(['-ub', '1', flag, 'value'])) {
      expect(() => refuseUnsafeFlags('b.json', plan, [])).to.throw(
        SetupError,
        `b.json: refused, since it passes the server ${flag}`,
      );
    }
  });
}

test('ordinary flags and negative values pass', () => {
  for (const plan of plansWith(
    '-ub 1 -fa off --cache-ram -1 --logit-bias 300+100 -ctk q8_0 --temp -.5 -cms 8'.split(' '),
  )) {
    expect(() => refuseUnsafeFlags('b.json', plan, [])).not.to.throw();
  }
});

test('the user can vouch for a flag by giving it, with the same value', () => {
  const [plan] = plansWith(['--log-file', 'theirs']);
  expect(() => refuseUnsafeFlags('b.json', plan, ['--log-file', 'theirs'])).not.to.throw();
  expect(() => refuseUnsafeFlags('b.json', plan, ['--log-file', 'mine'])).to.throw(/refused/);
});

test("a word in another list of flags does not pass for a flag's value", () => {
  const launch = (flags) => ({ do: 'launch', server: { flags } });
  const plan = { flags: ['theirs'], actions: [launch(['--log-file']), launch(['mine'])] };
  expect(() => refuseUnsafeFlags('b.json', plan, ['--log-file', 'mine'])).to.throw(/refused/);
});

test('a key of a preset is refused without its hyphens too', () => {
  const plan = routing({ flags: ['log-file', 'theirs'], models: [] });
  expect(() => refuseUnsafeFlags('b.json', plan, [])).to.throw(/refused/);
});
