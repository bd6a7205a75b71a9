import { checkLength, text as checkText, optional, phrase, reject } from '../base/arguments.js';
import type { PatchOptions } from '../base/types.js';
import { call } from '../runtime/runtime.js';

/** More lines than any text has, and still within the core's 32-bit integers. */
const WHOLE_TEXT = 2 ** 31 - 1;

/** The core's limit on a patch that starts as `createPatch` starts it. It holds two texts. */
const MAX_PATCH_LENGTH = 200_000_000;

function checkPatch(value: unknown): string {
  if (typeof value !== 'string' || !value.startsWith('--- ')) return checkText('patch', value);
  checkLength('patch', value.length, MAX_PATCH_LENGTH);
  return value;
}

function fileName(name: string, value: unknown): string {
  return phrase(name, value) || reject(name, 'a file name', value);
}

const checkOptions = optional<PatchOptions>({
  context: (name, value) =>
    typeof value === 'number' && value >= 0 && Math.floor(value) === value
      ? Math.min(value, WHOLE_TEXT) | 0
      : reject(name, 'a whole number, 0 or more', value),
  oldName: fileName,
  newName: fileName,
});

/** A unified diff that `git apply`, GNU patch and `applyPatch` accept. Equal texts give the empty string. */
export function createPatch(oldText: string, newText: string, options?: PatchOptions): string {
  const inputs = [checkText('oldText', oldText), checkText('newText', newText)];
  const { context, oldName, newName } = options === undefined ? {} : checkOptions('options', options);
  return call('diff', inputs, (engine) =>
    engine.fromCore(engine.core.createPatch(context, engine.toCore(oldName), engine.toCore(newName))),
  );
}

/**
 * Applies a unified diff for one file. A hunk that has shifted goes to the nearest place where all its lines match.
 * Throws 'patch-mismatch' if any hunk fits nowhere, and 'invalid-patch' if the patch cannot be read.
 */
export function applyPatch(text: string, patch: string): string {
  const inputs = [checkText('text', text), checkPatch(patch)];
  return call('diff', inputs, (engine) => engine.fromCore(engine.core.applyPatch()));
}
