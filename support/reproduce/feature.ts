import type { Finding } from '../core/finding.js';
import { hashOf } from '../core/hash.js';
import type { Action, ActionOf, Check, Plan, Variation } from '../core/plan.js';
import { capital, count, shorten } from '../core/wording.js';
import { symptomOf } from '../report/symptoms.js';
import { visible } from '../report/text.js';
import { writeOutput } from '../store/output.js';
import { jsonLine } from './json-text.js';
import { checkPhrase, flagEffectPhrase, ownStepPhrase, requestPhrases, serverPhrases } from './phrases.js';

/** The name of a scenario that shows this finding. */
export function scenarioNameOf(finding: Finding): string {
  return capital(symptomOf(finding) ?? `${finding.kind}: ${shorten(finding.cause, 80)}`);
}

export interface FeatureHeading {
  feature: string;
  scenario: string;
  comments: string[];
}

type FeatureLine = [keyword: 'Given' | 'When' | 'Then', phrase: string];

export function writeFeature(path: string, plan: Plan, heading: FeatureHeading): Promise<void> {
  return writeOutput(path, { plan, heading }, (shown) => featureText(shown.plan, shown.heading));
}

/** A feature whose steps build this plan again. What no phrase can say exactly is written as JSON. */
export function featureText(plan: Plan, { feature, scenario, comments }: FeatureHeading): string {
  const heading = [`Feature: ${visible(feature)}`, '', ...comments.map((line) => `  # ${visible(line)}`)];
  const steps = featureSteps(plan).map((line) => `    ${line}`);
  return `${[...heading, `  Scenario: ${visible(scenario)}`, ...steps].join('\n')}\n`;
}

/** Line by line. */
export function featureSteps(plan: Plan): string[] {
  const { tolerance, timeoutSeconds } = plan;
  const steps = [
    ...given(['requests are sent exactly as written']),
    ...given(tolerance === undefined ? [] : [`a tolerance of ${tolerance}`]),
    ...given(timeoutSeconds === undefined ? [] : [`a time limit of ${count(Math.ceil(timeoutSeconds), 'second')}`]),
    ...stepsOf(withFlagsInLaunches(plan)),
  ];
  return steps.flatMap(([keyword, phrase], index) => {
    const word = steps[index - 1]?.[0] === keyword ? 'And' : keyword;
    return `${word} ${phrase.replaceAll('\n', '\n  ')}`.split('\n');
  });
}

/** A feature has no command line, so the flags that followed `--` join those of every server, references included. */
export function withFlagsInLaunches({ actions, flags }: Plan): Action[] {
  const varied = (vary: Variation): Variation =>
    vary.server?.flags ? { ...vary, server: { ...vary.server, flags: [...vary.server.flags, ...flags] } } : vary;
  const checked = (check: Check): Check => {
    if (check.type === 'matters') return { ...check, between: [varied(check.between[0]), varied(check.between[1])] };
    return check.type === 'alone' && check.vary ? { ...check, vary: varied(check.vary) } : check;
  };
  return actions.map((action) => {
    if (action.do === 'check') return { ...action, check: checked(action.check) };
    if (action.do !== 'launch') return action;
    return { ...action, server: { ...action.server, flags: [...action.server.flags, ...flags] } };
  });
}

function stepsOf(actions: Action[]): FeatureLine[] {
  const steps: FeatureLine[] = [];
  let running: string | undefined;
  for (let index = 0; index < actions.length; index++) {
    const [action, next] = [actions[index]!, actions[index + 1]];
    if (action.do === 'launch') {
      const phrases = serverPhrases(action.server);
      if (running === hashOf(action.server)) steps.push(['When', 'the server restarts']);
      else if (!phrases) steps.push(literally(action));
      else steps.push(...given([...(running ? ['a server listening on localhost:8080'] : []), ...phrases]));
      running = hashOf(action.server);
    } else if (action.do === 'require' || action.do === 'send') {
      const end = actions.findIndex((each, place) => place >= index && each.do !== 'require');
      const wave = actions[end];
      const required = actions.slice(index, end).filter((each) => each.do === 'require');
      const said = wave?.do === 'send' ? waveSteps(wave, required) : undefined;
      steps.push(...(said ?? [literally(action)]));
      if (said) index = end;
    } else if (action.do === 'check') {
      const both = next?.do === 'check' ? flagEffectPhrase(action.check, next.check) : undefined;
      const phrase = both ?? checkPhrase(action.check);
      steps.push(phrase === undefined ? literally(action) : ['Then', phrase]);
      if (both) index++;
    } else if (action.do === 'cut') {
      steps.push(['When', `the last ${count(action.bytes, 'byte')} of "${action.file}" are lost`]);
    } else steps.push(action.do === 'sleep' ? ['When', 'the server falls asleep'] : literally(action));
  }
  return steps;
}

function waveSteps({ how, requests }: ActionOf<'send'>, required: ActionOf<'require'>[]): FeatureLine[] | undefined {
  const isSingle = how === 'serial' && requests.length === 1;
  const ownStep = isSingle && required.length === 0 ? ownStepPhrase(requests[0]!) : undefined;
  if (ownStep) return [['When', ownStep]];
  if (how === 'serial' && requests.some(({ arrivesAt }) => arrivesAt)) return undefined;
  const waiting = [...required];
  const steps: FeatureLine[] = [];
  for (const request of requests) {
    const phrases = requestPhrases(request);
    if (!phrases) return undefined;
    while (waiting[0] && hashOf(waiting[0].request) === hashOf(request) && /^\w*$/.test(waiting[0].echoes ?? '')) {
      const { echoes, gives } = waiting.shift()!;
      if (gives) phrases.push(`the server can find its ${gives}`);
      else phrases.push(echoes === undefined ? 'the server supports it' : `the server knows its field "${echoes}"`);
    }
    steps.push(...given(phrases));
  }
  const sending = {
    serial: isSingle ? 'the request is sent' : 'the requests are sent one after another',
    together: 'the requests start together',
    race: 'the requests race',
  };
  return waiting.length === 0 ? [...steps, ['When', sending[how]]] : undefined;
}

function literally(action: Action): FeatureLine {
  return [
    action.do === 'check' ? 'Then' : action.do === 'launch' ? 'Given' : 'When',
    `the plan goes on with ${jsonLine(action)}`,
  ];
}

function given(phrases: string[]): FeatureLine[] {
  return phrases.map((phrase) => ['Given', phrase]);
}
