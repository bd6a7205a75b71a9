// What TypeScript shows a user of the package.

import { isIdentifier, isModuleDeclaration, isVariableDeclaration, type Node } from 'typescript/ast';
import { API, type Checker, ModuleKind, SymbolFlags, type Symbol as TypeSymbol } from 'typescript/sync';
import { Failure } from '../../shell.ts';

const COMMENT_OR_PRIVATE = /\/\*[\s\S]*?\*\/|^\s*(\/\/|#private;|private ).*/gm;

const VALUE = SymbolFlags.Function | SymbolFlags.BlockScopedVariable;
const TYPE = SymbolFlags.Class | SymbolFlags.Interface | SymbolFlags.TypeAlias | SymbolFlags.Enum;

interface Walk {
  checker: Checker;
  /** Declarations outside it are other packages'. */
  folder: string;
  reached: Set<TypeSymbol>;
}

/**
 * What each entry exports, and then every type in `folder` that those reach. `entries` holds the path of each entry's
 * declarations, by its specifier.
 */
export function describeDeclarations(folder: string, entries: ReadonlyMap<string, string>): string {
  const api = new API();
  try {
    const program = api.createProgram([...entries.values()], { module: ModuleKind.Preserve, types: [] });
    const walk: Walk = { checker: program.getProject().checker, folder, reached: new Set() };
    const listed = new Set<TypeSymbol>();
    const lists = [...entries].map(([specifier, path]) => {
      const file = program.getSourceFile(path);
      const module = file && walk.checker.getSymbolAtLocation(file);
      if (!module) throw new Failure(`${path} is not a module`);
      const lines = walk.checker.getExportsOfModule(module).map((exported) => {
        const symbol = reach(exported, walk);
        if (!(symbol.flags & VALUE)) return `export { ${exported.name} }`;
        listed.add(symbol);
        return `export ${textOf(symbol)}${exported.name === symbol.name ? '' : ` as ${exported.name}`}`;
      });
      const globals = file.statements.filter(isModuleDeclaration).map(plainText);
      return [`## ${specifier}`, ...lines.sort(), ...globals].join('\n');
    });
    const types = [...walk.reached].filter((symbol) => !listed.has(symbol)).map(textOf);
    return [...lists, '## The types that those name', ...types.sort()].join('\n\n');
  } finally {
    api.close();
  }
}

const nodesOf = (symbol: TypeSymbol): Node[] => symbol.declarations.flatMap((handle) => handle.resolve() ?? []);
const textOf = (symbol: TypeSymbol) => nodesOf(symbol).map(plainText).join('\n');

/** Returns what the name stands for. */
function reach(name: TypeSymbol, walk: Walk): TypeSymbol {
  const symbol = name.flags & SymbolFlags.Alias ? walk.checker.getAliasedSymbol(name) : name;
  // Paths are in lower case where the file system ignores case.
  const isOurs = symbol.declarations[0]?.path.toLowerCase().startsWith(walk.folder.toLowerCase());
  if (isOurs && symbol.flags & (VALUE | TYPE) && !walk.reached.has(symbol)) {
    walk.reached.add(symbol);
    for (const node of nodesOf(symbol)) reachFrom(node, walk);
  }
  return symbol;
}

function reachFrom(node: Node, walk: Walk): void {
  const symbol = isIdentifier(node) ? walk.checker.getSymbolAtLocation(node) : undefined;
  if (symbol) reach(symbol, walk);
  node.forEachChild((child) => reachFrom(child, walk));
}

/** Without what a user cannot depend on: comments, private members, and the file that a type comes from. */
function plainText(node: Node): string {
  return `${isVariableDeclaration(node) ? 'const ' : ''}${node.getText()}`
    .replace(COMMENT_OR_PRIVATE, '')
    .replace(/^(export )?(declare (?!global))?|import\(['"]\.[^)]*\)\./g, '')
    .replace(/\s*\n/g, '\n');
}
