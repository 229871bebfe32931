const MIB = 1024 * 1024;

/** Every limit on input, set well above real use. docs/formats.md lists them. */
export const LIMITS = {
  featureBytes: 4 * MIB,
  /** Lines, table cells and tags. */
  featureParts: 200_000,
  knownBytes: 4 * MIB,
  expandedBytes: 64 * MIB,
  storedBytes: 256 * MIB,
  replyBytes: 128 * MIB,
  nesting: 64,
  scenarios: 20_000,
  waveRequests: 1024,
  planActions: 10_000,
  /** All the requests of one scenario, as JSON. */
  planBytes: 32 * MIB,
  slots: 256,
  promptTokens: 1_000_000,
} as const;
