// Finds the phrases that come nearest in meaning to a step, or to a word.
import { isSlip } from '../core/nearest.js';
import { QUOTED } from './feature-text.js';
import { NUMBERS, type StepMeaning, meaningOf, STRICTNESS, termsOf } from './meanings.js';
import { FIRST_STEPS, type Phrase, phrasesOf, type StepDefinition } from './phrases.js';

const MOST_SUGGESTIONS = 3;
/** What a term counts for if only a phrase's pattern has it, or only its description. In an example it counts 1. */
const WEIGHT = { pattern: 0.7, meaning: 0.35 };
/** The factors for a phrase of another keyword, and for one that first features use. */
const FACTOR = { otherKind: 0.6, checkForAction: 0.3, first: 1.25 };
/**
 * A phrase is offered only if it reaches this score, this share of the best score, and this share of any better phrase
 * that covers it.
 */
const LEAST = { score: 0.16, share: 0.55, shareOfRival: 0.75 };

interface IndexedPhrase {
  /** Undefined for a user's step. */
  phrase: Phrase | undefined;
  keyword: string;
  example: string;
  reading: StepMeaning;
  weights: Map<string, number>;
}

export class PhraseIndex {
  private readonly entries: IndexedPhrase[];
  private readonly rarity = new Map<string, number>();

  constructor(private readonly definitions: readonly StepDefinition[]) {
    const theirs = definitions.filter(({ options }) => !options.about);
    this.entries = [
      ...phrasesOf(definitions).flatMap((phrase) =>
        phrase.examples.map((each) => entryOf(phrase.keyword, each, phrase)),
      ),
      ...theirs.map(({ keyword, pattern }) => entryOf(keyword, String(pattern))),
    ];
    for (const term of new Set(this.entries.flatMap(({ weights }) => [...weights.keys()]))) {
      const uses = this.entries.filter(({ reading }) => reading.terms.has(term)).length;
      this.rarity.set(term, Math.log(1 + this.entries.length / (uses + 4)));
    }
  }

  /** Whole steps, with the values of the one that was written. `keyword` is Given, When or Then, if that is known. */
  suggest(text: string, keyword: string | undefined): string[] {
    const written = meaningOf(text);
    const terms = this.known(written.terms);
    const ranked = this.entries
      .map((entry) => ({ entry, score: this.likeness(terms, entry) * priorOf(entry, keyword) }))
      .sort((a, b) => b.score - a.score);
    const least = Math.max(LEAST.score, LEAST.share * ranked[0]!.score);
    const chosen: typeof ranked = [];
    for (const next of ranked.filter(({ score }) => score >= least)) {
      const said = terms.filter((term) => next.entry.reading.terms.has(term));
      // Another wording of a better phrase would crowd out another step, and so would one that only says more.
      const addsNothing = chosen.some(
        ({ entry, score }) =>
          said.every((term) => entry.weights.has(term)) &&
          (next.score < LEAST.shareOfRival * score || gistOf(entry) === gistOf(next.entry)),
      );
      if (!addsNothing && chosen.length < MOST_SUGGESTIONS) chosen.push(next);
    }
    return chosen.map(({ entry }) => `${entry.keyword} ${this.filled(entry, written)}`.trim());
  }

  /** The phrases that are about as many of these words as any is, those that say them first. */
  search(words: string): Phrase[] {
    const terms = this.known(meaningOf(words).terms);
    const found = this.entries.map(({ phrase, weights }) => {
      const each = terms.flatMap((term) => weights.get(term) ?? []);
      return { phrase, terms: each.length, weight: sum(each) };
    });
    const most = Math.max(1, ...found.map((each) => each.terms));
    const best = found.filter((each) => each.terms === most).sort((a, b) => b.weight - a.weight);
    return [...new Set(best.flatMap(({ phrase }) => phrase ?? []))];
  }

  /** A word that no phrase has is taken for a slip, or else left out. */
  private known(terms: Set<string>): string[] {
    const words = this.entries.flatMap(({ example }) => example.toLowerCase().match(/[a-z]+/g) ?? []);
    const mended = (term: string): string[] => {
      const meant = words
        .filter((word) => isSlip(term, word))
        .flatMap((word) => [...termsOf(word)].filter((each) => this.rarity.has(each)));
      return meant.sort((a, b) => this.rarity.get(a)! - this.rarity.get(b)!).slice(0, 1);
    };
    return [...new Set([...terms].flatMap((term) => (this.rarity.has(term) ? term : mended(term))))];
  }

  /** How much of the step the entry covers, and to a lesser degree how much of the entry the step does. */
  private likeness(terms: string[], { reading, weights }: IndexedPhrase): number {
    const rarityOf = (term: string): number => this.rarity.get(term)!;
    const shared = terms.filter((term) => weights.has(term));
    if (!shared.some((term) => /^[a-z]/.test(term))) return 0;
    const covered = sum(shared.map((term) => rarityOf(term) * weights.get(term)!)) / sum(terms.map(rarityOf));
    const own = [...reading.terms];
    const said = sum(own.filter((term) => terms.includes(term)).map(rarityOf)) / sum(own.map(rarityOf));
    return covered * (0.3 + 0.7 * said);
  }

  private filled({ phrase, example, reading }: IndexedPhrase, written: StepMeaning): string {
    if (!phrase) return example;
    const [first = '', ...below] = example.split('\n');
    const [texts, numbers, json] = [[...written.texts], numbersFor(reading, written), [...written.json]];
    const values = new RegExp(`\\{".*\\}|\\[.*\\]|${QUOTED.source}|${NUMBERS.source}|\\bo(?:n|ff)$|^top_k`, 'g');
    let step = first.replaceAll(values, (value) => {
      if (value === 'on' || value === 'off') return written.negative ? 'off' : 'on';
      if (value === 'top_k') return written.field ?? value;
      return (value.startsWith('"') ? texts : /^[{[]/.test(value) ? json : numbers).shift() ?? value;
    });
    if (written.settings && reading.settings && phrase.pattern.endsWith('{with-settings}'))
      step = step.slice(0, step.lastIndexOf('"') + 1) + written.settings;
    const fits = this.definitions.some(({ expression }) => expression.match(step));
    const strictness = phrase.pattern.endsWith('{strictness}') ? (written.strictness ?? reading.strictness) : undefined;
    return [(fits ? step : first).replace(STRICTNESS, '') + (strictness ?? ''), ...below].join('\n');
  }
}

function entryOf(keyword: string, example: string, phrase?: Phrase): IndexedPhrase {
  const reading = meaningOf(example.split('\n')[0]!);
  const weigh = (terms: Iterable<string>, weight: number): [string, number][] =>
    [...terms].map((term) => [term, weight]);
  const weights = new Map([
    ...weigh(termsOf(`${phrase?.topic ?? ''} ${phrase?.meaning.replace(/^The same\b/, '') ?? ''}`), WEIGHT.meaning),
    ...weigh(termsOf(phrase?.pattern ?? ''), WEIGHT.pattern),
    ...weigh(reading.terms, 1),
  ]);
  return { phrase, keyword: keyword === 'Unknown' ? '' : keyword, example, reading, weights };
}

/**
 * A number replaces the example's number that stands beside the same word. If the step and the example have equally
 * many, every number is placed.
 */
function numbersFor(example: StepMeaning, written: StepMeaning): string[] {
  const asMany = written.numbers.length === example.numbers.length;
  return example.numbers.map(({ value, beside }, place) => {
    const alike = written.numbers.find((each) => [...each.beside].some((term) => beside.has(term)));
    return (alike ?? (asMany ? written.numbers[place] : undefined))?.value ?? value;
  });
}

function gistOf({ reading }: IndexedPhrase): string {
  return [...reading.terms].sort().join();
}

function priorOf({ keyword, example }: IndexedPhrase, written: string | undefined): number {
  const isOther = written !== undefined && keyword !== '' && keyword !== written;
  const kind = isOther ? ([keyword, written].includes('Then') ? FACTOR.checkForAction : FACTOR.otherKind) : 1;
  return kind * (FIRST_STEPS.includes(example) ? FACTOR.first : 1);
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
