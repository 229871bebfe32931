import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { PACKAGE_ROOT } from '../support/core/package.js';
import { generatedFeatures } from './features.js';
import { findingsPage } from './findings.js';

for (const [path, text] of generatedFeatures()) writeFileSync(join(PACKAGE_ROOT, path), text);

const page = join(PACKAGE_ROOT, 'docs/findings.md');
writeFileSync(page, findingsPage(readFileSync(page, 'utf8')));
