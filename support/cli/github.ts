import { existsSync, realpathSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { isAbsolute, relative, resolve, sep } from 'node:path';

import { messageOf } from '../core/errors.js';
import { PACKAGE_ROOT } from '../core/package.js';
import type { Result, Run } from '../core/run.js';
import { masked } from '../core/secrets.js';
import type { Against } from '../report/context.js';
import { renderAnnotations } from '../report/github.js';
import { renderMarkdown } from '../report/markdown.js';
import type { Console } from './console.js';

/** Under GitHub Actions, prints the annotations and adds to the job summary. Elsewhere it does nothing. */
export async function tellGithub(console: Console, folder: string, run: Run, against?: Against): Promise<void> {
  const { cwd, env } = console.surroundings;
  if (env.GITHUB_ACTIONS !== 'true') return;
  const workspace = env.GITHUB_WORKSPACE || cwd;
  const annotations = renderAnnotations(run, against, folder, (result) => locate(result, cwd, workspace));
  if (annotations !== '') console.print(annotations);
  if (!env.GITHUB_STEP_SUMMARY) return;
  // The verdict stands whether or not the summary can be written.
  await appendFile(env.GITHUB_STEP_SUMMARY, `${renderMarkdown(masked(run), masked(against), folder)}\n`).catch(
    (error: unknown) =>
      console.warn(`GITHUB_STEP_SUMMARY cannot be written (${messageOf(error)}). The same text is in summary.md.`),
  );
}

function locate({ file, shipped }: Result, cwd: string, workspace: string): string | undefined {
  const path = resolve(shipped ? PACKAGE_ROOT : cwd, file);
  if (!existsSync(path) || !existsSync(workspace)) return undefined;
  const inside = relative(realpathSync(workspace), realpathSync(path));
  const parts = inside.split(sep);
  return isAbsolute(inside) || parts[0] === '..' || parts.includes('node_modules') ? undefined : parts.join('/');
}
