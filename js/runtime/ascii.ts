// Wasm as a string, for the copies that the package carries inline.
//
// Base64 spells the same bytes in three ways, by where they fall, so gzip misses repeats and a download grows by a
// quarter. Here a byte is always spelt alike: the commonest by one character, and the rest by two. The string starts
// with the 256 bytes in that order. It is shorter than base64, and gzips to about the size that the wasm does.

/** None needs an escape in a script, or can end a <script>. */
const DIGITS = '!#%&()*+,-./0123456789:;=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_abcdefghijklmnopqrstuvwxyz{|}~';
/** The last two digits only come first in a pair, and add this once or twice. */
const SINGLES = DIGITS.length - 2;
const BYTES = 256;

const spell = (rank: number) =>
  `${rank < SINGLES ? '' : DIGITS[SINGLES + Math.floor(rank / SINGLES) - 1]}${DIGITS[rank % SINGLES]}`;

export function toAscii(bytes: Uint8Array): string {
  const counts = new Uint32Array(BYTES);
  for (const byte of bytes) counts[byte] = (counts[byte] as number) + 1;
  const order = [...counts.keys()].sort((a, b) => (counts[b] as number) - (counts[a] as number));
  const spellings = [...counts.keys()].map((byte) => spell(order.indexOf(byte)));
  return order.map(spell).join('') + Array.from(bytes, (byte) => spellings[byte]).join('');
}

export function fromAscii(text: string): Uint8Array<ArrayBuffer> {
  const worth = new Uint8Array(0x80);
  for (let digit = 0; digit < DIGITS.length; digit++)
    worth[DIGITS.charCodeAt(digit)] = digit < SINGLES ? digit : SINGLES * (digit - SINGLES + 1);
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    let rank = worth[text.charCodeAt(at)] as number;
    if (rank >= SINGLES) rank += worth[text.charCodeAt(++at)] as number;
    bytes[length] = length++ < BYTES ? rank : (bytes[rank] as number);
  }
  return bytes.subarray(BYTES, length);
}

export function compileAscii(text: string): WebAssembly.Module {
  return new WebAssembly.Module(fromAscii(text));
}
