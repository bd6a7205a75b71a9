// The laws of `diffHtml`, judged on trees that the parser makes afresh, and random HTML to try them on.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parse, serialize } from 'parse5';

const NOT_TEXT = /^(?:head|script|style|template|title|noscript|noembed|noframes|datalist)$/;
const isWhole = (html) => /^\ufeff?(?:\s|<!--.*?-->|<\?.*?>)*<(?:!doctype|html|head|body)\b/is.test(html);
const treeOf = (html, whole) => parse(whole ? html : `<!doctype html><body>${html}`);
const changeOf = (node) => node.attrs?.find(({ name }) => name === 'data-change')?.value;

/** Unlike markup, this tells any two trees apart. */
function spelled(node) {
  const children = (node.content ?? node).childNodes?.map(spelled).join('');
  const attributes = node.attrs?.map(({ name, value }) => ` ${name}=${JSON.stringify(value)}`).join('') ?? '';
  return children === undefined
    ? (node.value ?? `⟦${node.data ?? node.publicId}⟧`)
    : `⟦${node.nodeName}${attributes}|${children}⟧`;
}

/** From crossed tags the parser can make a tree that no markup spells. This is the one that it settles on. */
function settled(html, whole) {
  let tree = treeOf(html, whole);
  for (let round = 0; round < 4 && !/<(?:pre|textarea|listing)[^>]*>\n/.test(serialize(tree)); round++) {
    const again = parse(serialize(tree));
    if (whole || spelled(again) === spelled(tree)) break;
    tree = again;
  }
  return tree;
}

function without(node, dropped) {
  node.childNodes &&= node.childNodes.flatMap((child) => {
    const change = changeOf(child);
    if (dropped.includes(change)) return [];
    without(child, dropped);
    if (change && child.tagName === 'ins') return child.childNodes;
    child.attrs &&= child.attrs.filter(({ name }) => name !== 'data-change');
    return child;
  });
  return node;
}

const textOf = (node) =>
  NOT_TEXT.test(node.nodeName) ? '' : (node.value ?? node.childNodes?.map(textOf).join('') ?? '');
const PARTS_WORDS = /^(?:p|div|h\d|li|ul|ol|d[ltd]|t[dh]|table|caption|pre|blockquote|br|hr|section)$/;
function wordsOf(node) {
  const text = NOT_TEXT.test(node.nodeName) ? '' : (node.value ?? node.childNodes?.map(wordsOf).join('') ?? '');
  return PARTS_WORDS.test(node.nodeName) ? ` ${text} ` : text;
}

/** Each marked node as `change: text`, with its tag unless that is <ins> or <del>. */
export function marksIn(html) {
  const found = [];
  const visit = (node) => {
    const change = changeOf(node);
    if (change)
      found.push(`${change}${/^(?:ins|del)$/.test(node.tagName) ? '' : ` <${node.tagName}>`}: ${textOf(node)}`);
    node.childNodes?.forEach(visit);
  };
  visit(parse(html));
  return found;
}

const tagsOf = (html) => html.match(/<\/?[a-z][^\s>]*/gi);

/** With `spacing`, the old words must also be parted as they were. */
export function assertLaws(oldHtml, newHtml, result, { spacing = false } = {}) {
  const whole = isWhole(newHtml);
  const written = treeOf(result, whole);
  const body = written.childNodes
    .find(({ tagName }) => tagName === 'html')
    .childNodes.find(({ tagName }) => tagName === 'body');
  assert.deepEqual(tagsOf(serialize(whole ? written : body)), tagsOf(result), 'it parses as written');

  assert.equal(
    spelled(without(written, ['deleted', 'moved-from'])),
    spelled(settled(newHtml, whole)),
    'the new document is left',
  );

  const [left, old] = [without(treeOf(result, whole), ['inserted', 'moved-to']), treeOf(oldHtml, isWhole(oldHtml))];
  const read = (tree) => (spacing ? wordsOf(tree).trim().replace(/\s+/g, ' ') : textOf(tree).replace(/\s/g, ''));
  assert.equal(read(left), read(old), 'the old text is left');
}

const WORDS = [
  'pay',
  'pay',
  'the',
  'the',
  'fee',
  '30',
  '45',
  'not',
  '1.',
  '(a)',
  'a &lt; b',
  '&amp;',
  '☐',
  '東京',
  '😀',
  '&nbsp;',
  'The Buyer shall pay all the fees on time.',
  'Each party keeps the secrets of the other for five years.',
  'See Section 2.',
];
const INLINE = [
  'b',
  'em',
  'a href="/a"',
  'a href="/b"',
  'span style="color:red"',
  'code',
  's',
  'sup',
  'button',
  'ruby',
  'rt',
  'nobr',
];
const BLOCKS = ['p', 'p', 'div', 'h1', 'h2', 'blockquote', 'pre', 'form', 'dl', 'dd', 'fieldset', 'legend'];
const PARTS = [
  'ul',
  'ol',
  'ol start="3"',
  'li',
  'li',
  'table',
  'tr',
  'td',
  'td',
  'th colspan="2"',
  'caption',
  'tbody',
  'option',
];
const WHOLES = [
  '<br>',
  '<hr>',
  '<img src="a.png">',
  '<img src="b.png">',
  '<input type="checkbox">',
  '<!-- note -->',
  '<script>a<b</script>',
  '<style>p{}</style>',
  '<select><option>one</select>',
  '<textarea>a b</textarea>',
  '<svg><text>x</text></svg>',
  '<col>',
];

const words = fc
  .tuple(fc.constantFrom(...WORDS), fc.constantFrom(' ', ' ', ' ', '', '\n  '))
  .map((parts) => [parts.join('')]);
const closing = (tag) => `</${tag.split(' ')[0]}>`;
const some = (item, maxLength) => fc.array(item, { maxLength, size: 'max' }).map((items) => items.flat());
const element = (tags, content) =>
  fc.tuple(fc.constantFrom(...tags), content).map(([tag, inside]) => [`<${tag}>`, ...inside, closing(tag)]);
const whole = fc.constantFrom(...WHOLES).map((own) => [own]);

const phrase = some(
  fc.oneof({ arbitrary: words, weight: 8 }, { arbitrary: element(INLINE, some(words, 3)), weight: 2 }, whole),
  5,
);
function block(depth) {
  const paragraph = element(['p', 'p', 'h2', 'pre'], phrase);
  if (depth === 0) return paragraph;
  const content = fc.oneof(phrase, phrase, some(block(depth - 1), 2));
  const table = element(
    ['table'],
    some(element(['tr'], some(element(['td', 'td', 'th', 'td rowspan="2"'], content), 3)), 3),
  );
  const list = element(['ul', 'ol', 'ol start="3"'], some(element(['li'], content), 4));
  return fc.oneof(paragraph, paragraph, phrase, list, table, element(['div', 'blockquote', 'a href="/c"'], content));
}

const tag = fc
  .constantFrom(...INLINE, ...BLOCKS, ...PARTS)
  .chain((own) => fc.constantFrom([`<${own}>`], [`<${own}>`], [closing(own)]));
const soup = some(fc.oneof({ arbitrary: words, weight: 4 }, { arbitrary: tag, weight: 5 }, whole), 6);

/** Cuts, copies, moves or replaces some tokens of a list, or some of its lists. */
const edits = (item) => fc.array(fc.tuple(fc.nat(3), fc.nat(999), fc.nat(3), fc.nat(999), item), { maxLength: 3 });
function edited(items, steps) {
  const result = [...items];
  for (const [kind, at, length, to, fresh] of steps) {
    const taken = result.splice(at % (result.length + 1), length, ...(kind === 0 ? [fresh] : []));
    if (kind === 1) result.splice(at % (result.length + 1), 0, ...taken);
    if (kind === 1 || kind === 2) result.splice(to % (result.length + 1), 0, ...taken);
  }
  return result;
}

const pairOf = (item, token) =>
  fc
    .tuple(fc.array(item, { maxLength: 7, size: 'max' }), edits(item), edits(token), fc.boolean())
    .map(([blocks, large, small, isSwapped]) => {
      const pair = [blocks.flat(), edited(edited(blocks, large).flat(), small)].map((tokens) => tokens.flat().join(''));
      return isSwapped ? pair.reverse() : pair;
    });

/** Two versions of a tree. The edits take no notice of tags, so they too can leave it badly nested. */
export const treePairs = pairOf(block(2), fc.oneof(words, tag));
export const soupPairs = pairOf(soup, soup);
