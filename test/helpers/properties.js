import fc from 'fast-check';

/** Checks a property over the same cases on every run, so that a failure is never an accident. */
export function holds(...arbitrariesThenPredicate) {
  const predicate = arbitrariesThenPredicate.pop();
  // An assertion's value must not be taken for the property's.
  fc.assert(
    fc.property(...arbitrariesThenPredicate, (...values) => void predicate(...values)),
    { seed: 20_240_424, numRuns: 150 },
  );
}

/** Texts made of these pieces, which reach a parser's corners far more often than arbitrary characters do. */
export function textOf(...pieces) {
  return fc.string({ unit: fc.constantFrom(...pieces), maxLength: 24 });
}
