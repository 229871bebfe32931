import type { IFilterablePickle, Plugin } from '@cucumber/cucumber/api';

/** Has Cucumber run scenarios that are already parsed and selected, in place of those that it read. */
const plugin: Plugin<{ pickles: IFilterablePickle[] }> = {
  type: 'plugin',
  coordinator: ({ transform, options }) => transform('pickles:filter', () => options.pickles),
};

export default plugin;
