/** `count(3, 'request')` is "3 requests". */
export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** A measured size, to two significant digits. */
export function figure(size: number): string {
  if (size === 0) return '0';
  return Math.abs(size) < 1e-3 ? size.toExponential(1) : String(Number(size.toPrecision(2)));
}

export function shorten(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  return `${text.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function lastLines(text: string, most: number): string[] {
  return text
    .split('\n')
    .filter((line) => line.trim() !== '')
    .slice(-most);
}
