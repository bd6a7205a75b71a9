// Small changes that a reader would see, each made in a real text. `⟦old|new⟧` is where the two versions differ,
// and in it `¦` is a table's pipe.

const WORDS = /(?<=[a-z] )[a-z]{3,} [a-z]{3,}(?= [a-z])/;
const inSentence = (template) => ({ inSentence: template });
const asBlock = (template) => ({ asBlock: template });

/** `$1` and `$2` are two words of the text, and `$3` a sentence. */
export const CHANGES = {
  'a word': inSentence('$1 ⟦|not ⟧$2'),
  'an exponent': inSentence('$1 10⟦⁶|6⟧ $2'),
  'a unit': inSentence('$1 50 ⟦μ|m⟧g $2'),
  'a sign': inSentence('$1 ⟦-|⟧500 $2'),
  'a bound': inSentence('$1 ⟦>|⟧5 $2'),
  'a decimal point': inSentence('$1⟦ .|. ⟧5 $2'),
  'a space in a figure': inSentence('$1 2.⟦| ⟧5 $2'),
  'a Chinese numeral': inSentence('$1 三百⟦五|六⟧十 $2'),
  'a space in inline code': inSentence('$1 `rm build/⟦| ⟧out` $2'),
  'two spaces in inline code': inSentence("$1 `cut -d '⟦ |  ⟧'` $2"),
  'a hard line break': inSentence('$1⟦|  ⟧\n$2'),
  'a line break by backslash': inSentence('$1⟦|\\⟧\n$2'),
  emphasis: inSentence('⟦$1|**$1**⟧ $2'),
  'emphasis in a word': inSentence('$1 ⟦**un**paid|**unpaid**⟧ $2'),
  'struck words': inSentence('⟦$1|~~$1~~⟧ $2'),
  "a link's target": inSentence('[$1](/terms/⟦2030|2031⟧) $2'),
  'a sign for a bullet': asBlock('⟦-|+⟧ 500 $1 $2'),
  'a chosen bullet': asBlock('⟦●|○⟧ $1\n○ $2'),
  'a ticked box': asBlock('⟦☐|☒⟧ $1\n☐ $2'),
  'a ticked task': asBlock('- [⟦ |x⟧] $1\n- [ ] $2'),
  'a sub-item': asBlock('- $1 one\n⟦|  ⟧- $2 two'),
  'a numbered sub-item': asBlock('1. $1 one\n⟦|   ⟧1. $2 two'),
  'a paragraph in an item': asBlock('- $1 one\n\n⟦|  ⟧$3'),
  'a paragraph in a numbered item': asBlock('1. $1 one\n\n⟦|   ⟧$3'),
  'a bullet in a numbered item': asBlock('1. $1 one\n⟦|   ⟧- $2 two'),
  'the first line of indented code': asBlock('    ⟦|    ⟧$1 = 1\n    $2 = 2'),
  'a value pushed along by a cell': asBlock(
    '| Item | Debit | Credit |\n|---|---|---|\n| $1 ⟦¦ 1 |¦ ¦ 1 ⟧|\n| $2 | 5 | 6 |',
  ),
  'a quotation': asBlock('⟦|> ⟧$3'),
  'a quotation in a quotation': asBlock('> ⟦|> ⟧$3'),
  "a heading's rank": asBlock('⟦##|###⟧ $1 $2'),
  'an indent in code': asBlock('```\nif $1:\n    a()\n⟦    |⟧$2()\n```'),
  'a value in another column': asBlock(
    '| Item | Debit | Credit |\n|---|---|---|\n| $1 | ⟦100 ¦ | ¦ 100⟧ |\n| $2 | 5 | 6 |',
  ),
  'a value under another tab': asBlock('Item\tDebit\tCredit\n$1\t⟦100\t|\t100⟧\n$2\t5\t6'),
  // No text here has a clause that these would follow. After 1.4, a reader too would take 1.5 for a label.
  'a rate that looks like a label': asBlock('⟦41|43⟧.5 Percent of $1 $2'),
  'a key under another parent': { atStart: '---\n$1:\n  a: 1\n⟦  |⟧$2: 2\n---' },
};

/** Only a paragraph of plain words is changed, so that the markup around it cannot undo the change. */
const isPlain = ({ kind, start, bodyStart, end }, text) =>
  kind === 'paragraph' &&
  start === bodyStart &&
  text[start - 1] === '\n' &&
  /^[A-Z][\w\s,.;()'"-]+\.$/.test(text.slice(start, end)) &&
  WORDS.test(text.slice(start, end));

export const plainParagraphs = ({ blocks, text }) => blocks.filter((block) => isPlain(block, text));

/** Both versions, and the lines of each that differ. */
export function changed(text, paragraph, { inSentence, asBlock, atStart }) {
  const own = text.slice(paragraph.start, paragraph.end);
  const found = WORDS.exec(own);
  const [first, second] = found[0].split(' ');
  const filled = (inSentence ?? asBlock ?? atStart)
    .replaceAll('$1', first)
    .replaceAll('$2', second)
    .replaceAll('$3', `The ${second} of the ${first} is due on demand.`);
  const at = paragraph.start + found.index;
  const [before, after] = inSentence
    ? [text.slice(0, at), text.slice(at + found[0].length)]
    : asBlock
      ? [`${text.slice(0, paragraph.end)}\n\n`, `\n\nAnd so on.${text.slice(paragraph.end)}`]
      : ['', `\n\n${text.replace(/^---\r?\n.*?\n---/s, '')}`];
  const [, head, middle, tail] = /^(.*)⟦(.*)⟧(.*)$/s.exec(filled);
  return middle.split('|').map((side) => {
    const [start, differing] = [before.length + head.length, side.replaceAll('¦', '|')];
    return { text: before + head + differing + tail + after, start, end: start + differing.length };
  });
}
