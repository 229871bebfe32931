import { SetupError } from '../support/core/errors.js';
import { When } from '../support/gherkin/authoring.js';
import { topic } from '../support/gherkin/phrases.js';
import { SOAKS, soakOf } from '../support/search/soaks/soak.js';

const about = topic('Soaks');

When(
  'the {word} soak with seed {size} is sent',
  about(
    `Launches a server of its own, and sends it a long run of requests for compare to judge. The kinds are ${Object.keys(SOAKS).join(', ')}.`,
    'the cache soak with seed 7 is sent',
  ),
  function (kind: string, seed: number) {
    if (!Object.hasOwn(SOAKS, kind))
      throw new SetupError(`there is no ${kind} soak. Use one of ${Object.keys(SOAKS).join(', ')}.`);
    const { server, actions } = soakOf(kind, seed);
    this.plan.newConfiguration();
    this.plan.configure(server);
    for (const action of actions) this.plan.add(action);
  },
);
