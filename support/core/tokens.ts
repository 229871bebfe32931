/** Ordinary pieces in the generated vocabulary, and valid ids in any real one. */
export const ORDINARY_TOKENS = { first: 300, count: 200 };
