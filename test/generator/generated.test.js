import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { expect } from 'chai';

import { generatedFeatures } from '../../dist/generator/features.js';
import { LONG, ROOT } from '../helpers/lockstep.js';

test('the generated features are up to date; `npm run generate` writes them', LONG, () => {
  const stale = generatedFeatures().filter(([path, text]) => readFileSync(join(ROOT, path), 'utf8') !== text);
  expect(stale.map(([path]) => path)).to.deep.equal([]);
});
