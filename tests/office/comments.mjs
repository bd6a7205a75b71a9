// Comments: one added as Word adds it, and all that a file has.

import { posix } from 'node:path';
import { create, insertAfter, setText } from './edits.mjs';
import { attribute, children, descendants, nameOf } from './package.mjs';
import { elementsOf } from './rules.mjs';

/** A comment of ours goes on to quote the words that it is about. */
const QUOTING = 'About the word ';

function commentsOf(file) {
  if (!file.partOfType('comments')) {
    const { dir: folder, base: name } = posix.parse(file.main);
    const add = (part, tag, values) => {
      const root = file.root(part);
      const entry = root.appendChild(root.ownerDocument.createElementNS(root.namespaceURI, tag));
      for (const [key, value] of Object.entries(values)) entry.setAttribute(key, value);
      file.write(part);
    };
    const main = children(file.root('_rels/.rels')).find((each) => attribute(each, 'Type').endsWith('/officeDocument'));
    const Type = attribute(main, 'Type').replace(/officeDocument$/, 'comments');
    const ContentType = 'application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml';
    add(`${folder}/_rels/${name}.rels`, 'Relationship', { Id: 'comments', Type, Target: 'comments.xml' });
    add('[Content_Types].xml', 'Override', { PartName: `/${folder}/comments.xml`, ContentType });
    file.parts.set(
      `${folder}/comments.xml`,
      Buffer.from(`<w:comments xmlns:w="${file.root(file.main).namespaceURI}"/>`),
    );
  }
  return file.root(file.partOfType('comments'));
}

export function addComment(pen, run) {
  const all = commentsOf(pen.file);
  // The next free id, so that reviewers who work apart choose the same one.
  const id = 1 + Math.max(-1, ...children(all).map((each) => Number(attribute(each, 'w:id'))));
  const comment = all.appendChild(pen.mark(all, 'comment', { id }));
  setText(
    ['p', 'r', 't'].reduce((parent, name) => parent.appendChild(create(all, name)), comment),
    QUOTING + run.textContent.trim(),
  );
  pen.file.write(pen.file.partOfType('comments'));
  run.parentNode.insertBefore(pen.element(run, 'commentRangeStart', { id }), run);
  const end = insertAfter(pen.element(run, 'commentRangeEnd', { id }), run);
  insertAfter(create(run, 'r'), end).appendChild(pen.element(run, 'commentReference', { id }));
}

/** Each comment as a line: who wrote what and when, what it answers, its state, and whether it is in its place. */
export function commentLines(file) {
  const all = children(file.root(file.partOfType('comments')));
  const extended = children(file.root(file.partOfType('commentsExtended')));
  const elements = elementsOf(file);
  const keyOf = (comment) => attribute(descendants(comment, 'w:p').at(-1), 'paraId');
  const words = (list) =>
    list.flatMap((each) => (/^w:(t|delText)$/.test(nameOf(each)) ? each.textContent : [])).join('');
  return all.map((comment) => {
    const text = words(descendants(comment));
    const more = extended.find((each) => attribute(each, 'paraId') === keyOf(comment));
    const parent = all.find((each) => keyOf(each) && keyOf(each) === attribute(more, 'paraIdParent'));
    const [start, end, reference] = ['RangeStart', 'RangeEnd', 'Reference'].map((name) =>
      elements.findIndex(
        (each) => nameOf(each) === `w:comment${name}` && attribute(each, 'w:id') === attribute(comment, 'w:id'),
      ),
    );
    return [
      `${attribute(comment, 'w:author')} ${attribute(comment, 'w:date')} "${text}"`,
      parent && `answering "${words(descendants(parent))}"`,
      attribute(more, 'done') === '1' && 'resolved',
      reference >= 0 && 'anchored',
      text.startsWith(QUOTING) && `on "${words(elements.slice(start, end))}"`,
    ]
      .filter(Boolean)
      .join(', ');
  });
}
