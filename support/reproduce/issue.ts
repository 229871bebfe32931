import type { Bundle } from '../core/bundle.js';
import type { Explanation, Workaround } from '../core/explanation.js';
import type { Kind } from '../core/kind.js';
import type { Action, Request } from '../core/plan.js';
import { joinWords } from '../core/shell.js';
import { count, shorten } from '../core/wording.js';
import { excerptOf, lastWordsOf } from '../report/account.js';
import { code, fence } from '../report/markdown-code.js';
import { listOf } from '../report/text.js';
import { machineOf, variablesOf } from '../runs/machine.js';
import { jsonLine } from './json-text.js';

const SYMPTOMS: Record<Kind, string> = {
  drift: 'the same request gets slightly different probabilities',
  setting: 'a setting is accepted and does not have its effect',
  sampler: 'the seed does not decide the sampled tokens',
  state: 'an answer depends on other requests',
  delivery: 'a valid request does not get its whole answer',
  hang: 'a request is never answered',
  crash: 'the server dies',
};
const LONGEST_BODY = 1500;
const MOST_REQUESTS = 12;

export interface IssueFacts {
  /** What the server's --version prints. */
  version: string;
  /** The arguments of each launch in the plan, with files by the names that they have beside the script. */
  commands: string[][];
  files: string[];
}

/** A bug report for the server's maintainers, who need not have heard of Lockstep. */
export function renderIssue(explanation: Explanation, { plan, machine, server }: Bundle, facts: IssueFacts): string {
  const { finding, trials, cures, noCures, script } = explanation;
  const [expected, actual] = excerptOf(finding.difference);
  const generated = plan.actions.some((action) => action.do === 'launch' && action.server.model.kind === 'generated');
  const settings = (list: Workaround[]): string[] => list.map((setting) => code(workaroundText(setting)));
  const log = lastWordsOf(finding).map((line) => shorten(line, 300));
  return `${[
    `# server: ${SYMPTOMS[finding.kind]}${finding.kind === 'crash' ? ` with ${code(shorten(finding.cause, 80))}` : ''}`,
    '## Version',
    fence('text', [...facts.version.split('\n'), `${machine.platform}, ${machineOf(machine)}`, ...variablesOf(server)]),
    '## What happens',
    fence('text', [finding.summary, ...finding.details]),
    fence('diff', expected === undefined ? [] : [`- ${expected}`, `+ ${actual}`]),
    `It happened in ${trials.failed} of ${count(trials.total, 'trial')}.`,
    ...(finding.difference ? ['A request "alone" is the only one that a freshly started server gets.'] : []),
    '## Steps to reproduce',
    ...stepsOf(plan.actions, [...facts.commands]),
    `The attached ${code('repro.sh')} does all this with a shell and curl. It exits 1 while the bug is there, and 0 once it is gone.` +
      (script === 'confirmed' ? '' : ' It has not been seen to do so on this build.'),
    fence('sh', ['sh repro.sh path/to/llama-server']),
    `Keep ${listOf(facts.files.map(code))} beside it.${generated ? ' The model has random weights, so its text is nonsense.' : ''}`,
    '## What changes it',
    cures.length > 0 ? 'Each of these makes it go away:' : 'No setting that was tried makes it go away.',
    settings(cures)
      .map((item) => `- ${item}`)
      .join('\n'),
    noCures.length > 0 ? `These do not: ${settings(noCures).join(', ')}.` : '',
    ...(log.length > 0 ? ['## Log', fence('text', log)] : []),
  ]
    .filter((block) => block !== '')
    .join('\n\n')}\n`;
}

export function workaroundText({ serverFlags, requestFields }: Workaround): string {
  const fields = Object.keys(requestFields).length > 0 ? jsonLine(requestFields) : '';
  return [joinWords(serverFlags), fields].filter((part) => part !== '').join(' with ');
}

function stepsOf(actions: Action[], commands: string[][]): string[] {
  let sent = 0;
  const shown = ({ route, method, body, rawBody, arrivesAt, cancelAfter, renderChat }: Request): string[] => {
    const remarks = [
      `request ${++sent}`,
      ...(arrivesAt ? [`arriving at decode step ${arrivesAt}`] : []),
      ...(cancelAfter ? [`closed by the client after ${count(cancelAfter, 'event')}`] : []),
      ...(renderChat ? ['its messages put through /apply-template'] : []),
    ];
    const lines = [`# ${remarks.join(', ')}`, `${method ?? 'POST'} ${route}`];
    if (sent > MOST_REQUESTS) return sent === MOST_REQUESTS + 1 ? ['# The rest are in repro.sh.'] : [];
    return method ? lines : [...lines, shorten(rawBody ?? jsonLine(body), LONGEST_BODY)];
  };
  const steps: [lead: string, language: string, lines: string[]][] = [];
  for (const action of actions) {
    if (action.do === 'launch') {
      const lead = steps.length === 0 ? 'Start the server:' : 'Start the server again:';
      steps.push([lead, 'sh', [joinWords(['llama-server', ...(commands.shift() ?? [])])]]);
    } else if (action.do === 'cut') {
      steps.push([`Cut the last ${count(action.bytes, 'byte')} off the saved file ${code(action.file)}.`, '', []]);
    } else if (action.do === 'send') {
      const lead = {
        serial: 'Send each of these once the one before is answered:',
        together: 'Send these so that they are queued, in this order, before the server takes any:',
        race: 'Send these at the same time:',
      }[action.how];
      const lines = action.requests.flatMap(shown);
      if (action.how === 'serial' && steps.at(-1)?.[0] === lead) steps.at(-1)![2].push(...lines);
      else if (lines.length > 0) steps.push([lead, 'http', lines]);
    }
  }
  return steps.flatMap(([lead, language, lines]) => [lead, fence(language, lines)]);
}
