/** What a binary's --help says that it takes. A program that prints no help is taken for a recent build. */
export class Help {
  private readonly entries = new Map<string, string>();

  constructor(text: string) {
    for (const entry of text.split(/\n(?= {0,9}--?[a-z])/i)) {
      const names = /^ *(?:--?[a-z][\w.-]*(?: [A-Z_]+(?=,))?(?:, *|\s|$))+/i.exec(entry)?.[0] ?? '';
      // Recent builds go on listing a removed flag, to say what replaces it.
      if (entry.includes('has been removed')) continue;
      for (const name of names.match(/--?[a-z][\w.-]*/gi) ?? []) this.entries.set(name, entry);
    }
  }

  get flags(): string[] {
    return [...this.entries.keys()];
  }

  lists(flag: string): boolean {
    return this.entries.has(flag);
  }

  has(flag: string): boolean {
    return !this.lists('-m') || this.lists(flag);
  }

  says(flag: string, pattern: RegExp): boolean {
    return !this.lists('-m') || pattern.test(this.entries.get(flag) ?? '');
  }
}

/** Whether this is the help of `llama`, which lists subcommands and no flags. */
export function offersServe(text: string): boolean {
  return /^ +serve\s/m.test(text) && !new Help(text).lists('-m');
}
