/** The element that index.html promises, checked to be of the kind expected. */
export function find<T extends Element>(selector: string, kind: new () => T, root: ParentNode = document): T {
  const found = root.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} at "${selector}"`);
  return found;
}

export function part(selector: string, root: ParentNode): HTMLElement {
  return find(selector, HTMLElement, root);
}

/** A fresh copy of one of index.html's templates. */
export function copyOf(templateId: string): HTMLElement {
  return document.importNode(part('*', find(`#${templateId}`, HTMLTemplateElement).content), true);
}

/** Strings among the children become text nodes, so nobody's text is ever read as markup. */
export function element(tag: string, className: string, children: Iterable<Node | string> = []): HTMLElement {
  const created = document.createElement(tag);
  if (className) created.className = className;
  for (const child of children) created.append(child);
  return created;
}

/** Wires up the button with this `data-action`. */
export function onAction(root: ParentNode, name: string, action: () => void): HTMLButtonElement {
  const button = find(`[data-action="${name}"]`, HTMLButtonElement, root);
  button.addEventListener('click', action);
  return button;
}
