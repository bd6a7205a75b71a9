// Words for the changes that only the editor knows: attributes, wrappers, spacing and marks without a common name.

import type { Mark, Node } from 'prosemirror-model';
import type { Both, Side } from '../../base/change-set.js';
import { OBJECT } from '../../base/objects.js';
import { size } from '../../base/spans.js';
import { quote } from '../../redline/quote.js';
import type { EditorChange } from '../types.js';
import type { Change } from './changes.js';
import { ENDS, textIn, tokensIn } from './tokens.js';

export type Wording = Pick<EditorChange, 'kind' | 'about' | 'summary' | 'oldText' | 'newText'>;

/** Both `bullet_list` and `bulletList` give "bullet list". */
const spoken = (name: string) => name.replace(/[_-]|(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();
const written = (value: unknown) =>
  value == null ? 'none' : quote(typeof value === 'string' ? value : JSON.stringify(value));

function attributeChanges(old: Node | Mark, now: Node | Mark): string[] {
  return Object.keys(now.attrs)
    .filter((name) => JSON.stringify(old.attrs[name]) !== JSON.stringify(now.attrs[name]))
    .map(
      (name) => `${spoken(now.type.name)} ${spoken(name)}: ${written(old.attrs[name])} → ${written(now.attrs[name])}`,
    );
}

function markChanges(old: Node, now: Node): string[] {
  const gone = old.marks.filter(({ type }) => !type.isInSet(now.marks));
  return [
    ...now.marks.flatMap((mark) => {
      const former = mark.type.isInSet(old.marks);
      return former ? attributeChanges(former, mark) : `${spoken(mark.type.name)} added`;
    }),
    ...gone.map(({ type }) => `${spoken(type.name)} removed`),
  ];
}

function restyling(olds: readonly Node[], news: readonly Node[]): string {
  const [[old], [now]] = [olds, news];
  if (!old || !now) {
    const wrapper = old ?? now;
    return wrapper ? `${spoken(wrapper.type.name)} ${now ? 'added' : 'removed'}` : 'nesting changed';
  }
  if (old.type !== now.type) return `${spoken(old.type.name)} → ${spoken(now.type.name)}`;
  return [...attributeChanges(old, now), ...markChanges(old, now)].join('; ') || 'nesting changed';
}

export function describeChange({ hunks }: Change, docs: Both<Node>, isRestyled = false): Wording {
  const ends = new RegExp(`[${ENDS.open}${ENDS.close}]+`, 'g');
  const spelled = (side: Side) => hunks.map((hunk) => textIn(docs[side], hunk[side])).join(' ');
  const text = (side: Side) => spelled(side).replace(ends, '\n').replaceAll(OBJECT, '[object]').trim();
  const [oldText, newText] = [text('old'), text('new')];
  const wording = (kind: Wording['kind'], summary: string, about: Wording['about'] = null) => ({
    kind,
    about,
    summary,
    oldText,
    newText,
  });
  const nodes = (side: Side) =>
    hunks
      .flatMap((hunk) => tokensIn(docs[side], hunk[side]))
      .flatMap(({ kind, node }) => (kind === 'close' ? [] : node));

  if (hunks.length === 0) return wording('restyling', restyling([docs.old], [docs.new]));
  if (hunks.every(({ kind }) => kind === 'frame')) return wording('restyling', restyling(nodes('old'), nodes('new')));
  if (isRestyled || (newText && oldText === newText && hunks.every((hunk) => size(hunk.old) === size(hunk.new)))) {
    return wording('restyling', `“${quote(newText)}” ${restyling(nodes('old'), nodes('new'))}`, 'formatting');
  }
  if (oldText && newText) return wording('edit', `${quote(oldText)} → ${quote(newText)}`, 'wording');
  const isAdded = newText !== '' || (!oldText && hunks.some((hunk) => size(hunk.new) > 0));
  const [verb, words] = [isAdded ? 'added' : 'deleted', quote(oldText || newText)];
  if (hunks.some(({ kind }) => kind === 'node')) {
    return wording(isAdded ? 'insertion' : 'deletion', words ? `${verb} “${words}”` : `${verb}, with no words`);
  }
  return words ? wording('edit', `${verb} “${words}”`, 'wording') : wording('edit', 'spacing changed', 'space');
}
