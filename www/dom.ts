/** The element that index.html promises, checked to be of the kind expected. */
export function find<T extends Element>(selector: string, kind: new () => T, root: ParentNode = document): T {
  const found = root.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} at "${selector}"`);
  return found;
}

/** Strings among the children become text nodes, so nobody's text is ever read as markup. */
export function element(tag: string, className: string, children: Iterable<Node | string>): HTMLElement {
  const created = document.createElement(tag);
  if (className) created.className = className;
  for (const child of children) created.append(child);
  return created;
}
