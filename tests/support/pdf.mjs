// Writes small PDFs in the standard fonts, so that a test says exactly what is drawn, where, and in what order.

import { revisions } from 'anchorline';

const hex = (text) => Buffer.from(text, 'latin1').toString('hex');

/** `y` is the baseline's distance from the top of a Letter page. */
export function text(words, x, y, { size = 10, font = 'Plain', angle = 0 } = {}) {
  const [cos, sin] = [Math.cos, Math.sin].map((ratio) => Number(ratio((angle * Math.PI) / 180).toFixed(4)));
  return `BT /${font} ${size} Tf ${cos} ${sin} ${-sin} ${cos} ${x} ${792 - y} Tm <${hex(words)}> Tj ET`;
}

/** Courier is 0.6 em wide, so a line of n characters is 6n points long. */
export const lines = (list, x, y, options) => list.map((words, i) => text(words, x, y + 12 * i, options));

/** A filled rectangle, whose top is `y` from the page's. */
export const box = (x, y, width, height, grey = 0) => `q ${grey} g ${x} ${792 - y - height} ${width} ${height} re f Q`;

export const rule = (left, right, y) => `q 0.5 w ${left} ${792 - y} m ${right} ${792 - y} l S Q`;

/** Drawing commands under some settings, such as `1 g` for white. */
export const under = (settings, ...commands) => `q ${settings} ${commands.flat().join('\n')} Q`;

export const PICTURE = 'q 400 0 0 400 100 200 cm /Picture Do Q';

const font = (name) => `<< /Type /Font /Subtype /Type1 /BaseFont /${name} /Encoding /WinAnsiEncoding >>`;
const HAN_FONT = `<< /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [<<
  /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light
  /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >>
  /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >> >>] >>`;
const stream = (keys, data) => `<< ${keys} /Length ${data.length} >>\nstream\n${data}\nendstream`;

/** A page is a list of drawing commands, or `{ draw, keys }` with more entries for its dictionary. */
export function pdf(pages, { trailer = '' } = {}) {
  const pictures = JSON.stringify(pages).includes('/Picture Do');
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, i) => `${5 + 2 * i} 0 R`).join(' ')}] >>`,
    `<< /Font << /Plain ${font('Courier')} /Bold ${font('Courier-Bold')} /Han ${HAN_FONT} >>
      /ExtGState << /Clear << /ca 0.3 >> /Marker << /BM /Multiply >> >>
      ${pictures ? '/XObject << /Picture 4 0 R >>' : ''} >>`,
    pictures ? stream('/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8', 'x') : 'null',
    ...pages.flatMap((page, i) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources 3 0 R /Contents ${6 + 2 * i} 0 R ${page.draw ? page.keys : ''} >>`,
      stream('', (page.draw ?? page).flat().join('\n')),
    ]),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [i, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${i + 1} 0 obj\n${object}\nendobj\n`;
  }
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return new Uint8Array(Buffer.from(file + table + end, 'latin1'));
}

/** Each block as its kind, label and body, with a bar between cells. */
export function outline(doc, blocks = doc.blocks) {
  return blocks.map((block) => {
    const spans = block.cells ?? [{ start: block.bodyStart, end: block.end }];
    const body = spans.map(({ start, end }) => doc.text.slice(start, end)).join(' | ');
    return [block.kind, block.label, body].filter(Boolean).join(' ');
  });
}

/** Each revision but the spacing, as its kind and its words on each side. */
export function findings(comparison) {
  const words = ({ text }, { start, end }) =>
    text
      .slice(start, end)
      .replace(/[\s\ufffc]+/g, ' ')
      .trim();
  return revisions(comparison)
    .filter(({ kind }) => kind !== 'spacing')
    .map((own) => `${own.kind} “${words(comparison.old, own.old)}” → “${words(comparison.new, own.new)}”`);
}
