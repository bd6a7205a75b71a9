// A small old file, new file and redline, written by hand.

import assert from 'node:assert/strict';
import { zipSync } from 'fflate';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const NAMESPACES = `xmlns:w="${SCHEMAS}/wordprocessingml/2006/main" xmlns:r="${RELATIONSHIPS}" xmlns:v="urn:schemas-microsoft-com:vml"`;
const PARTS = {
  document: 'document.main',
  header: 'header',
  footnotes: 'footnotes',
  numbering: 'numbering',
  styles: 'styles',
};

export const by = (id) => `w:id="${id}" w:author="A" w:date="2026-01-01T00:00:00Z"`;
export const run = (text, format = '', tag = 'w:t') =>
  `<w:r>${format}<${tag} xml:space="preserve">${text}</${tag}></w:r>`;
export const ins = (id, content) => `<w:ins ${by(id)}>${content}</w:ins>`;
export const del = (id, content) => `<w:del ${by(id)}>${content}</w:del>`;
export const gone = (text) => run(text, '', 'w:delText');
export const p = (content, properties = '') => `<w:p><w:pPr>${properties}</w:pPr>${content}</w:p>`;
export const mark = (kind, id) => `<w:rPr><w:${kind} ${by(id)}/></w:rPr>`;
export const item = (list) => `<w:numPr><w:ilvl w:val="0"/><w:numId w:val="${list}"/></w:numPr>`;
export const row = (content, properties = '') => `<w:tr>${properties}<w:tc>${content}</w:tc></w:tr>`;
const table = (...rows) => `<w:tbl><w:tblPr/><w:tblGrid><w:gridCol w:w="4000"/></w:tblGrid>${rows.join('')}</w:tbl>`;
const shape = (content) => `<w:r><w:pict><v:shape style="width:90pt;height:40pt">${content}</v:shape></w:pict></w:r>`;
const box = (content) => shape(`<v:textbox><w:txbxContent>${p(content)}</w:txbxContent></v:textbox>`);
export const picture = (id) => shape(`<v:imagedata r:id="${id}"/>`);
export const fieldMark = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
const moved = (side, id) =>
  `${p(`<w:${side}RangeStart ${by(id)} w:name="move"/><w:${side} ${by(id + 1)}>${run('Moved.')}</w:${side}>`, mark(side, id + 2))}<w:${side}RangeEnd w:id="${id}"/>`;

const BOLD = '<w:rPr><w:b/></w:rPr>';
export const MADE_BOLD = `<w:rPrChange ${by(30)}><w:rPr/></w:rPrChange>`;
export const NOTE = '<w:r><w:footnoteReference w:id="1"/></w:r>';
export const FIELD = `${fieldMark('begin')}${run('QUOTE x', '', 'w:instrText')}${fieldMark('separate')}${run('x')}${fieldMark('end')}`;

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
export const SECTION = '<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>';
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
  const separator = (id, type) =>
    `<w:footnote w:type="${type}" w:id="${id}">${p(`<w:r><w:${type}/></w:r>`)}</w:footnote>`;
  return {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="svg" ContentType="image/svg+xml"/>${types.join('')}</Types>`,
    '_rels/.rels': relationships([['main', 'officeDocument', 'word/document.xml']]),
    'word/_rels/document.xml.rels': relationships([
      ...['header', 'footnotes', 'numbering', 'styles'].map((name) => [name, name, `${name}.xml`]),
      ...['red', 'blue'].map((name) => [name, 'image', `${name}.svg`]),
    ]),
    'word/document.xml': `<w:document ${NAMESPACES}><w:body>${BODY.map((piece) => piece[version]).join('')}${SECTION}</w:body></w:document>`,
    'word/header.xml': `<w:hdr ${NAMESPACES}>${p(HEADER[version])}</w:hdr>`,
    'word/footnotes.xml': `<w:footnotes ${NAMESPACES}>${separator(-1, 'separator')}${separator(0, 'continuationSeparator')}<w:footnote w:id="1">${p(FOOTNOTE[version])}</w:footnote></w:footnotes>`,
    'word/numbering.xml': `<w:numbering ${NAMESPACES}>${list(1)}${list(2)}${instance(1)}${instance(2)}</w:numbering>`,
    'word/styles.xml': `<w:styles ${NAMESPACES}><w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/></w:style><w:style w:type="paragraph" w:styleId="Clause"><w:name w:val="Clause"/><w:pPr>${item(1)}</w:pPr></w:style></w:styles>`,
    'word/red.svg': square('red'),
    'word/blue.svg': square('blue'),
  };
}

/** Version 0 is the old file, 1 the new and 2 the redline. */
export function zipped(version, right = '', wrong = '') {
  const parts = Object.entries(partsOf(version));
  assert.ok(
    parts.some(([, xml]) => xml.includes(right)),
    `no part holds ${right}`,
  );
  const entries = parts.map(([name, xml]) => [name, Buffer.from(xml.replace(right, wrong))]);
  return zipSync(Object.fromEntries(entries), { mtime: '2026-01-01' });
}

/** The new file with another body, and no header unless that body asks for it. */
export const withBody = (xml) => zipped(1, BODY.map((piece) => piece[1]).join('') + SECTION, `${xml}<w:sectPr/>`);
