// Jest's jsdom has no TextEncoder or TextDecoder. The build points every use of those names here, wasm-bindgen's
// too, so that the host's globals stay as they are. The substitutes do only what the engine asks of them.

const MAX_BYTES_PER_UNIT = 3;
/** The marks of a sequence's first byte, by how many bytes follow it. */
const LEAD = [0, 0xc0, 0xe0, 0xf0] as const;

class Encoder {
  encode(text: string): Uint8Array {
    const bytes = new Uint8Array(text.length * MAX_BYTES_PER_UNIT);
    return bytes.subarray(0, this.encodeInto(text, bytes).written);
  }

  encodeInto(text: string, bytes: Uint8Array): { read: number; written: number } {
    let [read, written] = [0, 0];
    while (read < text.length) {
      let point = text.codePointAt(read) ?? 0;
      if (point >= 0xd800 && point <= 0xdfff) point = 0xfffd;
      const following = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
      if (written + following >= bytes.length) break;
      bytes[written++] = LEAD[following] | (point >> (6 * following));
      for (let left = following - 1; left >= 0; left--) bytes[written++] = 0x80 | ((point >> (6 * left)) & 0x3f);
      read += point > 0xffff ? 2 : 1;
    }
    return { read, written };
  }
}

const ESCAPES = Array.from({ length: 256 }, (_, byte) => `%${byte.toString(16).padStart(2, '0')}`);

class Decoder {
  /** Rust's strings are always valid UTF-8. */
  decode(bytes: Uint8Array = new Uint8Array()): string {
    return decodeURIComponent(Array.from(bytes, (byte) => ESCAPES[byte]).join(''));
  }
}

const host: Partial<typeof globalThis> = globalThis;

// Some polyfills lack `encodeInto`.
export const TextEncoder = host.TextEncoder?.prototype.encodeInto ? host.TextEncoder : Encoder;
// Node's own knows every encoding, and can be had from version 20.16.
export const TextDecoder = host.TextDecoder ?? host.process?.getBuiltinModule?.('util').TextDecoder ?? Decoder;
