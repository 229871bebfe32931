import { z } from 'zod';

import { bisectionSchema } from '../core/bisection.js';
import { bundleSchema } from '../core/bundle.js';
import { comparisonSchema } from '../core/comparison.js';
import { explanationSchema } from '../core/explanation.js';
import { pinSchema } from '../core/pin.js';
import { knownListSchema, runSchema } from '../core/run.js';
import { checkReportSchema, tuningSchema } from '../core/own-requests.js';

const FORMATS = {
  run: runSchema,
  bundle: bundleSchema,
  known: knownListSchema,
  compare: comparisonSchema,
  explain: explanationSchema,
  bisect: bisectionSchema,
  check: checkReportSchema,
  tune: tuningSchema,
  answers: pinSchema,
};

/** The JSON Schema of each file that we write or read, by name. They allow the fields that a later version may add. */
export function jsonSchemas(): Record<string, object> {
  const entries = Object.entries(FORMATS).map(([name, schema]): [string, object] => [
    name,
    { title: `Lockstep ${name}, format 1`, ...z.toJSONSchema(schema, { io: 'input' }) },
  ]);
  return Object.fromEntries(entries);
}
