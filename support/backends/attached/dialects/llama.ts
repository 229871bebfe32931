// A llama-server that is already running. It speaks the plans' own terms, so requests go as they are.
import { asObject, type Json, type JsonObject } from '../../../core/json.js';
import { LLAMA_REQUESTS } from '../../llama/beam-requests.js';
import { MEDIA_MARKER } from '../../llama/environment.js';
import { parseReply } from '../../llama/replies.js';
import type { Dialect } from './dialect.js';

/** A router serves several models, and each request must name one. */
export function runningLlama(isRouter: boolean, marker = MEDIA_MARKER): Dialect {
  return {
    name: 'llama.cpp',
    healthPath: '/health',
    mainRoutes: ['/completion'],
    notes: [],
    beamRequests: LLAMA_REQUESTS,
    coldFields: () => ({ cache_prompt: false }),
    translate: (request, model) => ({
      ...request,
      body: { ...(isRouter && { model }), ...withMarker(request.body, marker) },
    }),
    read: (_planned, sent, reply) => parseReply(sent, reply),
  };
}

/** A prompt with pictures marks their places in the way that this server chose at its launch. */
function withMarker(body: JsonObject, marker: string): JsonObject {
  const marked = Object.entries(body).flatMap(([field, value]): [string, Json][] => {
    const { prompt_string: text, ...rest } = asObject(value);
    return typeof text === 'string' ? [[field, { prompt_string: text.replaceAll(MEDIA_MARKER, marker), ...rest }]] : [];
  });
  return { ...body, ...Object.fromEntries(marked) };
}
