/** From the mildest to the worst. */
export const KINDS = ['drift', 'work', 'setting', 'sampler', 'state', 'delivery', 'hang', 'crash'] as const;
export type Kind = (typeof KINDS)[number];
