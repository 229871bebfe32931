export const SMALL = 'Given the generated model "small"';

const TWO = [
  SMALL,
  'And 8 max tokens to predict',
  'And 2 prompts "Hello"',
  'When the requests are sent one after another',
];

/** The steps of quick scenarios, whose outcomes depend on no CPU and no bug. */
export const PASSING = [...TWO, 'Then all predictions are equal'];
export const FAILING = [...TWO, 'Then all predictions are different'];
export const INCONCLUSIVE = [...PASSING, 'And drafts were accepted'];
export const GATED = [
  SMALL,
  'And 2 slots',
  'And 8 max tokens to predict',
  'And 3 prompts "Hello"',
  'When the requests start together',
  'Then every reply is whole',
];

/** Crashes b6999, and no build before or after it. */
export const REFUSED_NEIGHBOUR = `
  Scenario: A refused request spares its neighbour
    Given 2 slots
    And the server flags "--embeddings --pooling mean -b 64 -ub 64"
    And a request to "/embedding" with {"content": ${JSON.stringify(Array(8).fill(300))}}
    And a neighbour to "/embedding" with {"content": ${JSON.stringify(Array(100).fill(300))}}
    When the requests start together
    Then every reply is whole
`;

/** Fails on every build. */
export const OLD_FAULT = `
  Scenario: An old fault
    Given 8 max tokens to predict
    And a prompt "Once upon a time"
    When the request is sent
    Then every text is "something else"
`;

/** Five scenarios that pass on every build. */
export const SEEDS = `
  Scenario Outline: A seed repeats
    Given 8 max tokens to predict
    And 2 prompts "Once upon a time" with seed <seed>
    When the requests are sent one after another
    Then all predictions are equal

    Examples:
      | seed |
${[1, 2, 3, 4, 5].map((seed) => `      | ${seed}    |`).join('\n')}
`;

export function featureOf(...scenarios) {
  return `Feature: Mine\n${scenarios.join('')}`;
}

/** A feature with a scenario for each named list of steps. */
export function feature(scenarios) {
  const blocks = Object.entries(scenarios).map(
    ([name, steps]) => `  Scenario: ${name}\n${steps.map((step) => `    ${step}\n`).join('')}`,
  );
  return `Feature: Mine\n${blocks.join('')}`;
}
