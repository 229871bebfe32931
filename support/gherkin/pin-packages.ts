import type { ResolveHook } from 'node:module';

const PINNED = new Set(['@cucumber/cucumber', 'llama-lockstep']);

/** A module hook. It resolves the pinned packages from here, and chai too if the importer has none of its own. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  const fromHere = { ...context, parentURL: import.meta.url };
  try {
    return await next(specifier, PINNED.has(specifier) ? fromHere : context);
  } catch (error) {
    if (specifier === 'chai') return next(specifier, fromHere);
    throw error;
  }
};
