import { importSteps } from './library.js';

await importSteps();
