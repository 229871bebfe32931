// What --server takes in place of a path.

/** Stands for upstream's newest build. */
export const LATEST = 'latest';

export function isInstallable(text: string): boolean {
  return text === LATEST || isBuildName(text) || /^v\d+\.\d+\.\d+(-\w[\w.]*)?$/.test(text);
}

/** Whether the text is one of llama.cpp's builds, such as b9222. */
export function isBuildName(text: string): boolean {
  return /^b\d+$/.test(text);
}
