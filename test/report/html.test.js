import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';

import { expect } from 'chai';

import { renderHtml } from '#support/report/html/page.js';
import { compareRuns } from '#support/runs/compare.js';

import { browserProgram, launchBrowser, openReport } from './browser.js';
import { differenceOf, failureOf, hostileRun, largeRun, mixedRun, resultOf, runOf } from './samples.js';

describe('report.html in a browser', { skip: browserProgram.skip }, () => {
  let browser;
  let folder;
  before(async () => {
    folder = await mkdtemp(join(tmpdir(), 'lockstep-html-'));
    browser = await launchBrowser();
  });
  after(async () => {
    await browser?.close();
    await rm(folder, { recursive: true, force: true });
  });

  async function open(html, options) {
    await Promise.all(browser.contexts().map((context) => context.close()));
    await writeFile(join(folder, 'report.html'), html);
    return openReport(browser, join(folder, 'report.html'), options);
  }
  const shownIds = (page) => page.locator('.card:visible .title code').allTextContents();

  test('it opens on the verdict and the worst finding, and loads nothing else', async () => {
    const { page, troubles } = await open(renderHtml(mixedRun()));
    expect(await page.locator('h1').textContent()).to.include('2 of 7 scenarios failed');
    expect((await shownIds(page)).slice(0, 2)).to.deep.equal(['crashes', 'drifts']);
    expect(await page.locator('.log').innerText()).to.equal('slot launch\nGGML_ASSERT(task) failed');
    expect(troubles).to.deep.equal([]);
  });

  test("a check's rows open onto their diffs, hold a user's text as text, and fit a phone", async () => {
    const conditions = { repeat: { tried: 1, differed: 0 }, company: { tried: 3, differed: 2 } };
    const id = `<img src=x onerror=alert(1)>${'long'.repeat(30)}`;
    const rows = [
      { ...resultOf('holds'), request: { verdict: 'stable', conditions: {}, texts: 1, said: '<b>Hello</b>' } },
      {
        ...failureOf(id, 'drift', {}, { difference: differenceOf() }),
        request: { verdict: 'varies', cause: 'drift', conditions, texts: 2 },
      },
    ];
    const { page, troubles } = await open(renderHtml({ ...runOf(rows), command: 'check' }), {
      viewport: { width: 360, height: 740 },
    });
    expect(await page.locator('h1').textContent()).to.include('1 of 2 requests varies');
    const row = page.locator('.card').last();
    expect((await row.locator('summary').innerText()).replaceAll(/\s+/g, ' ')).to.include(
      `${id} varies (drift) repeat ✓ company 2/3`,
    );
    expect(await row.locator('.texts').isVisible()).to.equal(false);
    await page.locator('#expand').click();
    expect(await row.locator('.texts mark').allInnerTexts()).to.deep.equal([' ve', ' ru']);
    expect(await page.locator('.card .text').first().innerText()).to.equal('<b>Hello</b>');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).to.equal(360);
    expect(troubles).to.deep.equal([]);
  });

  test('a difference is shown as two texts, a plot and the decodes', async () => {
    const spans = [0, 1].map((request) => ({ request, slot: request, firstDecode: request * 3, lastDecode: 9 }));
    const { page } = await open(
      renderHtml(runOf([failureOf('a', 'drift', {}, { difference: differenceOf(), spans })])),
    );
    expect(await page.locator('.texts mark').allTextContents()).to.deep.equal([' ve', ' ru']);
    const heights = await page.locator('.gaps rect').evaluateAll((bars) => bars.map((bar) => bar.getBBox().height));
    expect(heights).to.have.length(5);
    expect(Math.max(...heights)).to.equal(heights.at(-1));
    expect(await page.locator('.spans svg').getAttribute('aria-label')).to.include(
      'request 2 held slot 1 for decodes 3 to 9',
    );
  });

  test('tokens that one text drops are each marked', async () => {
    const tokens = ['a', 'b', 'c', 'd', 'e', 'f', 'g'];
    const sides = {
      expected: { label: 'whole', tokens },
      actual: { label: 'streamed', tokens: ['b', 'c', 'd', 'f', 'g'] },
    };
    const { page } = await open(
      renderHtml(runOf([failureOf('a', 'delivery', {}, { difference: { ...differenceOf(), ...sides } })])),
    );
    expect(await page.locator('.texts mark').allTextContents()).to.deep.equal(['a', 'e']);
  });

  test("an outline's examples form a grid, whose cells open their scenario by keyboard", async () => {
    const examples = ['1', '4'].flatMap((slots) => ['0', '1'].map((temperature) => ({ slots, temperature })));
    const scenarios = examples.map((example, index) => {
      const more = { outline: 'Alone or together', example };
      return index === 3 ? failureOf('s3', 'sampler', more) : resultOf(`s${index}`, 'passed', more);
    });
    const { page } = await open(renderHtml(runOf(scenarios)));
    expect(await page.locator('thead th').allTextContents()).to.deep.equal(['slots', 'temperature 0', 'temperature 1']);
    expect(await page.locator('tbody tr:last-child > *').allTextContents()).to.deep.equal([
      '4',
      '✓ passed',
      '✗ sampler',
    ]);
    await page.locator('.cell').nth(1).press('Enter');
    await page.locator('#scenario-2[open] > summary:focus').waitFor();
    await page.keyboard.press('Enter');
    expect(await page.locator('#scenario-2').evaluate((card) => card.open)).to.equal(false);
  });

  test('filters narrow the scenarios by category, kind, tag and words', async () => {
    const { page } = await open(renderHtml(mixedRun()));
    await page.locator('.chip[value=failed]').press('Space');
    expect(await shownIds(page)).to.deep.equal(['crashes', 'drifts']);
    await page.selectOption('#kind', 'drift');
    expect(await shownIds(page)).to.deep.equal(['drifts']);
    await page.selectOption('#tag', '@isolation');
    expect(await page.locator('#nothing').isVisible()).to.equal(true);
    await page.selectOption('#kind', '');
    await page.selectOption('#tag', '');
    await page.keyboard.type('/ggml_assert');
    expect(await shownIds(page)).to.deep.equal(['crashes']);
    expect(await page.locator('#shown').textContent()).to.equal('1 of 7 shown');
  });

  test('among thousands of scenarios the failure is on the first screen, and the rest are a line a feature', async () => {
    const { page } = await open(renderHtml(largeRun()), { viewport: { width: 1280, height: 720 } });
    expect(await shownIds(page)).to.deep.equal(['leaks']);
    expect((await page.locator('.card.bad .lead').boundingBox()).y).to.be.below(700);
    expect(await page.locator('.feature h2 span').allTextContents()).to.deep.equal(Array(30).fill('100 passed'));
    expect(await page.locator('main > .more li').count()).to.equal(100);
    await page.fill('#search', 's2999');
    expect(await shownIds(page)).to.deep.equal(['s2999']);
    await page.fill('#search', '');
    await page.evaluate(() => (location.hash = '#scenario-8'));
    await page.locator('.feature[open] #scenario-8[open]').waitFor();
    expect(await page.locator('.feature[open]').count()).to.equal(1);
  });

  test('a comparison sets the base beside the head, and an old fault is not red', async () => {
    const base = runOf([resultOf('new'), failureOf('old', 'crash')]);
    const head = runOf([failureOf('new', 'state'), failureOf('old', 'crash')]);
    const { page } = await open(renderHtml(head, { base, comparison: compareRuns(base, head) }));
    expect(await page.locator('.card.bad .title code').allTextContents()).to.deep.equal(['new']);
    expect(await page.locator('.card.bad .side strong').allTextContents()).to.deep.equal(['passed', 'state']);
  });

  test('a shrunk case shows all its steps, with no scrolling', async () => {
    const steps = Array.from({ length: 30 }, (_, place) => `And step ${place} ${'long'.repeat(place * 2)}`);
    const smallest = { steps, finding: failureOf('a', 'setting').finding };
    const { page } = await open(renderHtml(runOf([resultOf('a', 'passed', { smallest })])));
    await page.click('.card summary');
    const [box, text] = await Promise.all(['pre', 'pre code'].map((part) => page.locator(part).boundingBox()));
    expect([text.height <= box.height, text.width <= box.width]).to.deep.equal([true, true]);
  });

  test('it follows the colour scheme, and the button overrides that', async () => {
    const { page } = await open(renderHtml(mixedRun()), { colorScheme: 'dark' });
    const redOfPage = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)[0]));
    expect(await redOfPage()).to.be.below(50);
    await page.click('#theme');
    expect(await redOfPage()).to.be.above(200);
  });

  test('nothing is wider than a phone', async () => {
    for (const run of [mixedRun(), hostileRun(), hostileRun('x'.repeat(400))]) {
      const { page } = await open(renderHtml(run), { viewport: { width: 340, height: 700 } });
      await page.click('#expand');
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).to.equal(340);
    }
  });

  test('with scripts off it can be read, and offers no control that would not work', async () => {
    const { page } = await open(renderHtml(mixedRun()), { javaScriptEnabled: false });
    expect(await shownIds(page)).to.have.length(7);
    expect(await page.locator('button:visible').count()).to.equal(0);
  });

  test('hostile text stays text', async () => {
    const run = hostileRun();
    const { page, troubles } = await open(renderHtml(run, { base: run, comparison: compareRuns(run, run) }));
    expect(await page.locator('.card').count()).to.equal(6);
    expect(await page.locator('script, img').count()).to.equal(1);
    expect(await page.locator('h2').last().textContent())
      .to.include('</script><script>')
      .and.include('\\u202e');
    expect(troubles).to.deep.equal([]);
  });

  test('the policy would stop a script that did get in', async () => {
    const { page } = await open(renderHtml(mixedRun()).replace('<main>', '<main><script>window.escaped = 1</script>'));
    expect(await page.evaluate(() => window.escaped)).to.equal(undefined);
  });
});

test('numbers that cannot be plotted leave no NaN in the page', () => {
  for (const gaps of [[], [0, 0], [1e-300, 1e300], [Infinity, NaN, 1], Array(200_000).fill(0.1)]) {
    const difference = { ...differenceOf(), gaps, tolerance: 0 };
    const html = renderHtml(runOf([failureOf('a', 'state', {}, { difference })]));
    expect(html).not.to.match(/="[^"]*(NaN|Infinity)/);
    expect(html.length).to.be.below(60_000);
  }
});
