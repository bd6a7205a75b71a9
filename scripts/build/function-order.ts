// gzip finds only those repeats that lie close together, so a module is smaller when like functions are neighbours.

const HEADER_BYTES = 8;
const [CUSTOM_SECTION, CODE_SECTION] = [0, 10];
const FUNCTION_NAMES = 1;
/** Functions are alike by the runs of this many bytes that they share. Longer runs compressed less well. */
const RUN_BYTES = 6;
/** How far back a run counts as seen: gzip's 32 KB, less room for the function itself. */
const REACH = 28_000;

interface Run {
  /** How many functions have it. */
  holders: number;
  /** Where the latest function that has it ends, in the new order. */
  seenAt: number;
}

/** Takes a module without names, and names its functions so that wasm-opt's order by name is the one that we want. */
export function namedByLikeness(wasm: Buffer): Buffer {
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(new Uint8Array(wasm)));
  const first = imported.filter(({ kind }) => kind === 'function').length;
  const places = placesByLikeness(functionBodies(wasm));
  const width = String(places.length).length;
  const names = places.flatMap((place, index) => [
    ...leb(first + index),
    ...name(`f${`${place}`.padStart(width, '0')}`),
  ]);
  const section = [...name('name'), FUNCTION_NAMES, ...sized([...leb(places.length), ...names])];
  return Buffer.concat([wasm, Buffer.from([CUSTOM_SECTION, ...sized(section)])]);
}

/** Each function's place. The next is always the one with most of its runs within reach; rare runs count for more. */
function placesByLikeness(bodies: Buffer[]): number[] {
  const left = new Set(sharedRuns(bodies).map((runs, index) => ({ runs, index, size: bodies[index]?.length ?? 0 })));
  const places: number[] = [];
  let end = 0;
  const likeness = (runs: Run[]) => {
    let sum = 0;
    for (const { holders, seenAt } of runs) if (end - seenAt < REACH) sum += (2 - (end - seenAt) / REACH) / holders;
    return sum / (runs.length + 1);
  };
  while (left.size > 0) {
    const scored = [...left].map((candidate) => ({ candidate, score: likeness(candidate.runs) }));
    const next = scored.reduce((best, other) => (other.score > best.score ? other : best)).candidate;
    places[next.index] = bodies.length - left.size;
    left.delete(next);
    end += next.size;
    for (const run of next.runs) run.seenAt = end;
  }
  return places;
}

/** For each function, those of its runs that another has too. */
function sharedRuns(bodies: Buffer[]): Run[][] {
  const byBytes = new Map<number, Run>();
  const runsOf = (body: Buffer) => {
    const runs = new Set<Run>();
    for (let at = 0; at + RUN_BYTES <= body.length; at++) {
      const bytes = body.readUIntLE(at, RUN_BYTES);
      const run = byBytes.get(bytes) ?? { holders: 0, seenAt: -REACH };
      byBytes.set(bytes, run);
      runs.add(run);
    }
    for (const run of runs) run.holders++;
    return [...runs];
  };
  return bodies.map(runsOf).map((runs) => runs.filter(({ holders }) => holders > 1));
}

function functionBodies(wasm: Buffer): Buffer[] {
  let at = HEADER_BYTES;
  const number = (): number => {
    const byte = wasm.readUInt8(at++);
    return byte < 0x80 ? byte : byte - 0x80 + 0x80 * number();
  };
  const contents = () => {
    const size = number();
    at += size;
    return wasm.subarray(at - size, at);
  };
  while (number() !== CODE_SECTION) contents();
  number(); // Past the section's size.
  return Array.from({ length: number() }, contents);
}

const leb = (value: number): number[] => (value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...leb(value >> 7)]);
const sized = (bytes: number[]) => [...leb(bytes.length), ...bytes];
const name = (text: string) => sized([...Buffer.from(text)]);
