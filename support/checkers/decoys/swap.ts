// Other tokens for a set of prompts, such that every two share exactly as long a start as before.

interface Node {
  children: Map<number, Node>;
  /** What stands for this token, once that is settled. */
  decoy?: number;
}

export interface PromptsToSwap {
  swapped: number[][];
  /** These stay as they are, and so does whatever start another shares with one. */
  kept: number[][];
  /** No decoy may happen to go on as one of these does. */
  avoided: number[][];
}

/** Undefined if the prompts branch in more ways at one place than the pool has tokens. */
export function swapTokens({ swapped, kept, avoided }: PromptsToSwap, pool: readonly number[]): number[][] | undefined {
  const root: Node = { children: new Map() };
  for (const prompt of [...swapped, ...avoided]) pathOf(root, prompt);
  for (const prompt of kept) for (const [place, node] of pathOf(root, prompt).entries()) node.decoy = prompt[place];
  const decoys = swapped.map((prompt) =>
    pathOf(root, prompt).map((node, place, path) => {
      node.decoy ??= unusedAmong(path[place - 1] ?? root, pool, 31 * prompt[place]! + 17 * place);
      return node.decoy;
    }),
  );
  return decoys.every((prompt): prompt is number[] => !prompt.includes(undefined)) ? decoys : undefined;
}

export function sharedStart(a: readonly number[], b: readonly number[]): number {
  const parting = a.findIndex((token, place) => token !== b[place]);
  return parting < 0 ? a.length : parting;
}

function pathOf(root: Node, prompt: number[]): Node[] {
  let node = root;
  return prompt.map((token) => {
    if (!node.children.has(token)) node.children.set(token, { children: new Map() });
    return (node = node.children.get(token)!);
  });
}

function unusedAmong({ children }: Node, pool: readonly number[], start: number): number | undefined {
  const used = new Set([...children].flatMap(([token, { decoy }]) => [token, decoy]));
  for (let step = 0; step < pool.length; step++) {
    const token = pool[(start + step) % pool.length];
    if (!used.has(token)) return token;
  }
  return undefined;
}
