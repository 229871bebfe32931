import { defineHooks } from '../support/gherkin/hooks.js';

defineHooks();
