import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN_TYPE = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml';

/** The least that makes a Word file, around the XML of a body. `others` are more parts, stored as they are. */
export function wordFileOf(body, others = {}) {
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
      <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
      <Override PartName="/word/document.xml" ContentType="${MAIN_TYPE}"/></Types>`,
    '_rels/.rels': `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="rId1"
      Type="${SCHEMAS}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>`,
    'word/document.xml': `<w:document xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
  };
  const encoded = Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]);
  return zipSync({ ...Object.fromEntries(encoded), ...others }, { level: 0 });
}

export const wordFile = (...paragraphs) =>
  wordFileOf(paragraphs.map((text) => `<w:p><w:r><w:t xml:space="preserve">${text}</w:t></w:r></w:p>`).join(''));

export const mainXml = (bytes) => strFromU8(unzipSync(bytes)['word/document.xml']);

/** The text inside each revision of one kind, such as "ins" or "moveTo". */
export function tracked(bytes, kind) {
  const revisions = mainXml(bytes).matchAll(new RegExp(`<w:${kind} [^>]*[^/]>(.*?)</w:${kind}>`, 'gs'));
  return [...revisions].map(([, runs]) => runs.replace(/<[^>]*>/g, ''));
}

export const run = (text, format = '') => `<w:r><w:rPr>${format}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (...runs) => `<w:p>${runs.join('')}</w:p>`;

export function table(rows) {
  const row = (cells) => `<w:tr>${cells.map((text) => `<w:tc>${paragraph(run(text))}</w:tc>`).join('')}</w:tr>`;
  return `<w:tbl><w:tblPr/><w:tblGrid>${'<w:gridCol/>'.repeat(rows[0].length)}</w:tblGrid>${rows.map(row).join('')}</w:tbl>`;
}
