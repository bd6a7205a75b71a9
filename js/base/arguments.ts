// Checks on what callers pass. Each takes the name to use in its message, and returns the value typed.

import { AnchorlineError } from './error.js';
import { isWellFormed } from './surrogates.js';

/** The core's limit on each text, in UTF-16 units. Checking it here spares the copy. */
const MAX_TEXT_LENGTH = 32_000_000;
/** The limit on a Word or PDF file. */
const MAX_FILE_BYTES = 200_000_000;
/** Enough of a wrong value to recognise it, without a whole document ending up in a log. */
const MAX_QUOTED_LENGTH = 40;

export type Check<T> = (name: string, value: unknown) => T;
export type Checks<T> = { [K in keyof T]-?: Check<T[K]> };

function describe(value: unknown): string {
  if (typeof value === 'string') return value.length > MAX_QUOTED_LENGTH ? 'a long string' : JSON.stringify(value);
  if (value == null || typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (Array.isArray(value)) return 'an array';
  if (isBytes(value)) return 'bytes';
  return typeof value === 'object' ? `an object of type ${typeTag(value)}` : `a ${typeof value}`;
}

export function typeTag(value: unknown): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

export function reject(name: string, expected: string, value: unknown): never {
  throw new AnchorlineError('invalid-argument', `${name} must be ${expected}, but got ${describe(value)}`);
}

export function checkLength(name: string, length: number, most = MAX_TEXT_LENGTH): void {
  if (length <= most) return;
  const [actual, limit] = [length, most].map((count) => count.toLocaleString('en-US'));
  throw new AnchorlineError('too-large', `${name} has ${actual} UTF-16 units; the limit is ${limit}`);
}

export function text(name: string, value: unknown): string {
  if (typeof value !== 'string') reject(name, 'a string', value);
  checkLength(name, value.length);
  return value;
}

/** The tag also knows a Buffer, and an array from another realm. */
export function isBytes(value: unknown): value is Uint8Array {
  return ArrayBuffer.isView(value) && typeTag(value) === 'Uint8Array';
}

export function checkSize(name: string, bytes: Uint8Array, most: number): void {
  if (bytes.length <= most) return;
  const [actual, limit] = [bytes.length, most].map((count) => count.toLocaleString('en-US'));
  throw new AnchorlineError('too-large', `${name} has ${actual} bytes; the limit is ${limit}`);
}

export function fileBytes(name: string, value: unknown): Uint8Array {
  if (!isBytes(value)) reject(name, 'a Uint8Array', value);
  checkSize(name, value, MAX_FILE_BYTES);
  return value;
}

/** A string among the options. These reach the core through wasm-bindgen, which would alter a lone surrogate. */
export function phrase(name: string, value: unknown): string {
  const checked = text(name, value);
  return isWellFormed(checked) ? checked : reject(name, 'free of lone surrogates', value);
}

export function flag(name: string, value: unknown): boolean {
  return typeof value === 'boolean' ? value : reject(name, 'true or false', value);
}

/** Nothing tells what a function takes or gives, so its type is taken on trust. */
export function callback<F>(name: string, value: unknown): F {
  return typeof value === 'function' ? (value as F) : reject(name, 'a function', value);
}

export function oneOf<const T extends string>(...choices: T[]): Check<T> {
  const expected = `one of ${choices.map((choice) => `'${choice}'`).join(', ')}`;
  return (name, value) => (choices.includes(value as T) ? (value as T) : reject(name, expected, value));
}

export function list(name: string, value: unknown): unknown[] {
  return Array.isArray(value) ? value : reject(name, 'an array', value);
}

export function object(name: string, value: unknown): Record<string, unknown> {
  // The tag tells a Map, an array or a Promise from an object of options, even one from another realm.
  return typeTag(value) === 'Object' ? (value as Record<string, unknown>) : reject(name, 'an object', value);
}

/** An object whose members are all optional. The result is a copy, without the members that were undefined. */
export function optional<T extends object>(checks: Checks<T>): Check<T> {
  const byKey = new Map<string, Check<unknown>>(Object.entries(checks));
  return (name, value) => {
    const copy: Record<string, unknown> = {};
    const given = object(name, value);
    for (const key in given) {
      const check = byKey.get(key);
      if (!check) {
        const known = [...byKey.keys()].join(', ');
        throw new AnchorlineError('invalid-argument', `${name}.${key} is unknown; the options are ${known}`);
      }
      const member = given[key];
      if (member !== undefined) copy[key] = check(`${name}.${key}`, member);
    }
    return copy as T;
  };
}
