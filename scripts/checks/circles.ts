// Circles of imports among the members of a folder: its files, and each of its subfolders as a whole.

/** An importer and what it imports, as paths. A Rust module's path has no `.rs`, so that it holds its children. */
export type Import = readonly [from: string, to: string];

/** Each circle as a sentence. Of several through one member, only the shortest is named. */
export function circleFaults(imports: readonly Import[]): string[] {
  const importsOf = new Map<string, Set<string>>();
  for (const [from, to] of imports.flatMap(betweenSiblings)) {
    importsOf.set(from, (importsOf.get(from) ?? new Set<string>()).add(to));
  }
  const named = new Set<string>();
  return [...importsOf.keys()].sort().flatMap((member) => {
    const circle = named.has(member) ? undefined : shortestCircle(member, importsOf);
    for (const other of circle ?? []) named.add(other);
    return circle ? `${circle.join(' -> ')} is a circle` : [];
  });
}

/** `a/b` and `a/d`, for an import of `a/d` by `a/b/c`. A Rust module and its own children are one whole. */
function betweenSiblings([from, to]: Import): Import[] {
  const [own, other] = [from.split('/'), to.split('/')];
  const fork = own.findIndex((name, depth) => name !== other[depth]);
  if (fork < 0 || fork === other.length) return [];
  return [[own.slice(0, fork + 1).join('/'), other.slice(0, fork + 1).join('/')]];
}

function shortestCircle(start: string, importsOf: Map<string, Set<string>>): string[] | undefined {
  // A map's loop also visits what is added on the way, so this searches breadth first.
  const routes = new Map([[start, [start]]]);
  for (const [member, route] of routes) {
    for (const next of importsOf.get(member) ?? []) {
      if (next === start) return [...route, start];
      if (!routes.has(next)) routes.set(next, [...route, next]);
    }
  }
  return undefined;
}
