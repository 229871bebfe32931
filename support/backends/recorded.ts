import { SetupError } from '../core/errors.js';
import type { Exchange, Parsed } from '../core/history.js';
import { asObject } from '../core/json.js';
import type { Request } from '../core/plan.js';
import type { ServerInfo } from '../core/run.js';
import { ATTACHED } from './attached/attached.js';
import { runningLlama } from './attached/dialects/llama.js';
import { ollama } from './attached/dialects/ollama.js';
import { openAiCompatible, sglang, vllm } from './attached/dialects/openai-compatible.js';
import { LAUNCHED } from './llama/launcher.js';
import { parseReply } from './llama/replies.js';
import type { Backend } from './target.js';

const DIALECTS = [runningLlama(false), ollama, vllm, sglang, openAiCompatible];

/** The backend that made a bundle, with the means to read its replies again. */
export function recordedBackend(
  info: ServerInfo,
  path: string,
): Backend & { read: (planned: Request, exchange: Exchange) => Parsed } {
  const dialect = DIALECTS.find(({ name }) => name === info.dialect);
  if (!dialect)
    throw new SetupError(
      `${path}: was recorded on "${info.dialect}", whose replies this release cannot read. Update Lockstep.`,
    );
  return {
    ...(info.launched ? LAUNCHED : ATTACHED),
    info,
    beamRequests: dialect.beamRequests,
    vet: () => {},
    read: (planned, { path: route, body, reply }) => {
      const sent = { ...planned, route, body: asObject(body) };
      return info.launched ? parseReply(sent, reply, info.alwaysAfterSampling) : dialect.read(planned, sent, reply);
    },
  };
}
