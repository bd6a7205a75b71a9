// UTF-8 cannot hold a lone surrogate, yet two different ones must compare as different. So when any text of a
// call has one, each travels as a stand-in from an unassigned plane. A real character of the stand-ins' range
// then travels as the stand-ins of its two surrogates, which keeps the mapping reversible and every offset
// in place. src/wasm/offsets.rs knows the same range.

const STAND_IN_SHIFT = 0xdf000 - 0xd800;
const LONE_SURROGATE = /[\ud800-\udfff]/u;
const NEEDS_STAND_IN = /[\ud800-\udfff\u{df000}-\u{df7ff}]/gu;
const STAND_IN = /[\u{df000}-\u{df7ff}]/gu;
/** `replace` lists all its matches first, which for millions of them can exhaust the heap. */
const CHUNK_LENGTH = 1 << 16;

const native = (String.prototype as { isWellFormed?: (this: string) => boolean }).isWellFormed;

export function isWellFormed(text: string): boolean {
  return native ? native.call(text) : !LONE_SURROGATE.test(text);
}

function replaceInChunks(text: string, pattern: RegExp, replace: (match: string) => string): string {
  let result = '';
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = start + CHUNK_LENGTH;
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    result += text.slice(start, end).replace(pattern, replace);
  }
  return result;
}

export function withStandIns(text: string): string {
  const standIn = (unit: string) => String.fromCodePoint(unit.charCodeAt(0) + STAND_IN_SHIFT);
  return replaceInChunks(text, NEEDS_STAND_IN, (match) => match.split('').map(standIn).join(''));
}

export function withoutStandIns(text: string): string {
  return replaceInChunks(text, STAND_IN, (match) => String.fromCharCode((match.codePointAt(0) ?? 0) - STAND_IN_SHIFT));
}
