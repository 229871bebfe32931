// Reads a project as the Cucumber extension of an editor does.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

import { ExpressionBuilder, getGherkinDiagnostics } from '@cucumber/language-service';
import { WasmParserAdapter } from '@cucumber/language-service/wasm';

/** By the first of the globs in the project's own settings, which is the one for Lockstep's steps. */
export async function editorIn(project) {
  const [glob] = JSON.parse(readFileSync(join(project, '.vscode/settings.json'), 'utf8'))['cucumber.glue'];
  const folder = join(project, dirname(glob));
  const sources = readdirSync(folder)
    .filter((name) => name.endsWith(extname(basename(glob))))
    .map((name) => join(folder, name))
    .map((path) => ({ languageName: 'tsx', uri: pathToFileURL(path).href, content: readFileSync(path, 'utf8') }));
  const parser = new WasmParserAdapter(
    fileURLToPath(new URL('node_modules/@cucumber/language-service/dist', import.meta.url)),
  );
  await parser.init();
  const { expressionLinks, errors } = new ExpressionBuilder(parser).build(sources, []);
  const expressions = expressionLinks.map(({ expression }) => expression);
  return {
    errors: errors.map(({ message }) => message),
    patterns: expressions.map(({ source }) => source),
    complaintsOf: (feature) => getGherkinDiagnostics(feature, expressions).map(({ message }) => message),
  };
}
