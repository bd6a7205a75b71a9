// The entry `anchorline/worker`: the same functions, off the caller's thread.

import type * as api from './api.js';
import { callback, isBytes, optional, reject, typeTag } from './base/arguments.js';
import { AnchorlineError } from './base/error.js';
import type * as docx from './docx/api.js';
import type * as html from './hypertext/api.js';
import { clone } from './worker/node.js';
import { ARITY, type Name } from './worker/protocol.js';
import { Queue } from './worker/queue.js';

export interface Control {
  /** Aborting rejects the call with the signal's reason. Other calls still get their answers. */
  signal?: AbortSignal;
}

type Functions = typeof api & typeof docx & typeof html;
type WithoutOptions<P extends unknown[]> = P extends [infer First, ...infer Rest]
  ? [First, ...WithoutOptions<Rest>]
  : [];

/** Each function takes a `Control` last, with or without its options before it. */
export type Engine = {
  [N in Name]: (
    ...args:
      | [...Parameters<Functions[N]>, control?: Control]
      | [...WithoutOptions<Parameters<Functions[N]>>, control: Control]
  ) => Promise<ReturnType<Functions[N]>>;
} & {
  /** Stops the worker, and rejects unanswered calls and any later ones. */
  close(): void;
};

interface EngineOptions {
  /** Starts a new `Worker` on `anchorline/worker-script.js`, for hosts whose policy forbids one made from a blob. */
  worker?: () => { postMessage(message: unknown): void; terminate(): unknown };
}

const checkOptions = optional<EngineOptions>({ worker: callback });

const checkControl = optional<Control>({
  signal: (name, value) =>
    typeTag(value) === 'AbortSignal' ? (value as AbortSignal) : reject(name, 'an AbortSignal', value),
});

/** Removes the control from the end of the arguments. No function has an option named `signal`. */
function takeControl(name: Name, args: unknown[]): Control {
  while (args.length > 0 && args.at(-1) === undefined) args.pop();
  const last = args.at(-1);
  const isControl = args.length > ARITY[name] || (typeTag(last) === 'Object' && 'signal' in (last as object));
  return isControl ? checkControl('control', args.pop()) : {};
}

/** A call may wait for its turn, and by then the caller may have changed what it passed. */
function snapshot(value: unknown, index: number): unknown {
  if (typeof value === 'string') return value;
  // Cloning a view would copy the whole of the buffer behind it.
  if (isBytes(value)) return new Uint8Array(value);
  try {
    return clone(value);
  } catch (cause) {
    const message = `argument ${index + 1} must be plain data to reach the worker: it holds a function, a proxy or the like`;
    throw new AnchorlineError('invalid-argument', message, { cause });
  }
}

/** The worker starts at the first call, and answers calls in the order in which they were made. */
export function createEngine(options: EngineOptions = {}): Engine {
  const queue = new Queue(checkOptions('options', options).worker);
  const methods = (Object.keys(ARITY) as Name[]).map((name) => [
    name,
    async (...args: unknown[]) => {
      const { signal } = takeControl(name, args);
      return queue.run({ name, args: args.map(snapshot) }, signal);
    },
  ]);
  return { ...Object.fromEntries(methods), close: () => queue.close() };
}
