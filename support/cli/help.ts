const EXAMPLES = [
  'run --quick --server build/bin/llama-server',
  'run --server build/bin/llama-server --tags @seeds',
  'run my.feature --watch',
  'run my.feature --model tiny.gguf -- -ub 1',
  'check requests.jsonl -- llama-server -m model.gguf -np 4',
  'check curl-commands.txt --url http://localhost:8080',
  'record --url http://localhost:8080 --out requests.jsonl',
  'tune requests.jsonl -- llama-server -m model.gguf -np 4 -kvu',
  'replay ba9cf101 --server b6999',
  'judge ba9cf101 --tolerance 0.1 --out runs/judged',
  'explain ba9cf101 --server b6999 --out case',
  'bisect case/minimal.json --builds b6441,b6999,b7126',
  'hunt --server build/bin/llama-server --minutes 20',
  'compare --quick --base base/bin/llama-server --head build/bin/llama-server',
  'report runs/1 runs/2 --out runs/merged',
  'coverage --server build/bin/llama-server',
  'init',
  'steps',
  'steps seed',
];

const BAD_USAGE = '2 bad usage, input or set-up';

export const USUAL_EXIT_CODES = `0 nothing new found; 1 a finding; ${BAD_USAGE}; 3 inconclusive, or nothing ran`;

export const OWN_EXIT_CODES: Record<string, string> = {
  check: `0 every request is stable; 1 one varies, is unseeded or differs from its pinned answer; ${BAD_USAGE}; 3 one is fragile or inconclusive`,
  tune: `0 a setting is confirmed; 1 none is stable, or a server died; ${BAD_USAGE}; 3 stopped too soon, or a request was left out`,
  explain: `0 explained; 1 a server died of another cause; ${BAD_USAGE}; 3 the finding did not show again`,
  bisect: `0 a change is named; 1 a server died of another cause; ${BAD_USAGE}; 3 nothing changes, or too few builds could tell`,
  compare: `0 no regression; 1 a regression, or changed behaviour; ${BAD_USAGE}; 3 undecided, or nothing was compared`,
  record: `130 after Ctrl-C, which is how it ends; ${BAD_USAGE}`,
  coverage: `0 listed; ${BAD_USAGE}`,
  init: `0 written, or already there; ${BAD_USAGE}`,
  steps: `0 listed; ${BAD_USAGE}`,
};

/** What follows the options in the help of a command, or of the whole program. */
export function helpTextOf(name: string): string {
  const own = EXAMPLES.filter((example) => example.split(' ')[0] === name);
  return [
    '',
    'Examples:',
    ...(own.length > 0 ? own : EXAMPLES).map((example) => `  lockstep ${example}`),
    '',
    'Flags after -- go to any server that is launched.',
    `Exit codes${own.length > 0 ? '' : ' of run'}: ${OWN_EXIT_CODES[name] ?? USUAL_EXIT_CODES}.`,
  ].join('\n');
}
