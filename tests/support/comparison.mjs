// What must hold for every comparison, whatever the texts.
import assert from 'node:assert/strict';

const SIDES = ['old', 'new'];
const WORD = /\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{M}\p{N}])+|\S/gu;
/** Quote prefixes, emphasis, escapes and soft hyphens are not words. */
const MARKUP = /(?<=\n)[ \t>]+|[*_~`\\\u00ad]/g;
const HEADING_END = /\n[ \t]*(?:=+|-+)[ \t]*$| #+[ \t]*$/;
const SHAPES = {
  unchanged: /^1:1$/,
  edited: /^1:1$/,
  inserted: /^0:1$/,
  deleted: /^1:0$/,
  split: /^1:(?![01]$)/,
  joined: /^(?![01]:)\d+:1$/,
};

export const spanOf = (change, side) => ({ start: change[`${side}Start`], end: change[`${side}End`] });
const within = (inner, outer) => outer.start <= inner.start && inner.start <= inner.end && inner.end <= outer.end;
const bodyOf = (block) => ({ start: block.bodyStart, end: block.end });
const ascending = (numbers) => numbers.every((number, i) => i === 0 || numbers[i - 1] < number);

function checkBlocks({ text, blocks }) {
  let end = 0;
  for (const block of blocks) {
    assert.ok(end <= block.start && block.start <= block.bodyStart && block.bodyStart <= block.end, 'blocks overlap');
    assert.match(text.slice(end, block.start), /^\s*$/, 'text lies outside every block');
    end = block.end;
  }
  assert.match(text.slice(end), /^\s*$/, 'text lies after the last block');
}

function checkOrder(comparison) {
  const { matches } = comparison;
  const all = (side) => comparison[side].blocks.map((_, i) => i);
  const olds = matches.flatMap((match) => match.old).sort((a, b) => a - b);
  assert.deepEqual(olds, all('old'), 'each old block is in exactly one match');
  assert.deepEqual(
    matches.flatMap((match) => match.new),
    all('new'),
    'matches follow the new document',
  );
  assert.ok(
    ascending(matches.flatMap((match) => (match.moved || match.new.length === 0 ? [] : match.old))),
    'blocks cross with no move',
  );
  for (const kind of ['edited', 'inserted', 'deleted', 'split', 'joined']) {
    assert.equal(comparison.summary[kind], matches.filter((match) => match.kind === kind).length, `summary.${kind}`);
  }
}

/** The words of these blocks' bodies once the spans are cut out. */
function remainingWords(doc, blocks, cuts) {
  return blocks.flatMap((block) => {
    let kept = '';
    let from = block.bodyStart;
    for (const cut of cuts.filter((span) => within(span, bodyOf(block)))) {
      kept += `${doc.text.slice(from, cut.start)} `;
      from = cut.end;
    }
    const closing = block.kind === 'heading' && HEADING_END.exec(doc.text.slice(block.bodyStart, block.end));
    kept += doc.text.slice(from, closing ? block.bodyStart + closing.index : block.end);
    // A tag that opens before the label closes in the body.
    for (const [, tag] of doc.text.slice(block.start, block.bodyStart).matchAll(/<(\w+)/g))
      kept = kept.replace(`</${tag}>`, '');
    if (block.kind === 'row') kept = kept.replaceAll('|', ' ');
    return kept.replace(MARKUP, '').normalize().match(WORD) ?? [];
  });
}

function checkMatch(comparison, match) {
  const where = JSON.stringify(match);
  const blocks = Object.fromEntries(SIDES.map((side) => [side, match[side].map((i) => comparison[side].blocks[i])]));
  const isLeftOut = comparison.old.format !== comparison.new.format && match.old.length + match.new.length === 1;
  if (isLeftOut && match.kind === 'unchanged') return;
  assert.match(`${match.old.length}:${match.new.length}`, SHAPES[match.kind], where);
  if (match.kind === 'edited') assert.ok(match.changes.length > 0, `edited with no edit: ${where}`);
  else if (match.kind !== 'split' && match.kind !== 'joined') assert.deepEqual(match.changes, [], where);
  if (match.kind === 'inserted' || match.kind === 'deleted') return;

  if (match.kind === 'unchanged' || match.kind === 'edited') {
    assert.equal(match.renumbered, blocks.old[0].label !== blocks.new[0].label, `renumbered is wrong: ${where}`);
  }
  const holds = (move) =>
    SIDES.every((side) => blocks[side].some((b) => b.start <= move[side].end && move[side].start <= b.end));
  if (match.moved)
    assert.ok(
      comparison.moves.some((move) => move.level === 'block' && holds(move)),
      `in no move: ${where}`,
    );

  const [before, after] = SIDES.map((side) => {
    const cuts = match.changes.map((change) => spanOf(change, side));
    assert.ok(
      cuts.every((cut, i) => i === 0 || cuts[i - 1].end <= cut.start),
      `edits are out of order: ${where}`,
    );
    for (const cut of cuts) {
      assert.ok(
        blocks[side].some((block) => within(cut, bodyOf(block))),
        `an edit is outside the bodies: ${where}`,
      );
    }
    return remainingWords(comparison[side], blocks[side], cuts).join(' ');
  });
  assert.equal(after, before, `a change is hidden: ${where}\n- ${before}\n+ ${after}`);
}

function checkMove(comparison, move) {
  const [before, after] = SIDES.map((side) => {
    const cuts = move.changes.map((change) => spanOf(change, side));
    assert.ok(
      cuts.every((cut) => within(cut, move[side])),
      `an edit is outside its move: ${JSON.stringify(move)}`,
    );
    const { start, end } = move[side];
    return remainingWords(comparison[side], [{ start, bodyStart: start, end }], cuts).join(' ');
  });
  if (move.level === 'sentence')
    assert.equal(after, before, `a change is hidden in a moved sentence\n- ${before}\n+ ${after}`);
}

/** Checks the structure, and that nothing is hidden. `name` says which input failed. */
export function checkComparison(comparison, name) {
  try {
    for (const side of SIDES) checkBlocks(comparison[side]);
    checkOrder(comparison);
    for (const match of comparison.matches) checkMatch(comparison, match);
    for (const move of comparison.moves) checkMove(comparison, move);
  } catch (error) {
    throw new Error(`${name}: ${error.message}`, { cause: error });
  }
}
