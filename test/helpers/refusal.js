import { expect } from 'chai';

import { SetupError } from '#support/core/errors.js';

/** The message of the SetupError that the work must end with. */
export async function refusalOf(work) {
  const error = await Promise.resolve(work).catch((reason) => reason);
  expect(error).to.be.instanceOf(SetupError);
  return error.message;
}
