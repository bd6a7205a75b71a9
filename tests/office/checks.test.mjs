// The checks themselves: each passes a redline written by hand, and fails it once it is broken.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { zipSync } from 'fflate';
import { CHECKS, faultsIn } from './checks.mjs';
import { needsToolFor } from './needs.mjs';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const NAMESPACES = `xmlns:w="${SCHEMAS}/wordprocessingml/2006/main" xmlns:r="${RELATIONSHIPS}" xmlns:v="urn:schemas-microsoft-com:vml"`;
const PARTS = { document: 'document.main', header: 'header', footnotes: 'footnotes', numbering: 'numbering' };

const by = (id) => `w:id="${id}" w:author="A" w:date="2026-01-01T00:00:00Z"`;
const run = (text, format = '', tag = 'w:t') => `<w:r>${format}<${tag} xml:space="preserve">${text}</${tag}></w:r>`;
const ins = (id, content) => `<w:ins ${by(id)}>${content}</w:ins>`;
const del = (id, content) => `<w:del ${by(id)}>${content}</w:del>`;
const gone = (text) => run(text, '', 'w:delText');
const p = (content, properties = '') => `<w:p><w:pPr>${properties}</w:pPr>${content}</w:p>`;
const mark = (kind, id) => `<w:rPr><w:${kind} ${by(id)}/></w:rPr>`;
const item = (list) => `<w:numPr><w:ilvl w:val="0"/><w:numId w:val="${list}"/></w:numPr>`;
const row = (content, properties = '') => `<w:tr>${properties}<w:tc>${content}</w:tc></w:tr>`;
const table = (...rows) => `<w:tbl><w:tblPr/><w:tblGrid><w:gridCol w:w="4000"/></w:tblGrid>${rows.join('')}</w:tbl>`;
const shape = (content) => `<w:r><w:pict><v:shape style="width:90pt;height:40pt">${content}</v:shape></w:pict></w:r>`;
const box = (content) => shape(`<v:textbox><w:txbxContent>${p(content)}</w:txbxContent></v:textbox>`);
const picture = (id) => shape(`<v:imagedata r:id="${id}"/>`);
const fieldMark = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
const moved = (side, id) =>
  `${p(`<w:${side}RangeStart ${by(id)} w:name="move"/><w:${side} ${by(id + 1)}>${run('Moved.')}</w:${side}>`, mark(side, id + 2))}<w:${side}RangeEnd w:id="${id}"/>`;

const BOLD = '<w:rPr><w:b/></w:rPr>';
const MADE_BOLD = `<w:rPrChange ${by(30)}><w:rPr/></w:rPrChange>`;
const NOTE = '<w:r><w:footnoteReference w:id="1"/></w:r>';
const FIELD = `${fieldMark('begin')}${run('QUOTE x', '', 'w:instrText')}${fieldMark('separate')}${run('x')}${fieldMark('end')}`;

/** The pieces of the body, each as `[old, new, redline]`. */
const BODY = [
  [p(run('Moved.')), '', moved('moveFrom', 10)],
  [
    p(run('Pay in 30 days.') + NOTE),
    p(run('Pay in 45 days.') + NOTE),
    p(run('Pay in ') + del(1, gone('30')) + ins(2, run('45')) + run(' days.') + NOTE),
  ],
  [p(run('One. Two.')), p(run('One. ')) + p(run('Two.')), p(run('One. '), mark('ins', 3)) + p(run('Two.'))],
  [p(''), '', p('', mark('del', 4))],
  [p(run('Heavy')), p(run('Heavy', BOLD)), p(run('Heavy', `<w:rPr><w:b/>${MADE_BOLD}</w:rPr>`))],
  [p(run('First'), item(1)), '', p(del(5, gone('First')), item(1) + mark('del', 6))],
  Array(3).fill(p(run('Second'), item(1))),
  [
    table(row(p(run('Kept'))), row(p(run('Struck')))),
    table(row(p(run('Kept')))),
    table(row(p(run('Kept'))), row(p(del(7, gone('Struck')), mark('del', 8)), `<w:trPr><w:del ${by(9)}/></w:trPr>`)),
  ],
  ['', p(run('Moved.')), moved('moveTo', 20)],
  [p(picture('red')), p(picture('blue')), p(del(31, picture('red')) + ins(32, picture('blue')))],
  Array(3).fill(p(FIELD + box(run('Boxed')))),
];
const HEADER = [run('Draft'), run('Final'), del(33, gone('Draft')) + ins(34, run('Final'))];
const FOOTNOTE = [run('Net'), run('Gross'), del(35, gone('Net')) + ins(36, run('Gross'))];

const relationships = (list) =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${list.map(([id, type, target]) => `<Relationship Id="${id}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`).join('')}</Relationships>`;
const list = (id) =>
  `<w:abstractNum w:abstractNumId="${id}"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl></w:abstractNum>`;
const instance = (id) => `<w:num w:numId="${id}"><w:abstractNumId w:val="${id}"/></w:num>`;
const square = (colour) =>
  `<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9" fill="${colour}"/></svg>`;

function partsOf(version) {
  const types = Object.entries(PARTS).map(
    ([name, type]) =>
      `<Override PartName="/word/${name}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.${type}+xml"/>`,
  );
  const section = '<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>';
  const separator = (id, type) =>
    `<w:footnote w:type="${type}" w:id="${id}">${p(`<w:r><w:${type}/></w:r>`)}</w:footnote>`;
  return {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="svg" ContentType="image/svg+xml"/>${types.join('')}</Types>`,
    '_rels/.rels': relationships([['main', 'officeDocument', 'word/document.xml']]),
    'word/_rels/document.xml.rels': relationships([
      ...['header', 'footnotes', 'numbering'].map((name) => [name, name, `${name}.xml`]),
      ...['red', 'blue'].map((name) => [name, 'image', `${name}.svg`]),
    ]),
    'word/document.xml': `<w:document ${NAMESPACES}><w:body>${BODY.map((piece) => piece[version]).join('')}${section}</w:body></w:document>`,
    'word/header.xml': `<w:hdr ${NAMESPACES}>${p(HEADER[version])}</w:hdr>`,
    'word/footnotes.xml': `<w:footnotes ${NAMESPACES}>${separator(-1, 'separator')}${separator(0, 'continuationSeparator')}<w:footnote w:id="1">${p(FOOTNOTE[version])}</w:footnote></w:footnotes>`,
    'word/numbering.xml': `<w:numbering ${NAMESPACES}>${list(1)}${list(2)}${instance(1)}${instance(2)}</w:numbering>`,
    'word/red.svg': square('red'),
    'word/blue.svg': square('blue'),
  };
}

function zipped(version, right = '', wrong = '') {
  const parts = Object.entries(partsOf(version));
  assert.ok(
    parts.some(([, xml]) => xml.includes(right)),
    `no part holds ${right}`,
  );
  const entries = parts.map(([name, xml]) => [name, Buffer.from(xml.replace(right, wrong))]);
  return zipSync(Object.fromEntries(entries), { mtime: '2026-01-01' });
}

/** A fault, the right XML, the wrong XML, and what each check that must see it says. */
const BROKEN = [
  ['an untracked insertion', ins(2, run('45')), run('45'), { xml: /reject/, pandoc: /reject/, libreoffice: /reject/ }],
  ['a lost insertion', ins(2, run('45')), '', { xml: /accept/, pandoc: /accept/, libreoffice: /accept/ }],
  ['an untracked split', mark('ins', 3), '', { xml: /reject/, pandoc: /reject/ }],
  ['an untracked note', del(35, gone('Net')), '', { xml: /footnote/, pandoc: /Net/, libreoffice: /Net/ }],
  ['an untracked header', del(33, gone('Draft')), '', { xml: /header/, libreoffice: /Draft/ }],
  ['an untracked text box', 'Boxed', 'Caged', { xml: /Caged/, libreoffice: /Caged/ }],
  ['a row only emptied', `<w:del ${by(9)}/>`, '', { xml: /accept/ }],
  ['a row left behind', '</w:tbl>', `${row(p(''))}</w:tbl>`, { xml: /w:tr/, libreoffice: /<row>/ }],
  ['an item put in another list', item(1), item(2), { libreoffice: /1\. Second/ }],
  ['an empty paragraph left behind', mark('del', 4), '', { xml: /accept/ }],
  ['a space that Word would trim', '<w:t xml:space="preserve"> days', '<w:t> days', { xml: /45days/ }],
  ['untracked bold', MADE_BOLD, '', { xml: /reject.*formatting/ }],
  ['untracked centring', mark('del', 4), `<w:jc w:val="center"/>${mark('del', 4)}`, { xml: /reject.*formatting/ }],
  ['the wrong picture', picture('red'), picture('blue'), { xml: /reject/ }],
  ['w:t in a deletion', gone('30'), run('30'), { rules: /w:t inside/ }],
  ['a field code in a deletion', FIELD, del(40, FIELD), { rules: /w:instrText inside/ }],
  ['w:delText outside one', run('45'), gone('45'), { rules: /w:delText outside/ }],
  ['half a move', 'w:name="move"', 'w:name="other"', { rules: /lacks its source/ }],
  ['an open move range', '<w:moveToRangeEnd w:id="20"/>', '', { rules: /has no end/ }],
  ['an open field', fieldMark('end'), '', { rules: /field has no end/ }],
  ['half a field inserted', fieldMark('end'), ins(40, fieldMark('end')), { rules: /tracked in part/ }],
  ['an unknown list', item(1), item(3), { rules: /names no list/ }],
  ['an unknown style', item(1), '<w:pStyle w:val="Lost"/>', { rules: /Lost is not defined/ }],
  ['a cell with no paragraph', p(run('Kept')), '', { rules: /end with a paragraph/ }],
  ['a deleted row with a kept mark', mark('del', 8), '', { rules: /tracked row/ }],
  ['a note with no reference', NOTE, '', { rules: /one reference/ }],
  ['a picture with no type', 'Extension="svg"', 'Extension="png"', { rules: /no content type/ }],
  ['a picture that is not there', 'Target="red.svg"', 'Target="lost.svg"', { rules: /is missing/ }],
  ['a repeated id', by(2), by(32), { rules: /share an id/, validator: /unique/ }],
  ['a change with no author', by(2), 'w:id="2"', { validator: /author/ }],
  ['a part written again', '</w:numbering>', ' </w:numbering>', { parts: /numbering.xml was rewritten/ }],
];

const [before, after] = [zipped(0), zipped(1)];
const faultsOf = (check, ...damage) => faultsIn([{ name: '', before, after, redline: zipped(2, ...damage) }], check);

describe('the checks', { concurrency: true }, () => {
  for (const check of Object.keys(CHECKS)) {
    test(`${check} passes a right redline and fails broken ones`, needsToolFor(check), async () => {
      const broken = BROKEN.filter(([, , , messages]) => check in messages);
      const [none, ...found] = await Promise.all([
        faultsOf(check),
        ...broken.map(([, right, wrong]) => faultsOf(check, right, wrong)),
      ]);
      assert.deepEqual(none, []);
      for (const [index, [fault, , , messages]] of broken.entries()) {
        assert.match(found[index].join('\n'), messages[check], `${fault}: ${found[index].join('\n') || 'not seen'}`);
      }
    });
  }
});
