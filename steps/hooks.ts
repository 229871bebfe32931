import { defineHooks } from '../support/gherkin/hooks.js';
import { defineParameterTypes } from '../support/gherkin/parameters.js';

defineHooks();
defineParameterTypes();
