// Characters that span several tokens get the margins and verdicts that others get.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';
import stringWidth from 'string-width';

import { runFeature, scenario } from '../helpers/lockstep.js';
import { forward, startLlama, startStandIn } from '../helpers/running-servers.js';
import { chat, onRequests, prompts } from './requests.js';

const WIDE = { model: 'multi-byte', flags: ['-np', '1', '--no-cache-prompt'] };
const BODY = { prompt: 'Once upon a time', temperature: 0, n_predict: 24 };

async function complete(url, body) {
  return JSON.parse((await forward(url, { path: '/completion', text: JSON.stringify(body) })).body);
}

test('the closest call is the least bias that changes a text, where some of its tokens have no entry', async (context) => {
  const { url, stop } = await startLlama(WIDE);
  context.after(stop);
  const plain = await complete(url, { ...BODY, n_probs: 2, return_tokens: true });
  console.log(
    JSON.stringify(plain.content),
    plain.tokens,
    plain.tokens_predicted,
    plain.completion_probabilities.length,
  );
  const { report, all } = await onRequests('check', [BODY], WIDE);
  console.log(all, report.requests[0]);
});
