// Seeded ways to damage a Word file. Each takes its bytes and `below`, which gives a random whole number under a limit.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';

const NUMBERS = ['-1', '0', '9', '255', '65536', '2147483647', '4294967295', '4294967296', '9'.repeat(30), '1e9', ''];
const WRAPPERS = [
  ['<w:sdt><w:sdtContent>', '</w:sdtContent></w:sdt>'],
  ['<w:tbl><w:tr><w:tc>', '<w:p/></w:tc></w:tr></w:tbl>'],
  ['<w:p><w:r><w:pict><w:txbxContent>', '</w:txbxContent></w:pict></w:r></w:p>'],
  ['<w:hyperlink>', '</w:hyperlink>'],
  ['<w:ins>', '</w:ins>'],
  ['<w:p>', '</w:p>'],
];

export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

const pick = (items, below) => items[below(items.length)];

function flip(bytes, below, from = 0) {
  const copy = Uint8Array.from(bytes);
  for (let count = 1 + below(4); count > 0; count--) copy[from + below(copy.length - from)] ^= 1 << below(8);
  return copy;
}

/** Damage inside a sound zip, so that no checksum catches it. */
const inParts = (change) => (bytes, below) => {
  const parts = unzipSync(bytes);
  change(parts, below);
  return zipSync(parts, { level: 0 });
};

/** Damage to one of the parts that are read: half of the time, the main one. */
const inXml = (change) =>
  inParts((parts, below) => {
    const names = Object.keys(parts).filter((name) => /document|notes|header|footer|styles|numbering|Types/.test(name));
    const name = below(2) && parts['word/document.xml'] ? 'word/document.xml' : pick(names, below);
    parts[name] = strToU8(change(strFromU8(parts[name]), below));
  });

/** Damage that leaves the XML well-formed. `change` gives what stands in place of one element. */
const inElements = (change) =>
  inXml((xml, below) => {
    for (let count = 1 + below(6); count > 0; count--) {
      const [all, open] = [[], []];
      for (const { 0: tag, index } of xml.matchAll(/<[^?!][^>]*>/g)) {
        if (tag[1] !== '/') open.push(index);
        if (tag[1] === '/' || tag.endsWith('/>')) all.push([open.pop(), index + tag.length]);
      }
      if (all.length < 2) break;
      const [[start, end], other] = [0, 1].map(() => all[below(all.length - 1)]);
      xml = xml.slice(0, start) + change(xml.slice(start, end), xml.slice(...other), below) + xml.slice(end);
    }
    return xml;
  });

function cycles(parts, below) {
  const edit = (name, change) => {
    if (parts[name]) parts[name] = strToU8(change(strFromU8(parts[name])));
  };
  const styles = strFromU8(parts['word/styles.xml'] ?? new Uint8Array());
  const ids = [...styles.matchAll(/w:styleId="([^"]*)"/g)].map(([, id]) => id);
  const link = (name) => `<w:${name} w:val="${pick(ids, below)}"/>`;
  const list = () => `<w:pPr><w:numPr><w:numId w:val="${below(4)}"/></w:numPr></w:pPr>`;
  edit('word/styles.xml', (xml) => xml.replace(/<w:style [^>]*[^/]>/g, (tag) => tag + link('basedOn') + list()));
  edit('word/numbering.xml', (xml) =>
    xml.replace(/<w:abstractNum [^>]*[^/]>/g, (tag) => tag + link('numStyleLink') + link('styleLink')),
  );
}

export const damages = {
  'zip cut short': (bytes, below) => bytes.subarray(0, below(bytes.length)),
  'zip bytes flipped': (bytes, below) => flip(bytes, below),
  'zip directory flipped': (bytes, below) => flip(bytes, below, Math.max(0, bytes.length - 900)),
  'part missing': inParts((parts, below) => delete parts[pick(Object.keys(parts), below)]),
  'parts swapped': inParts((parts, below) => {
    const [a, b] = [0, 1].map(() => pick(Object.keys(parts), below));
    [parts[a], parts[b]] = [parts[b], parts[a]];
  }),
  'XML cut short': inXml((xml, below) => xml.slice(0, below(xml.length))),
  'XML bytes flipped': inXml((xml, below) => strFromU8(flip(strToU8(xml), below))),
  'huge numbers': inXml((xml, below) =>
    xml.replace(/="-?\d+"/g, (value) => (below(3) ? value : `="${pick(NUMBERS, below)}"`)),
  ),
  'ids crossed': inXml((xml, below) => xml.replace(/"rId\d+"/g, () => `"rId${below(12)}"`)),
  'styles and lists in cycles': inParts(cycles),
  'elements missing': inElements(() => ''),
  'elements repeated': inElements((element) => element.repeat(2)),
  'elements out of place': inElements((element, other) => element + other),
  'elements unwrapped': inElements((element) => element.replace(/^<[^>]*>|<[^>]*>$/g, '')),
  'deep nesting': inElements((element, _, below) => {
    const [open, close] = pick(WRAPPERS, below);
    const depth = below(8) ? below(60) : 300;
    return open.repeat(depth) + element + close.repeat(depth);
  }),
};
