// The list of changes, decisions by index, and what follows from them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, resolve, revisions } from 'anchorline';
import {
  acceptAll,
  acceptChange,
  acceptChangeAt,
  getChanges,
  getOriginal,
  nextChange,
  redline,
  rejectAll,
  rejectChange,
  rejectChangeAt,
  selectChangeAt,
} from 'anchorline/prosemirror';
import fc from 'fast-check';
import { undo, undoDepth } from 'prosemirror-history';
import { EditorState } from 'prosemirror-state';
import { builders, CLAUSES } from '../support/prosemirror.mjs';
import { anyEdit, assertSame, CONTRACT, edited, open, SINGLE_CHANGES, schema } from '../support/prosemirror-cases.mjs';

const { doc, p, h, ol, ul, li, quote, table, marked, node } = builders(schema);
const [A, B, C, D, E, F, G, H] = CLAUSES;

const decidable = ({ state }) => getChanges(state).flatMap(({ isDecidable }, index) => (isDecidable ? index : []));
const summaries = ({ state }) => getChanges(state).map(({ summary }) => summary);
const numbered = (...texts) => texts.map((text, index) => `${index + 1}. ${text}`);

for (const [name, versions] of Object.entries(SINGLE_CHANGES)) {
  test(`${name} is listed once, and decided by its index`, () => {
    for (const [original, now] of [versions, versions.toReversed()]) {
      const editor = open(original, now);
      const [index, ...others] = decidable(editor);
      assert.deepEqual(others, []);
      assert.ok(editor.run(rejectChangeAt(index)));
      assertSame(editor.state.doc, original);
      editor.run(undo);
      assert.ok(editor.run(acceptChangeAt(index)));
      assertSame(getOriginal(editor.state), now);
      assert.deepEqual(getChanges(editor.state), []);
    }
  });
}

test("the list has the viewer's words and order, with ranges in the editor", () => {
  const now = doc(...numbered(A, D, B.replace('bank', 'wire'), `${C} See clause 2.`.replace('may', 'must')));
  const editor = open(doc(...numbered(A, B, `${C} See clause 2.`)), now);
  assert.deepEqual(
    getChanges(editor.state).map(({ kind, place, from, to, isDecidable }) => [
      kind,
      place,
      now.textBetween(from, to).slice(0, 9),
      isDecidable,
    ]),
    [
      ['reference', '4', '2', false],
      ['edit', '4', 'must', true],
      ['insertion', '2', '2. This a', true],
      ['renumbering', '3', '3. Each i', false],
      ['edit', '3', 'wire', true],
    ],
  );
  assert.deepEqual(summaries(editor).slice(3), ['2–3 → 3–4 (2 labels)', 'bank → wire']);
  for (const index of [0, 3, 5, -1, 0.5, Number.NaN]) {
    assert.deepEqual(
      [acceptChangeAt, rejectChangeAt].map((at) => editor.run(at(index))),
      [false, false],
    );
  }
  assert.deepEqual(
    [0, 3, 5].map((index) => editor.run(selectChangeAt(index))),
    [true, true, false],
  );
  assert.equal(editor.run(rejectChange), false);
});

test('what only the editor knows has a plain summary, in reading order', () => {
  const original = doc(A, B, C, ol(D), E);
  const now = doc(
    node('paragraph', { align: 'right' })(A),
    quote(B.replace('bank', 'wire')),
    p(marked('highlight', 'Neither'), C.slice(7)),
    ul(D),
    E.replace(' ', '  '),
  );
  assert.deepEqual(summaries(open(original, now)), [
    'paragraph align: none → right',
    'blockquote added',
    'bank → wire',
    '“Neither” highlight added',
    'ordered list → bullet list',
    '1 → no number',
    'spacing changed',
  ]);
});

test('the list is of the very state, made once, and empty without the plugin', () => {
  const { state } = open(doc(A), doc(A));
  const typed = state.apply(state.tr.insertText('Now ', 1));
  assert.deepEqual(
    [state, typed].map((each) => summaries({ state: each })),
    [[], ['added “Now”']],
  );
  assert.equal(getChanges(typed)[0], getChanges(typed)[0]);
  const bare = EditorState.create({ doc: doc(A) });
  assert.deepEqual(getChanges(bare), []);
  assert.deepEqual(
    [acceptAll, rejectAll].flatMap((command) => [command(bare), command(state)]),
    [false, false, false, false],
  );
});

test('a read-only editor accepts, but does not reject', () => {
  const { state } = open(doc(A), doc(B));
  const can = (command) => command(state, undefined, { editable: false });
  assert.deepEqual([rejectAll, rejectChangeAt(0), acceptAll, acceptChangeAt(0)].map(can), [false, false, true, true]);
});

test('a change that is selected is the one decided, though another is at the cursor', () => {
  const editor = open(doc(A, B, C), doc(A, C.replace('Neither', 'Any')));
  editor.run(selectChangeAt(getChanges(editor.state).findIndex(({ kind }) => kind === 'deletion')));
  editor.run(acceptChange);
  assertSame(getOriginal(editor.state), doc(A, C));
});

const replacedRanges = (editor, command) => {
  const ranges = [];
  command(editor.state, (tr) => {
    for (const map of tr.mapping.maps) map.forEach((from, to) => void ranges.push([from, to]));
  });
  return ranges;
};

test('rejecting all is one undo step, and leaves alone what lies between the changes', () => {
  const [original, now] = [doc(A, B, C, D, h(1, 'End')), doc(quote(A), B, C.replace('court', 'judge'), D, h(2, 'End'))];
  const editor = open(original, now);
  const touched = replacedRanges(editor, rejectAll).map(([from, to]) => now.textBetween(from, to));
  assert.deepEqual(
    touched.filter((text) => [B, C, D].some((kept) => text.includes(kept.slice(0, 9)))),
    [],
  );
  editor.run(rejectAll);
  assertSame(editor.state.doc, original);
  assert.equal(undoDepth(editor.state), 1);
});

test('a block that can only be replaced whole takes no other with it', () => {
  const now = edited([
    [3, 11, 4],
    [2, 3, 0],
    [6, 3350, 20],
    [7, 3933, 0],
    [14, 4990, 20],
  ]);
  const touched = replacedRanges(open(CONTRACT, now), rejectAll).map(([from, to]) => now.textBetween(from, to));
  assert.deepEqual([touched.length, touched.join().includes(A)], [2, false]);
});

test('numbers and references follow each decision as they do in resolve', () => {
  const write = (order) =>
    numbered(...order.map((id) => (id === 0 ? `${A} See clause ${order.indexOf(1) + 1}.` : CLAUSES[id])));
  const order = fc
    .shuffledSubarray([2, 3, 4, 5, 6, 7], { maxLength: 4 })
    .chain((others) => fc.shuffledSubarray([0, 1, ...others], { minLength: others.length + 2 }));
  // A clause inserted into a moved run, and one deleted from it.
  const run = [
    [6, 0, 3, 4, 1],
    [7, 4, 2, 1, 6, 0],
  ];
  const examples = [run, run.toReversed()];
  let decisions = 0;
  const law = (before, after) => {
    const [old, now] = [write(before), write(after)];
    const comparison = compare(old.join('\n\n'), now.join('\n\n'), { format: 'text' });
    const all = revisions(comparison);
    const resolved = (rejected) => doc(...resolve(comparison, rejected, { renumber: true }).split('\n\n'));
    const start = open(doc(...old), doc(...now)).state;
    for (const [index, { kind, oldText, newText }] of getChanges(start).entries()) {
      if (!['insertion', 'deletion', 'move'].includes(kind)) continue;
      const side = kind === 'deletion' ? 'old' : 'new';
      const textOf = (revision) =>
        comparison[side].text.slice(revision[side].start, revision[side].end).replace(/\s+/g, ' ');
      const own = all.findIndex(
        (each) => each.kind === kind && textOf(each) === (newText || oldText).replace(/\s+/g, ' '),
      );
      const after = (command) => {
        let state;
        command(start, (tr) => {
          state = start.apply(tr);
        });
        return state;
      };
      assertSame(after(rejectChangeAt(index)).doc, resolved([own]));
      assertSame(getOriginal(after(acceptChangeAt(index))), resolved([...all.keys()].filter((each) => each !== own)));
      decisions++;
    }
  };
  fc.assert(fc.property(order, order, law), { seed: 7, numRuns: 60, examples });
  assert.ok(decisions > 100);
});

test('the numbers inside a clause follow that of its heading', () => {
  const clause = (number, title, text, ...more) => [h(2, `${number}. ${title}`), `${number}.1 ${text}`, ...more];
  const fees = (number) => clause(number, 'Fees', B, `(a) ${C}`, `${number}.2 ${E} See clause ${number}.1(a).`);
  const editor = open(doc(h(1, 'Terms'), ...clause(1, 'Delivery', A), ...fees(2)), doc(h(1, 'Terms'), ...fees(1)));
  assert.equal(decidable(editor).length, 2);
  for (const _ of [1, 2]) editor.run(rejectChangeAt(decidable(editor)[0]));
  assertSame(editor.state.doc, getOriginal(editor.state));
});

test('stepping passes over a number that only follows from another change', () => {
  const editor = open(doc(...numbered(A, B, C)), doc(...numbered(A, D, B, C)));
  const stops = [1, 2, 3].map(() => editor.run(nextChange) && editor.state.selection.$from.parent.textContent);
  assert.deepEqual(new Set(stops), new Set([`2. ${D}`]));
});

test('after any edits, deciding by the list ends in one document, and so does deciding all', () => {
  const law = (edits, choices) => {
    const now = edited(edits);
    const editor = open(CONTRACT, now);
    const all = open(CONTRACT, now);
    assert.equal(all.run(rejectAll), !now.eq(CONTRACT));
    assertSame(all.state.doc, CONTRACT);
    for (let turn = 0; decidable(editor).length > 0; turn++) {
      assert.ok(turn < 100, `deciding never ends at ${editor.state.doc}`);
      for (const { from, to, summary } of getChanges(editor.state)) {
        assert.ok(summary && from >= 0 && from <= to && to <= editor.state.doc.content.size);
      }
      const [indexes, choice] = [decidable(editor), choices[turn % choices.length]];
      assert.ok(editor.run((choice % 2 ? acceptChangeAt : rejectChangeAt)(indexes[(choice >> 1) % indexes.length])));
      editor.state.doc.check();
    }
    assertSame(getOriginal(editor.state), editor.state.doc);
  };
  // The last paragraph ends up in a row, and the rule that is put back crosses that pair.
  const examples = [
    [
      [
        [17, 1681, 0],
        [0, 2502, 150],
      ],
      [0],
    ],
  ];
  const choices = fc.array(fc.nat(20), { minLength: 1, maxLength: 5 });
  fc.assert(fc.property(fc.array(anyEdit, { maxLength: 10 }), choices, law), { seed: 7, numRuns: 150, examples });
});

test('an ignored attribute is no change, and a reject leaves it as it is', () => {
  const options = { ignoreAttributes: ['align', 'colour'] };
  const aligned = (align, text) => node('paragraph', { align })(text);
  const gold = (colour) => p(marked('highlight', C, { colour }));
  assert.deepEqual(summaries(open(doc(A, gold('gold')), doc(aligned('right', A), gold('red')), options)), []);

  const rejected = (original, now) => {
    const editor = open(original, now, options);
    editor.run(rejectAll);
    return editor.state.doc;
  };
  assertSame(rejected(doc(A, B, C, D), doc(B, C, D, aligned('a', A))), doc(aligned('a', A), B, C, D));
  // A value that comes back is doubled only if the original had it twice too.
  assertSame(rejected(doc(aligned('a', A), B), doc(aligned('a', B))), doc(A, aligned('a', B)));
  const twice = doc(aligned('a', A), aligned('a', B));
  assertSame(rejected(twice, doc(aligned('a', B))), twice);
  assert.throws(() => redline({ original: doc(A), ignoreAttributes: 'id' }), /config.ignoreAttributes must be/);
});

/** What the document, or for an accept the original, is after deciding the one entry with such a summary. */
function decided(original, now, at, pattern, options) {
  const editor = open(original, now, options);
  const indexes = decidable(editor).filter((index) => pattern.test(summaries(editor)[index]));
  assert.equal(indexes.length, 1, summaries(editor).join('\n'));
  assert.ok(editor.run(at(indexes[0])));
  return at === acceptChangeAt ? getOriginal(editor.state) : editor.state.doc;
}

test('each block of a moved run keeps its ignored attribute, whatever was added to the run or taken from it', () => {
  const options = { ignoreAttributes: ['align'] };
  const named = (...texts) => doc(...texts.map((text) => node('paragraph', { align: text })(text)));
  const [whole, short] = [named(A, B, C, D, E, F, H), named(D, E, F, H, A, C)];
  const grown = named(D, E, F, H, A, G, B, C.replace('court', 'judge'));
  for (const [original, now] of [
    [whole, short],
    [short, whole],
  ]) {
    const editor = open(original, now, options);
    editor.run(rejectAll);
    assertSame(editor.state.doc, original);
  }
  assertSame(
    decided(whole, grown, rejectChangeAt, /^moved/, options),
    named(A, G, B, C.replace('court', 'judge'), D, E, F, H),
  );
});

test('sorting the list that was returned moves no index', () => {
  const editor = open(doc(A, B), doc(A.replace('goods', 'parts'), B.replace('bank', 'wire')));
  getChanges(editor.state).reverse();
  assert.deepEqual(summaries(editor), ['goods → parts', 'bank → wire']);
});

test('an index is refused once an edit has given it another meaning, until the list is fetched again', () => {
  const editor = open(doc(A, B, C), doc(A, B.replace('bank', 'wire'), C));
  const type = (position) => editor.run((state, dispatch) => dispatch(state.tr.insertText('Now ', position)));
  const can = () => [acceptChangeAt, rejectChangeAt, selectChangeAt].map((at) => at(0)(editor.state));
  getChanges(editor.state);
  type(editor.state.doc.content.size - C.length - 1);
  assert.deepEqual(can(), [true, true, true]);
  type(1);
  assert.deepEqual(can(), [false, false, false]);
  getChanges(editor.state);
  assert.ok(editor.run(rejectChangeAt(0)) && editor.run(rejectChangeAt(0)));
  type(1);
  type(1);
  assert.deepEqual(can(), [false, false, false]);
});

test('deciding a list keeps the items that came or went with it', () => {
  assertSame(decided(doc(A, E), doc(ul(A, B, C, D), E), rejectChangeAt, /list added/), doc(A, B, C, D, E));
  assertSame(decided(doc(ul(A, B, C, D), E), doc(A, E), acceptChangeAt, /list removed/), doc(A, B, C, D, E));
  assertSame(decided(doc(A, E), doc(ul(A, B), E), acceptChangeAt, /invoice/), doc(A, B, E));
  assertSame(decided(doc(ul(A, C), E), doc(A, B, C, E), rejectChangeAt, /invoice/), doc(A, C, E));
});

test('changes that the schema does not let be decided apart are one entry, which names them', () => {
  const [summary, ...others] = summaries(open(doc(ol(li(A, ul(B))), C), doc(ol(li(D, ul(B))), C)));
  assert.match(summary, /deleted “The Supplier.*; added “This agreement/);
  assert.deepEqual(others, []);
});

test('every decision does something, where a list became a quotation', () => {
  const versions = [doc(ul(B, E), H), doc(quote(A, C, E), H)];
  const indexes = decidable(open(...versions));
  assert.notEqual(indexes.length, 0);
  for (const index of indexes) {
    const editor = open(...versions);
    editor.run(rejectChangeAt(index));
    assert.ok(!editor.state.doc.eq(versions[1]));
  }
});

test('an entry names the words that a reject would take with a split', () => {
  assert.deepEqual(summaries(open(doc(`${A} ${B}`), doc(`${A} Interest runs at 8% a year.`, B))), [
    'split into 2 parts; added “Interest runs at 8% a year.”',
  ]);
});

test('a column and a row that came or went are decided in either order, and every cell stays in its column', () => {
  const rows = [
    ['Item', 'Unit', 'Price'],
    ['Copper wire', 'reel', '40'],
    ['Brass nuts', 'bag', '9'],
    ['Steel bolts', 'box', '12'],
  ];
  const grid = (hasColumn, hasRow, unit = 'bag') => {
    const own = hasRow ? rows.with(2, ['Brass nuts', unit, '9']) : rows.toSpliced(2, 1);
    return doc(table(...own.map((cells) => (hasColumn ? cells : cells.toSpliced(1, 1)))));
  };
  for (const [hasColumn, hasRow] of [
    [true, true],
    [true, false],
    [false, true],
    [false, false],
  ]) {
    const [own, other] = [grid(hasColumn, hasRow), grid(!hasColumn, !hasRow)];
    for (const [versions, at] of [
      [[other, own], rejectChangeAt],
      [[own, other], acceptChangeAt],
    ]) {
      assertSame(decided(...versions, at, /^column/), grid(!hasColumn, hasRow, p()));
      assertSame(decided(...versions, at, /Brass/), grid(hasColumn, !hasRow, p()));
    }
  }
});

test('a row that moved gets one cell for a column that is put back', () => {
  const [a, b, c] = [A, B, C].map((text, index) => [text, `Unit${index}`, `Qty${index}`, `Note${index}`]);
  const head = ['Item', 'Unit', 'Qty', 'Note'];
  const now = doc(table(...[head, a, b].map((cells) => cells.toSpliced(1, 1))));
  const { firstChild } = decided(doc(table(head, b, c, a)), now, rejectChangeAt, /^column/);
  assert.deepEqual(new Set(firstChild.children.map((row) => row.childCount)), new Set([4]));
});

test('the marks of a number that follows from another change are a change of their own', () => {
  for (const word of ['clause ', '']) {
    const cite = (number, target) =>
      p(`${A} See ${word ? '' : 'clause '}`, marked('link', word + number, { href: `#${target}` }), '.');
    const [original, now] = [doc(...numbered(C, B), cite(2, 2)), doc(...numbered(C, D, B), cite(3, 3))];
    assertSame(decided(original, now, rejectChangeAt, /link/), doc(...numbered(C, D, B), cite(3, 2)));
    assertSame(decided(original, now, acceptChangeAt, /link/), doc(...numbered(C, B), cite(2, 3)));
  }
  const bold = doc(...numbered(A, D), p(marked('strong', '3.'), ` ${B}`));
  assertSame(decided(doc(...numbered(A, B)), bold, rejectChangeAt, /“3.” strong added/), doc(...numbered(A, D, B)));
});

test('going to what is gone, or rejecting, selects no node that typing would replace', () => {
  const rule = node('horizontal_rule')();
  const editor = open(doc(A, C, rule, B), doc(A, rule, B));
  editor.run(nextChange);
  assert.ok(editor.state.selection.empty);
  const other = open(doc(A, rule, B), doc(A, C, rule, B));
  other.run(nextChange);
  other.run(rejectChange);
  assert.ok(other.state.selection.empty);
});

test('a decision does not move an index on to a change that was never listed', () => {
  const editor = open(
    doc('Pay at noon.', 'Sign on the date.', 'Ship to Leeds.'),
    doc('Pay at dusk.', 'Sign on the date.', 'Ship to York.'),
  );
  assert.deepEqual(summaries(editor), ['noon → dusk', 'Leeds → York']);
  editor.run((state, dispatch) => dispatch(state.tr.insertText('Countersign', 15, 19)));
  assert.deepEqual([editor.run(rejectChangeAt(0)), editor.run(rejectChangeAt(0))], [true, false]);
  assert.deepEqual(summaries(editor), ['Sign → Countersign', 'Leeds → York']);
});
