export default { import: ['dist/steps/index.js'], publish: false, tags: 'not @exhaustive' };
