// Covering arrays, with the pairs that are known to fail taken out.
import covertable from 'covertable';

export type Factors = Record<string, string[]>;
export type Choice = Record<string, string>;

/** Holds for a row that has, of each factor named, a level that matches. */
export type Pattern = Record<string, RegExp>;

export interface Design {
  /** The first level of each is the plainest. */
  factors: Factors;
  /** What the server refuses, or what differs by design. */
  impossible: Pattern[];
  /** A finding would hide the other settings in its row, so each of these gets a row of its own. */
  known: Record<string, Pattern>;
}

/** Rows that hold every choice of levels for any `strength` factors, but for those that are impossible or known to fail. */
export function coveringRows(design: Design, strength = 2): Choice[] {
  const { factors, impossible, known } = design;
  const isAllowed = (row: Choice): boolean =>
    ![...impossible, ...Object.values(known)].some((pattern) => matches(pattern, row));
  const rows: Choice[] = covertable.make(factors, { length: strength, preFilter: isAllowed });
  // Where a constraint refuses a choice in one row, the library gives it up for good. Those get further rows.
  const further: Choice[] = [];
  for (const choice of choicesOf(factors, strength).filter(isAllowed)) {
    const levels = Object.entries(choice);
    if (rows.some((row) => levels.every(([name, level]) => row[name] === level))) continue;
    const hasRoom = (row: Choice): boolean =>
      levels.every(([name, level]) => (row[name] ?? level) === level) &&
      filled({ ...row, ...choice }, factors, isAllowed) !== undefined;
    const row = further.find(hasRoom);
    if (row) Object.assign(row, choice);
    else further.push(choice);
  }
  rows.push(...further.map((row) => filled(row, factors, isAllowed)).filter((row) => row !== undefined));
  const placesOf = (row: Choice): string =>
    Object.entries(factors)
      .map(([name, levels]) => String(levels.indexOf(row[name]!)).padStart(3))
      .join();
  return rows.toSorted((a, b) => (placesOf(a) < placesOf(b) ? -1 : 1));
}

/** For each known failure, the plainest row that has it. */
export function knownRows({ factors, impossible, known }: Design): [name: string, row: Choice][] {
  return Object.entries(known).map(([name, pattern]) => {
    const fitting = Object.entries(factors).map(
      ([factor, levels]) => [factor, levels.filter((level) => pattern[factor]?.test(level) ?? true)] as const,
    );
    const row = filled({}, Object.fromEntries(fitting), (each) => !impossible.some((barred) => matches(barred, each)));
    if (!row) throw new Error(`No row can have the known failure "${name}". Correct its pattern.`);
    return [name, row];
  });
}

export function everyRow(factors: Factors): Choice[] {
  return Object.entries(factors).reduce<Choice[]>(
    (rows, [name, levels]) => rows.flatMap((row) => levels.map((level) => ({ ...row, [name]: level }))),
    [{}],
  );
}

export function matches(pattern: Pattern, row: Partial<Choice>): boolean {
  return Object.entries(pattern).every(([factor, levels]) => row[factor] !== undefined && levels.test(row[factor]));
}

function choicesOf(factors: Factors, strength: number): Choice[] {
  if (strength === 0) return [{}];
  return Object.entries(factors).flatMap(([name, levels], place, all) =>
    choicesOf(Object.fromEntries(all.slice(place + 1)), strength - 1).flatMap((rest) =>
      levels.map((level) => ({ [name]: level, ...rest })),
    ),
  );
}

/** With the plainest allowed level of each factor that it lacks. */
function filled(row: Choice, factors: Factors, isAllowed: (row: Choice) => boolean): Choice | undefined {
  if (!isAllowed(row)) return undefined;
  const [name, levels] = Object.entries(factors).find(([each]) => !(each in row)) ?? [];
  if (name === undefined) return row;
  for (const level of levels!) {
    const whole = filled({ ...row, [name]: level }, factors, isAllowed);
    if (whole) return whole;
  }
  return undefined;
}
