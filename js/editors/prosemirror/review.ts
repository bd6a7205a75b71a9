// Compares the documents of one editor, and remembers the results.

import type { Node } from 'prosemirror-model';
import type { EditorState } from 'prosemirror-state';
import { DecorationSet } from 'prosemirror-view';
import type { Both } from '../../base/change-set.js';
import type { Config } from '../config.js';
import type { EditorChange } from '../types.js';
import { findChanges, type NodeRedline } from './changes.js';
import { type Place, paint } from './decorations.js';
import { blanking, type Ignored } from './ignored.js';
import { findOwners, type Owners } from './owners.js';
import { type Reading, read } from './read.js';

/** The exact redline of two whole documents. */
export interface Review extends NodeRedline, Owners {
  decorations: DecorationSet;
  places: Place[];
  ignored: readonly Ignored[];
  /** It then has no changes, though the documents may differ. */
  hasFailed?: true;
}

const originals = new WeakMap<Node, Reading>();

export class Reviewer {
  /** The list that the application last got, to which its indexes refer. */
  given: readonly EditorChange[] | undefined;
  private readonly reviews = new WeakMap<Node, Review>();
  private readonly blanked: (node: Node) => Node;

  constructor(
    readonly config: Config<Node>,
    private readonly ignored: readonly Ignored[],
    /** Called when an index turns out to be of a list that is out of date. */
    readonly onStale: () => void,
  ) {
    this.blanked = blanking(ignored);
  }

  /** The changes between any two nodes. */
  compare(docs: Both<Node>): NodeRedline {
    const old = originals.get(this.blanked(docs.old)) ?? read(this.blanked(docs.old));
    originals.set(old.root, old);
    return { ...findChanges({ old, new: read(this.blanked(docs.new)) }, this.config.options), docs };
  }

  /** Made now if need be. An error is reported, and leaves no changes. */
  review(docs: Both<Node>, plugins: EditorState['plugins']): Review {
    let review = this.reviews.get(docs.new);
    if (review?.docs.old === docs.old) return review;
    try {
      review = this.complete(withoutTrailingParagraph(this.compare(docs), plugins));
      this.reviews.set(docs.new, review);
    } catch (error) {
      review = { ...this.complete({ docs, hunks: [], changes: [], renumbered: [], anchors: [] }), hasFailed: true };
      this.reviews.set(docs.new, review);
      this.config.onError(error);
    }
    return review;
  }

  private complete(redline: NodeRedline): Review {
    const { decorations, places } = paint(redline);
    const set = DecorationSet.create(redline.docs.new, decorations);
    return { ...redline, ...findOwners(redline), decorations: set, places, ignored: this.ignored };
  }
}

/** Tiptap keeps an empty paragraph after a last block of another kind, and would put it back if it were rejected. */
export function withoutTrailingParagraph(redline: NodeRedline, plugins: EditorState['plugins']): NodeRedline {
  const { docs, hunks, changes } = redline;
  const [last, paragraph] = [hunks.at(-1), docs.new.lastChild];
  const isTrailing =
    last?.kind === 'node' &&
    last.old.start === last.old.end &&
    paragraph?.isTextblock &&
    paragraph.content.size === 0 &&
    last.new.start === docs.new.content.size - paragraph.nodeSize &&
    docs.new.maybeChild(docs.new.childCount - 2)?.type !== paragraph.type &&
    plugins.some((plugin) => 'key' in plugin && String(plugin.key).startsWith('trailingNode$'));
  return isTrailing ? { ...redline, changes: changes.filter((change) => change.hunks[0] !== last) } : redline;
}
