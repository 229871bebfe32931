// The place at which two answers choose different tokens.
import type { Answer, GeneratedToken } from '../../core/history.js';
import { hasAllIds, hasAllSteps, NON_ASCII, sameUnit, type Unit } from '../characters.js';
import { measure } from '../difference.js';
import type { Pair } from '../pairs.js';

export class Fork {
  /** Undefined where the two do not part, or the replies do not show the tokens at which they do. */
  static of({ expected, actual }: Pair): Fork | undefined {
    const answers = [expected.answer, actual.answer] as const;
    const byIds = answers.every(hasAllIds);
    const [left, right] = [unitsOf(answers[0], byIds), unitsOf(answers[1], byIds)];
    const place = left.findIndex((unit, at) => right[at] !== undefined && !sameUnit(unit, right[at]));
    if (place < 0) return undefined;
    const fork = new Fork(left.slice(0, place), [left[place]!, right[place]!], byIds);
    if (byIds || answers.every(hasAllSteps)) return fork;
    // One entry may stand for several tokens, and an entry may be lost, so the two must be seen to stand at one place.
    const split = fork.choices.some(({ text }) => NON_ASCII.test(text));
    const streamed = [expected, actual].some(({ observed }) => observed.asked.streamed);
    return split || (streamed && !measure(...answers).compared) ? undefined : fork;
  }

  private constructor(
    private readonly shared: Unit[],
    /** The expected answer's token, and the actual one's. */
    readonly choices: [Unit, Unit],
    private readonly byIds: boolean,
  ) {}

  get place(): number {
    return this.shared.length;
  }

  /** Which of the choices another answer makes here, if it gets here. */
  choiceOf(answer: Answer): number | undefined {
    return this.choiceAmong(unitsOf(answer, this.byIds));
  }

  /** An answer's entry for this place, if it has candidates, and the choice that it did not make. */
  entryOf({ steps }: Answer): { step: GeneratedToken; rival: Unit } | undefined {
    const choice = this.choiceAmong(steps);
    const step = steps[this.place];
    return choice !== undefined && step!.top.length > 0 ? { step: step!, rival: this.choices[1 - choice]! } : undefined;
  }

  private choiceAmong(units: Unit[]): number | undefined {
    const unit = units[this.place];
    if (!unit || !this.shared.every((each, at) => sameUnit(each, units[at]!))) return undefined;
    const choice = this.choices.findIndex((each) => sameUnit(each, unit));
    return choice < 0 ? undefined : choice;
  }
}

/** Some routes give the end token no entry. Its text is empty. */
function unitsOf({ tokens = [], steps, finish, generated }: Answer, byIds: boolean): Unit[] {
  if (byIds) return tokens.map((id) => ({ id, text: '' }));
  return finish === 'end' && steps.length > 0 && generated === steps.length + 1 ? [...steps, { text: '' }] : steps;
}
