/** What every function throws. The message names the cause, and the next call works as usual. */
export class AnchorlineError extends Error {
  override readonly name = 'AnchorlineError';

  /** The kind of failure. Later releases may add kinds. */
  readonly code:
    | 'invalid-argument'
    | 'too-large'
    | 'unsupported-format'
    | 'corrupt-document'
    | 'invalid-patch'
    | 'patch-mismatch'
    | 'wasm-unavailable'
    | 'internal';

  constructor(code: AnchorlineError['code'], message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}
