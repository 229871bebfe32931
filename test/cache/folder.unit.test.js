import { resolve } from 'node:path';
import { test } from 'node:test';
import { expect } from 'chai';
import { cacheFolder } from '#support/cache/folder.js';

test('LOCKSTEP_CACHE comes first, then XDG_CACHE_HOME', () => {
  expect(cacheFolder({ LOCKSTEP_CACHE: 'here', XDG_CACHE_HOME: '/xdg' })).to.equal(resolve('here'));
  expect(cacheFolder({ LOCKSTEP_CACHE: '', XDG_CACHE_HOME: '/xdg' })).to.equal('/xdg/lockstep');
});

test('without a usable variable, the cache is under the home folder', () => {
  const usual = process.platform === 'darwin' ? '/me/Library/Caches/lockstep' : '/me/.cache/lockstep';
  expect(cacheFolder({ HOME: '/me' })).to.equal(usual);
  expect(cacheFolder({ HOME: '/me', XDG_CACHE_HOME: 'relative' })).to.equal(usual);
});
