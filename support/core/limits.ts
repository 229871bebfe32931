const MIB = 1024 * 1024;

/** Every limit on input, set well above real use. docs/formats.md lists those that a user might meet. */
export const LIMITS = {
  featureBytes: 4 * MIB,
  /** Lines, table cells and tags. */
  featureParts: 200_000,
  knownBytes: 4 * MIB,
  requestsBytes: 64 * MIB,
  expandedBytes: 64 * MIB,
  storedBytes: 256 * MIB,
  replyBytes: 128 * MIB,
  nesting: 64,
  scenarios: 20_000,
  waveRequests: 1024,
  planActions: 10_000,
  /** All the requests of one scenario, as JSON. */
  planBytes: 32 * MIB,
  routedModels: 8,
  slots: 256,
  promptTokens: 1_000_000,
  /** Of any wait. */
  seconds: 86_400,
} as const;

/** Of a saved slot or a routed model, each of which becomes a file. */
export const NAME = /^\w[\w.-]*$/;

/** A path, which cannot name a host. */
export const ROUTE = /^\/(?!\/)[!-~]*$/;

/** The headers that frame a message, or say where it goes, are the client's own. */
export const HEADER = {
  name: /^(?!(?:host|connection|content-length|transfer-encoding|upgrade)$)[a-z][a-z\d-]*$/,
  value: /^[ -~]*$/,
};
