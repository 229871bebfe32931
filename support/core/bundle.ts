import { z } from 'zod';

import { historySchema } from './history.js';
import { planSchema } from './plan.js';
import { machineSchema, resultSchema, serverInfoSchema } from './run.js';

/** One scenario, whole: enough to run it again on another machine. */
export const bundleSchema = z.object({
  format: z.literal(1),
  lockstep: z.string(),
  server: serverInfoSchema,
  machine: machineSchema,
  result: resultSchema,
  plan: planSchema,
  history: historySchema,
});
export type Bundle = z.infer<typeof bundleSchema>;
