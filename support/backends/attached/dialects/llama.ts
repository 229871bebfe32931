// A llama-server that is already running. It speaks the plans' own terms, so requests go as they are.
import { LLAMA_REQUESTS } from '../../llama/beam-requests.js';
import { parseReply } from '../../llama/replies.js';
import type { Dialect } from './dialect.js';

/** A router serves several models, and each request must name one. */
export function runningLlama(isRouter: boolean): Dialect {
  return {
    name: 'llama.cpp',
    healthPath: '/health',
    mainRoutes: ['/completion'],
    notes: [],
    beamRequests: LLAMA_REQUESTS,
    translate: (request, model) => (isRouter ? { ...request, body: { ...request.body, model } } : request),
    read: (_planned, sent, reply) => parseReply(sent, reply),
  };
}
