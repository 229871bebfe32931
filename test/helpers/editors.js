const utf16 = (text) => Buffer.from(text, 'utf16le');

/** The ways in which editors save a text. Each gives the file's bytes. */
export const SAVINGS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a BOM': (text) => Buffer.from(`\uFEFF${text}`),
  CRLF: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  'CRLF converted twice': (text) => Buffer.from(text.replaceAll('\n', '\r\r\n')),
  CR: (text) => Buffer.from(text.replaceAll('\n', '\r')),
  'UTF-16LE': (text) => utf16(`\uFEFF${text.replaceAll('\n', '\r\n')}`),
  'UTF-16BE': (text) => utf16(`\uFEFF${text}`).swap16(),
};
