// Writes the published JSON Schemas from the definitions that the code itself uses. Run it after changing a format.
import { mkdirSync, writeFileSync } from 'node:fs';

import { jsonSchemas } from '#support/store/schemas.js';

const folder = new URL('../schemas/', import.meta.url);
mkdirSync(folder, { recursive: true });
for (const [name, schema] of Object.entries(jsonSchemas())) {
  writeFileSync(new URL(`${name}.schema.json`, folder), `${JSON.stringify(schema, undefined, 2)}\n`);
}
