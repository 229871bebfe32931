// Preloaded into the harness, to report its own CPU time and the memory that it still holds, without the servers'.
const { writeFileSync } = require('node:fs');

process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  globalThis.gc();
  writeFileSync(
    process.env.BENCH_USAGE,
    JSON.stringify({
      cpuMs: (user + system) / 1000,
      heapBytes: process.memoryUsage().heapUsed,
      peakBytes: process.resourceUsage().maxRSS * 1024,
    }),
  );
});
