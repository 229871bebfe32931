import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { PACKAGE_ROOT } from '../support/core/package.js';
import { generatedFeatures } from './features.js';

for (const [path, text] of generatedFeatures()) writeFileSync(join(PACKAGE_ROOT, path), text);
