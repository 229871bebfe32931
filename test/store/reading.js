// Reads a text as a file of requests named "r".
import { join } from 'node:path';

import { expect } from 'chai';

import { readRequests } from '#support/store/requests.js';

import { scratch } from '../helpers/lockstep.js';

export const readWhole = (content) => readRequests(join(scratch({ r: content }), 'r'));
export const read = async (content) => (await readWhole(content)).entries;
export const requestsIn = async (content) => (await read(content)).map(({ request }) => request);

export const mistakeIn = (content) =>
  read(content).then(
    () => expect.fail('It was read.'),
    ({ message }) => message.replaceAll(/^.*\/r(?=:)/gm, 'r'),
  );
