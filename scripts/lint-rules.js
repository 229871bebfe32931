// The linter's rules for the layers that docs/architecture.md describes.
import { readFileSync } from 'node:fs';
import { dirname, resolve, sep } from 'node:path';

export const LAYERS =
  'core checkers runs report cache model backends plan store engine reproduce search own-requests gherkin compare cli'.split(
    ' ',
  );
/** The parts of backends/ that know no particular server. */
const NEUTRAL = ['shared', 'target.ts', 'target.js'];
const PACKAGES = { '@cucumber': 'gherkin' };

const options = JSON.parse(readFileSync(new URL('../fixtures/llama-options.json', import.meta.url), 'utf8'));
/** A field with no underscore, such as "seed", is an ordinary word too. */
const FIELDS = new Set(options.flatMap(({ fields = [] }) => fields.filter((field) => field.includes('_'))));
const OWN_FLAGS = new Set(['--timeout', '--tolerance']);

const partsUnderSupport = (path) =>
  path.includes(`${sep}support${sep}`) ? path.split(`${sep}support${sep}`).at(-1).split(sep) : [];

function importMistake(file, source) {
  const [layer, folder] = partsUnderSupport(file);
  if (!LAYERS.includes(layer)) return undefined;
  if (!source.startsWith('.')) {
    const [name, inner] = source.split('/');
    if (name === 'undici' && inner) return "Import only undici's public API.";
    if (/^node:https?$/.test(source)) return 'Send requests through undici.';
    return PACKAGES[name] && PACKAGES[name] !== layer ? `Only ${PACKAGES[name]}/ imports ${name}.` : undefined;
  }
  const [other, otherFolder] = partsUnderSupport(resolve(dirname(file), source));
  if (!LAYERS.slice(0, LAYERS.indexOf(layer) + 1).includes(other))
    return 'A folder imports only from the layers before it.';
  if (other !== 'backends' || NEUTRAL.includes(otherFolder)) return undefined;
  if (layer === 'engine' || (layer === 'backends' && NEUTRAL.includes(folder)))
    return 'Ask the backend through backends/target.ts.';
  return folder === 'llama' && otherFolder !== folder
    ? "Other backends may use llama.cpp's, and never the reverse."
    : undefined;
}

function serverTermIn(text) {
  const flags = text.match(/(?<![\w-])--?[a-z][\w-]*/g) ?? [];
  const route = /(?<![\w.\]})*/])\/[a-z][\w-]+/.exec(text)?.[0];
  return flags.find((flag) => !OWN_FLAGS.has(flag)) ?? route ?? text.match(/\w+/g)?.find((word) => FIELDS.has(word));
}

const layers = {
  create(context) {
    const check = ({ source }) => {
      const message = typeof source?.value === 'string' && importMistake(context.filename, source.value);
      if (message) context.report({ node: source, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};

const noServerTerms = {
  create(context) {
    const check = (node, text) => {
      const term = serverTermIn(text);
      if (term)
        context.report({ node, message: `${term} is a server's own term. Ask the backend for an intent or a fact.` });
    };
    return {
      Literal(node) {
        if (node.parent.source === node) return;
        if (node.regex) check(node, node.regex.pattern.replaceAll(/\[.*?\]|\\(?=\/)/g, ''));
        else if (typeof node.value === 'string') check(node, node.value);
      },
      TemplateElement: (node) => check(node, node.value.raw),
      Identifier: (node) => check(node, node.name),
    };
  },
};

/** The functions that make a verdict, and the measures that one rests on. */
const JUDGING = /^(passed|failed|inconclusive|unsupported|measure|fragilityOf|toleranceFor)$/;
const STATUS = /^(passed|failed|inconclusive|unsupported|error)$/;

const noVerdicts = {
  create(context) {
    const report = (node) =>
      context.report({ node, message: 'Only checkers/ and runs/ judge. Put this in a checker.' });
    const named = (node) => JUDGING.test((node.imported ?? node.local).name) && report(node);
    return {
      ImportSpecifier: named,
      ExportSpecifier: named,
      Property: (node) => node.key.name === 'status' && STATUS.test(node.value.value ?? '') && report(node),
    };
  },
};

export default {
  meta: { name: 'lockstep' },
  rules: { layers, 'no-server-terms': noServerTerms, 'no-verdicts': noVerdicts },
};
