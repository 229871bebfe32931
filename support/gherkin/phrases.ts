// What our own steps say about themselves. It travels in the options of Cucumber's step definitions.

/** The examples that a first feature is made of. */
export const FIRST_STEPS = [
  '4 slots',
  'the seed is 42',
  'the temperature is 0',
  '16 max tokens',
  'a prompt "Once upon a time"',
  '4 prompts "Once upon a time" with seed 42',
  'the prompt "Once upon a time" with seeds 1, 2 and 3',
  'the requests start together',
  'the requests are sent one after another',
  'all responses are identical',
  'the outputs differ',
  'each answer is the same as alone, drift aside',
];

interface About {
  topic: string;
  meaning: string;
  /** Each without its keyword. A pattern that is plain text is its own example. */
  examples: string[];
}

interface StepOptions {
  timeout: number;
  about: About;
}

/** The part of a definition of Cucumber's that we read. */
export interface StepDefinition {
  keyword: string;
  pattern: string | RegExp;
  expression: { match(text: string): readonly Argument[] | null };
  options: Partial<StepOptions>;
  unwrappedCode: (...values: unknown[]) => unknown;
}

export interface Argument {
  getValue(world: unknown): unknown;
}

export interface Phrase extends About {
  keyword: string;
  /** A Cucumber expression. */
  pattern: string;
}

/**
 * Returns the function that makes the options of a topic's steps. They turn Cucumber's time limit off, and rely on the
 * engine's: Cucumber would only stop waiting for a step, and leave its server running.
 */
export function topic(name: string): (meaning: string, ...examples: string[]) => StepOptions {
  return (meaning, ...examples) => ({ timeout: -1, about: { topic: name, meaning, examples } });
}

/** Our own phrases, in the order of their definitions. Their code only builds a plan, so a feature can be tried dry. */
export function phrasesOf(definitions: readonly StepDefinition[]): Phrase[] {
  return definitions.flatMap((definition) => {
    const { keyword, options } = definition;
    if (!options.about) return [];
    const pattern = String(definition.pattern);
    const examples = options.about.examples.length > 0 ? options.about.examples : [pattern];
    return [{ ...options.about, examples, keyword, pattern }];
  });
}
