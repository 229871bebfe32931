import { checkBeams, checkSameBeams, type Expectation, type Searched, widestGap } from '../check/beams.js';
import { arrangementVerdicts, checkEvidence } from '../check/evidence.js';
import { Halt, type Item } from '../check/inquiry.js';
import { FLOOR, type Tolerance, toleranceFor } from '../check/tolerance.js';
import { Unsupported } from '../core/errors.js';
import type { BeamSearch, CheckOf } from '../core/plan.js';
import { inconclusive, type Verdict } from '../core/verdict.js';
import { BeamDriver } from './beam-driver.js';
import { inquire, type Setting } from './inquire.js';
import type { Stage } from './stage.js';

/** The beam searches of one pass over a plan. A check judges those since the last check of beams before it. */
export class Beams {
  private searches: Searched[] = [];
  private judged = false;

  constructor(
    private readonly setting: Setting,
    private readonly stage: Stage,
  ) {}

  search(search: BeamSearch, actionIndex: number): Promise<Verdict[]> {
    return untilHalted(async () => {
      const searched = await new BeamDriver(this.setting, this.stage, actionIndex).search(search);
      this.searches = [...(this.judged ? [] : this.searches), searched];
      this.judged = false;
      return [];
    });
  }

  check({ are }: CheckOf<'beams'>, actionIndex: number): Promise<Verdict[]> {
    this.judged = true;
    return untilHalted(async () => {
      if (this.searches.length < (are === 'the same' ? 2 : 1))
        return [inconclusive('Too few beam searches ran to judge.')];
      const driver = new BeamDriver(this.setting, this.stage, actionIndex);
      const verdicts = are === 'the same' ? await this.compareSearches() : [await this.compareLast(are, driver)];
      return [...verdicts, ...this.searches.flatMap((searched) => this.evidenceOf(searched))];
    });
  }

  private async compareSearches(): Promise<Verdict[]> {
    const [first, ...others] = this.searches;
    const verdicts: Verdict[] = [];
    for (const [place, other] of others.entries()) {
      const { item, gap } = widestGap(first!, other);
      verdicts.push(checkSameBeams(first!, other, place + 2, await this.tolerance(item, gap)));
    }
    return verdicts;
  }

  private async compareLast(are: Exclude<CheckOf<'beams'>['are'], 'the same'>, driver: BeamDriver): Promise<Verdict> {
    const searched = this.searches.at(-1)!;
    const expected = await expectationOf(are, searched, driver);
    const exact = await driver.feed(searched, checkBeams(searched, expected));
    if (exact.status === 'passed') return exact;
    // The default for a running server is wide enough to call almost any two beams a tie.
    const calibrated = this.setting.rig.target.info.launched || this.setting.plan.tolerance !== undefined;
    const tolerance = calibrated
      ? await this.tolerance(searched.steps.get('')!, Infinity)
      : { size: FLOOR.logprob, basis: 'the least for any model; --tolerance widens it' };
    return driver.feed(searched, checkBeams(searched, expected, tolerance));
  }

  private tolerance(item: Item, gap: number): Promise<Tolerance> {
    return inquire(toleranceFor(item, gap, this.setting.plan.tolerance), this.setting, async () => []);
  }

  private evidenceOf({ rules, exchanges }: Searched): Verdict[] {
    const given = { all: exchanges, subjects: exchanges };
    const reported = exchanges.some(({ answers }) => answers[0]?.cachedTokens !== undefined);
    return [...arrangementVerdicts(given), ...(rules.cache && reported ? [checkEvidence(given, 'cache hit')] : [])];
  }
}

async function expectationOf(
  are: Exclude<CheckOf<'beams'>['are'], 'the same'>,
  { rules }: Searched,
  driver: BeamDriver,
): Promise<Expectation> {
  if (typeof are !== 'string') return { source: 'the table', beams: are };
  const request = are === 'greedy' ? driver.requests.greedy(rules) : driver.requests.own?.(rules);
  if (!request) throw new Unsupported('The server has no beam search of its own.');
  const observed = await driver.ask(request);
  const beams = observed.answers.slice(0, rules.returned).map(({ tokens }) => {
    if (!tokens) throw new Unsupported('The server does not return the ids of the tokens that it generates.');
    return { tokens };
  });
  return { source: are === 'greedy' ? 'greedy decoding' : "the server's own", beams };
}

async function untilHalted(work: () => Promise<Verdict[]>): Promise<Verdict[]> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Halt) return [error.verdict];
    throw error;
  }
}
