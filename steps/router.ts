import { withValues } from '../support/backends/llama/options.js';
import { MisplacedStep, SetupError } from '../support/core/errors.js';
import { LIMITS, NAME } from '../support/core/limits.js';
import type { Router } from '../support/core/plan.js';
import { splitWords } from '../support/core/shell.js';
import { Given } from '../support/gherkin/authoring.js';
import { topic } from '../support/gherkin/phrases.js';
import type { World } from '../support/gherkin/world.js';
import { generated } from '../support/model/catalogue.js';

const about = topic('A router');

Given(
  'a router with the generated model {string} in its folder as {string}',
  about(
    'Launches with --models-dir and no -m. A request picks a model with {"model": "alpha"}.',
    'a router with the generated model "small" in its folder as "alpha"',
  ),
  function (model: string, name: string) {
    offer(this, 'folder', name, model, []);
  },
);

Given(
  'a router with a preset {string} of the generated model {string} and the flags {string}',
  about(
    'Launches with --models-preset and no -m. Each flag becomes a line of the preset.',
    'a router with a preset "alpha" of the generated model "small" and the flags "--top-k 2"',
  ),
  function (name: string, model: string, flags: string) {
    offer(this, 'presets', name, model, presetOf(flags));
  },
);

Given(
  'every preset has the flags {string}',
  about(
    "The section [*]. A preset's own flags overrule these, and the server's flags overrule both.",
    'every preset has the flags "--top-k 2"',
  ),
  function (flags: string) {
    const { router } = this.plan.configuration;
    if (router?.from !== 'presets') throw new MisplacedStep('the router has no preset yet. Put one before this step.');
    this.plan.configure({ router: { ...router, flags: [...router.flags, ...presetOf(flags)] } });
  },
);

function offer({ plan }: World, from: Router['from'], name: string, model: string, flags: string[]): void {
  const { router = { from, models: [], flags: [] } } = plan.configuration;
  if (!NAME.test(name))
    throw new SetupError(`${JSON.stringify(name)} cannot name a model. Use letters, digits, dots and hyphens.`);
  if (router.from !== from)
    throw new SetupError('a router takes its models from presets or from a folder. Choose one.');
  if (router.models.some((each) => each.name === name))
    throw new SetupError(`the router has a model "${name}" already. Give this one another name.`);
  if (router.models.length >= LIMITS.routedModels)
    throw new SetupError(`a router holds at most ${LIMITS.routedModels} generated models. Split the scenario.`);
  const models: Router['models'] = [...router.models, { name, model: generated(model), flags }];
  plan.configure({ router: { ...router, models }, model: models[0]!.model, specialModel: true });
}

function presetOf(text: string): string[] {
  const words = splitWords(text);
  const unfit = withValues(words).find(([flag, ...values]) => !flag!.startsWith('-') || values.length > 1);
  if (unfit)
    throw new SetupError(`"${unfit.join(' ')}" cannot be a line of a preset. Write a flag, and at most one value.`);
  return words;
}
