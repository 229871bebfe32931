import { pathToFileURL } from 'node:url';

import { chromium } from 'playwright-core';

import { findBrowser } from '../helpers/programs.js';

export const browserProgram = findBrowser();

export function launchBrowser() {
  return chromium.launch({ executablePath: browserProgram.path });
}

/** Opens a report offline. `troubles` gathers its errors, its policy violations and whatever else it tries to load. */
export async function openReport(browser, path, options = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  const url = pathToFileURL(path).href;
  const troubles = [];
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('console', (message) => troubles.push(message.text()));
  page.on('request', (request) => request.url() !== url && troubles.push(request.url()));
  await page.goto(url);
  return { page, troubles };
}
