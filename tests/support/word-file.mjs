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

export const clause = (...runs) =>
  `<w:p><w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>${runs.join('')}</w:p>`;
export const noteReference = (id) => `<w:r><w:footnoteReference w:id="${id}"/></w:r>`;

/** With a list for `clause`, and any of `notes` from id 1, a `header` of one line or several and `comments` from id 0, as plain text. */
export function contractOf(blocks, { notes, header, comments } = {}) {
  const LINKS = `${SCHEMAS}/officeDocument/2006/relationships`;
  const note = (text, at) =>
    `<w:footnote w:id="${at + 1}">${paragraph('<w:r><w:footnoteRef/></w:r>', run(` ${text}`))}</w:footnote>`;
  const comment = (text, at) => `<w:comment w:id="${at}" w:author="Author">${paragraph(run(text))}</w:comment>`;
  const list = `<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/>
    <w:lvlText w:val="%1."/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`;
  const parts = [
    ['numbering', 'numbering', list],
    ['footnotes', 'footnotes', notes?.map(note).join('')],
    ['comments', 'comments', comments?.map(comment).join('')],
    ['header', 'hdr', header?.replace(/(.+)\n?/g, (_, line) => paragraph(run(line)))],
  ].filter(([, , content]) => content);
  const links = parts.map(([kind]) => `<Relationship Id="${kind}" Type="${LINKS}/${kind}" Target="${kind}.xml"/>`);
  const files = parts.map(([kind, root, content]) => [
    `word/${kind}.xml`,
    `<w:${root} xmlns:w="${SCHEMAS}/wordprocessingml/2006/main">${content}</w:${root}>`,
  ]);
  files.push([
    'word/_rels/document.xml.rels',
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${links.join('')}</Relationships>`,
  ]);
  const section = header ? `<w:headerReference xmlns:r="${LINKS}" w:type="default" r:id="header"/>` : '';
  return wordFileOf(
    `${blocks.map((block) => (block.startsWith('<') ? block : paragraph(run(block)))).join('')}<w:sectPr>${section}</w:sectPr>`,
    Object.fromEntries(files.map(([name, xml]) => [name, strToU8(xml)])),
  );
}
