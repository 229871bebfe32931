import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { PACKAGE_ROOT } from '../support/core/package.js';
import { commandLinePage } from './command-line.js';
import { generatedFeatures } from './features.js';
import { findingsPage } from './findings.js';

const pages = { 'docs/findings.md': findingsPage(), 'docs/command-line.md': commandLinePage() };
for (const [path, text] of [...generatedFeatures(), ...Object.entries(pages)])
  writeFileSync(join(PACKAGE_ROOT, path), text);
