// The policy of autoMerge, stated again for sentences in which no word of the base repeats or moves.

export const wordsOf = (sentence) => sentence.replace(/\.$/, '').split(' ').filter(Boolean);

function editsOf(base, words) {
  const edits = [];
  let [start, added] = [0, []];
  for (const word of [...words, null]) {
    const end = word === null ? base.length : base.indexOf(word);
    if (end < 0) {
      added.push(word);
      continue;
    }
    if (end > start || added.length > 0) edits.push({ start, end, added });
    [start, added] = [end + 1, []];
  }
  return edits;
}

export function editsIn({ base, source, target }) {
  return [source, target].map((side) => editsOf(wordsOf(base), wordsOf(side)));
}

export const overlap = (a, b) => (a.start < b.end && b.start < a.end) || (a.start === b.start && a.end === b.end);

function levenshtein(a, b) {
  let row = [...Array(b.length + 1).keys()];
  for (const from of a) {
    const next = [row[0] + 1];
    for (const [at, to] of [...b].entries())
      next.push(Math.min(next[at] + 1, row[at + 1] + 1, row[at] + (from !== to)));
    row = next;
  }
  return row[b.length];
}

/** The words from `start` to `end` once the edits are made. */
function rewritten(base, edits, start = 0, end = base.length) {
  const words = [];
  let done = start;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    words.push(...base.slice(done, edit.start), ...edit.added);
    done = Math.max(done, edit.end);
  }
  return [...words, ...base.slice(done, end)].join(' ');
}

function givesWay(edit, rival) {
  if (rival.added.length === 0) return overlap(edit, rival);
  const says = (words) => words.join() === edit.added.join();
  if (edit.start < edit.end || rival.start === rival.end) return false;
  if (edit.start === rival.start) return says(rival.added.slice(0, edit.added.length));
  return edit.start === rival.end && says(rival.added.slice(-edit.added.length));
}

function sourceWins(base, group) {
  const [ours, theirs] = group.map((edits) => {
    const [{ start }, { end }] = [edits[0], edits.at(-1)];
    const text = rewritten(base, edits, start, end);
    return { text, distance: levenshtein(base.slice(start, end).join(' '), text) };
  });
  const extend = ours.text !== theirs.text && (ours.text.startsWith(theirs.text) || theirs.text.startsWith(ours.text));
  return extend ? ours.text.length > theirs.text.length : ours.distance >= theirs.distance;
}

export function byPolicy(texts) {
  const base = wordsOf(texts.base);
  const made = editsIn(texts);
  const sides = made.map((edits, side) =>
    edits.filter((edit) => edit.added.length === 0 || !made[1 - side].some((rival) => givesWay(edit, rival))),
  );
  const all = sides.flat();
  const applies = (edit) => {
    const linked = new Set([edit]);
    for (const member of linked) for (const other of all) if (overlap(member, other)) linked.add(other);
    if (linked.size === 1 || edit.added.length === 0) return true;
    const group = sides.map((edits) => edits.filter((each) => linked.has(each)));
    return group[sourceWins(base, group) ? 0 : 1].includes(edit);
  };
  return `${rewritten(base, all.filter(applies))}.`;
}
