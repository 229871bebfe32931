import { answersFeature } from './answers.js';
import { type Feature, featureText } from './gherkin.js';
import { historiesFeature } from './histories.js';
import { limitsFeature } from './limits.js';
import { memoryFeature } from './memory.js';
import { mistakesFeature } from './mistakes.js';
import { pairsFeature } from './pairs.js';
import { runningOutFeature } from './running-out.js';
import { soaksFeature } from './soaks.js';
import { valuesFeature } from './values.js';
import { workFeature } from './work.js';

const FEATURES: Record<string, () => Feature> = {
  values: valuesFeature,
  answers: answersFeature,
  pairs: pairsFeature,
  memory: memoryFeature,
  histories: historiesFeature,
  limits: limitsFeature,
  'running-out': runningOutFeature,
  work: workFeature,
  mistakes: mistakesFeature,
  soaks: soaksFeature,
};

/** Each file's text, by its path in the package. */
export function generatedFeatures(): [path: string, text: string][] {
  return Object.entries(FEATURES).map(([name, make]) => [`features/generated/${name}.feature`, featureText(make())]);
}
