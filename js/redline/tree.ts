// Markup as plain data. A string is always text, so nothing in a document can become an element.

export type Attributes = Record<string, string>;

export interface Branch {
  tag: string;
  attributes: Attributes;
  children: Tree[];
}

export type Tree = string | Branch;

export function branch(tag: string, attributes: Attributes, children: Tree[] = []): Branch {
  return { tag, attributes, children };
}
