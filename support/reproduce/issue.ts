import type { Bundle } from '../core/bundle.js';
import type { Explanation, Workaround } from '../core/explanation.js';
import type { Launch } from '../core/history.js';
import type { Request } from '../core/plan.js';
import { joinWords } from '../core/shell.js';
import { count, listOf, shorten } from '../core/wording.js';
import { excerptOf, lastWordsOf } from '../report/account.js';
import { sentenceOn } from '../report/bugs.js';
import { code, fence } from '../report/markdown-code.js';
import { machineOf, variablesOf } from '../runs/machine.js';
import { jsonLine } from './json-text.js';
import { runsOf, type ShownRun } from './runs.js';
import { driftAdviceOn, type SeenOn, titleOf } from './titles.js';
import { valuesOf } from './values.js';
import { workaroundText } from './workaround.js';

const LONGEST_BODY = 1500;
const MOST_REQUESTS = 12;
const SYSTEMS: Record<string, string> = { linux: 'Linux', darwin: 'Mac', win32: 'Windows' };

export interface IssueFacts extends Omit<SeenOn, 'route'> {
  /** What the server's --version prints. */
  version: string;
  /** A launch's arguments, with files by the names that they have beside the script. */
  commandOf: (launch: Launch) => string[];
  files: string[];
}

/** The facts for a bug report, under the headings of llama.cpp's form. Its maintainers want the prose from the reporter. */
export function renderIssue(explanation: Explanation, bundle: Bundle, facts: IssueFacts): string {
  const { plan, machine, server, history } = bundle;
  const { finding, trials, cures, noCures, script } = explanation;
  const runs = runsOf(bundle);
  const [expectedText, actualText] = excerptOf(finding.difference);
  const { expected, actual } = valuesOf(bundle);
  const generated = plan.actions.some((action) => action.do === 'launch' && action.server.model.kind === 'generated');
  const settings = (list: Workaround[]): string => list.map((setting) => code(workaroundText(setting))).join(', ');
  const commandOf = (launch: Launch): string => joinWords(['llama-server', ...facts.commandOf(launch)]);
  const culprit = history.exchanges[finding.witness?.got.exchange ?? -1];
  const log = lastWordsOf(finding);
  const drift = driftAdviceOn(finding);
  return `${[
    `# ${titleOf(finding, { ...facts, route: culprit?.path })}`,
    drift === undefined ? '' : `> ${drift}`,
    ...(bundle.result.bugs ?? []).map((bug) => `> ${sentenceOn(bug)} Look for its report before you file this one.`),
    '### Name and Version',
    fence('text', [...facts.version.split('\n'), `${machine.platform}, ${machineOf(machine)}`, ...variablesOf(server)]),
    '### Operating systems',
    SYSTEMS[/^\w+/.exec(machine.platform)?.[0] ?? ''] ?? 'Other',
    '### Which llama.cpp modules do you know to be affected?',
    'llama-server',
    '### Command line',
    fence('sh', [...new Set(runs.flatMap(({ launches }) => launches.map(commandOf)))]),
    '### Problem description & steps to reproduce',
    fence('text', [finding.summary, ...finding.details]),
    fence('text', [`Expected: ${expected}`, `Actual:   ${actual}`]),
    fence('diff', expectedText === undefined ? [] : [`- ${expectedText}`, `+ ${actualText}`]),
    `Seen in ${trials.failed} of ${count(trials.total, 'trial')}.`,
    ...runs.flatMap((run, index) => [
      runs.length > 1 ? `**Run ${index + 1}${run.name.startsWith('alone') ? ', alone' : ''}**` : '',
      ...stepsOf(run, commandOf),
    ]),
    `${code('sh repro.sh path/to/llama-server')} does all this with curl. It exits 1 while the ${drift ? 'difference' : 'bug'} is there, and 0 once it is gone.` +
      (script === 'confirmed' ? '' : ' It has not been seen to do so on this build.'),
    `Keep ${listOf(facts.files.map(code))} beside it.${generated ? ' The model has random weights, so its text is nonsense.' : ''}`,
    cures.length > 0 ? 'Gone with each of these:' : 'No setting that was tried makes it go away.',
    cures.map((cure) => `- ${settings([cure])}`).join('\n'),
    noCures.length > 0 ? `Still there with each of these: ${settings(noCures)}.` : '',
    '### First Bad Commit',
    'Not known.',
    '### Relevant log output',
    log.length > 0 ? fence('text', log) : 'None: the server neither died nor hung.',
  ]
    .filter((block) => block !== '')
    .join('\n\n')}\n`;
}

function stepsOf({ actions, launches }: ShownRun, commandOf: (launch: Launch) => string): string[] {
  const commands = launches.map(commandOf);
  let sent = 0;
  const shown = ({
    route,
    method,
    body,
    rawBody,
    arrivesAt,
    follows,
    cancelAfter,
    leavesAfter,
    renderChat,
    headers = {},
  }: Request): string[] => {
    const remarks = [
      `request ${++sent}`,
      ...(arrivesAt ? [`arriving at decode step ${arrivesAt}`] : []),
      ...(follows ? ['sent once the one before it has its reply'] : []),
      ...(cancelAfter ? [`closed by the client after ${count(cancelAfter, 'event')}`] : []),
      ...(leavesAfter ? [`closed by the client after ${leavesAfter} s`] : []),
      ...(renderChat ? ['its messages put through /apply-template'] : []),
    ];
    const lines = [
      `# ${remarks.join(', ')}`,
      `${method ?? 'POST'} ${route}`,
      ...Object.entries(headers).map((header) => header.join(': ')),
    ];
    if (sent > MOST_REQUESTS) return sent === MOST_REQUESTS + 1 ? ['# The rest are in repro.sh.'] : [];
    return method ? lines : [...lines, shorten(rawBody ?? jsonLine(body), LONGEST_BODY)];
  };
  const steps: [lead: string, language: string, lines: string[]][] = [];
  for (const action of actions) {
    if (action.do === 'launch') {
      const lead = steps.length === 0 ? 'Start the server:' : 'Start the server again:';
      steps.push([lead, 'sh', commands.splice(0, 1)]);
    } else if (action.do === 'cut') {
      steps.push([`Cut the last ${count(action.bytes, 'byte')} off the saved file ${code(action.file)}.`, '', []]);
    } else if (action.do === 'sleep') {
      steps.push(['Wait until the server sleeps.', '', []]);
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
