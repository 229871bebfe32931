// In the packed program, this takes the place of the slow polyfill through which Cucumber finds a step's values.
module.exports = (pattern, text) => (pattern.test(text) ? new RegExp(pattern, `d${pattern.flags}`).exec(text) : null);
