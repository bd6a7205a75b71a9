// Small documents for the tests of what is drawn.

/** One paragraph as `readDocx` gives it. Each of `marks` is [words, type, value]. */
export function markedDoc(text, marks = []) {
  const spanOf = (words) => ({ start: text.indexOf(words), end: text.indexOf(words) + words.length });
  return {
    format: 'docx',
    text,
    blocks: [{ kind: 'paragraph', label: null, level: 0, start: 0, bodyStart: 0, end: text.length }],
    marks: marks
      .map(([words, type, value]) => ({ ...spanOf(words), type, ...(value && { value }) }))
      .sort((a, b) => a.start - b.start),
    warnings: [],
  };
}

/** A Markdown table. Spaces part the cells of each row, and "_" is an empty one. */
export function table(head, ...body) {
  const line = (row) => `| ${row.replaceAll(' ', ' | ').replaceAll('_', '')} |\n`;
  return [head, head.replace(/\S+/g, '---'), ...body].map(line).join('');
}
