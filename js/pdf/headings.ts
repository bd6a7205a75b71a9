// Headings, by their tags or else by size and weight.

import { first, last, share, sum } from '../base/lists.js';
import { isBold } from './lines.js';
import type { Paragraph, Part } from './model.js';

/** Type this much larger than the body stands out. */
const LARGER = 1.12;
const MAX_LINES = 3;
const MAX_LENGTH = 160;
/** A bold line that ends in a full stop is a sentence, unless it has no more words than this. */
const MAX_CAPTION_WORDS = 6;
const DEEPEST = 5;
/** If more of the lines than this are bold, bold means nothing. */
const MAX_BOLD_SHARE = 0.7;

/** The rank of each heading, by its index. Larger type ranks higher. */
export function findHeadings(parts: Part[], bodySize: number): Map<number, number> {
  const paragraphs = parts.filter((part) => part.kind === 'paragraph');
  const isBoldRare =
    share(
      paragraphs.flatMap(({ lines }) => lines),
      isBold,
    ) < MAX_BOLD_SHARE;
  const tagOf = ({ lines }: Paragraph) => last(first(lines).fragments).tag?.heading;
  const sizeOf = ({ lines }: Paragraph) => Math.round(2 * first(lines).size);

  const headings = paragraphs.filter((paragraph) => {
    const { lines } = paragraph;
    if (tagOf(paragraph) !== undefined) return true;
    const [{ size, text }, ending] = [first(lines), last(lines).text];
    if (lines.length > MAX_LINES || sum(lines, (line) => line.text.length) > MAX_LENGTH) return false;
    if (/[,;]$/.test(ending) || !/\p{L}/u.test(text) || /^[•◦▪(]/.test(text)) return false;
    if (size > LARGER * bodySize) return true;
    const isSentence = /[.:]$/.test(ending) && (lines.length > 1 || text.split(' ').length > MAX_CAPTION_WORDS);
    return isBoldRare && LARGER * size > bodySize && lines.every(isBold) && !isSentence;
  });
  const sizes = [...new Set(headings.map(sizeOf))].sort((a, b) => b - a);
  const levels = new Map<Part, number>(
    headings.map((one) => [one, tagOf(one) ?? Math.min(DEEPEST, sizes.indexOf(sizeOf(one)))]),
  );
  return new Map(parts.flatMap((part, index) => (levels.has(part) ? [[index, levels.get(part) ?? 0]] : [])));
}
