// A file without tracked changes as lines that can be compared: one for each paragraph, table, row, cell and section.
// Whatever only names a thing within one package (the id of a picture, list, style or note) is replaced by the thing.

import { attribute, attributes, child, children, descendants, digest, nameOf, valueAt } from './package.mjs';

const IGNORED_ELEMENT =
  /^w:(bookmark(Start|End)|proofErr|lastRenderedPageBreak|comment(Range(Start|End)|Reference)|perm(Start|End))$/;
const IGNORED_ATTRIBUTE =
  /^(w:rsid.*|id|spid|shapeid|ShapeID|anchorId|editId|paraId|textId|space|Requires|Unid|Status)$/;
const NAMESPACE_DECLARATION = 'http://www.w3.org/2000/xmlns/';
const EMPTY_MEANS_NOTHING = /^w:(rPr|pPr|trPr|tcPr|tblPr|tblPrEx)$|^m:(ctrlPr|r|oMath|oMathPara)$/;
const STYLE_REFERENCE = /^w:(pStyle|rStyle|tblStyle)$/;
const CHARACTERS = { 'w:tab': '\t', 'w:cr': '\n', 'w:noBreakHyphen': '\u2011', 'w:softHyphen': '\u00ad' };
const PAGE_FIELD = /^\s*(PAGE|NUMPAGES|SECTIONPAGES)\b/;
const RUNNING = ['header', 'footer'].flatMap((kind) => ['default', 'first', 'even'].map((type) => [kind, type]));

const withId = (elements, name, id) => elements.find((each) => attribute(each, name) === id);

/** Each line is `{ text, format }`: what it says, and the same with all its formatting. */
export function outline(file) {
  return new Story(file, file.main).blocks(child(file.root(file.main), 'w:body'));
}

class Story {
  /** The fields that are open, innermost last. */
  #fields = [];
  /** The headers and footers that the next section inherits. */
  #running = new Map();

  constructor(file, part) {
    this.file = file;
    this.part = part;
  }

  blocks(container) {
    return children(container).flatMap((element) => {
      const name = nameOf(element);
      if (name === 'w:p') return this.#paragraph(element);
      if (name === 'w:sectPr') return this.#section(element);
      if (name === 'w:altChunk') return [{ text: this.#describe(element), format: '' }];
      if (!['w:tbl', 'w:tr', 'w:tc'].includes(name)) return [];
      const properties = children(element).filter((each) => /Pr$|PrEx$|Grid$/.test(nameOf(each)));
      const format = properties.map((each) => this.#describe(each)).join('');
      return [{ text: `<${name}>`, format }, ...this.blocks(element), { text: `</${name}>`, format: '' }];
    });
  }

  #paragraph(paragraph) {
    const line = { text: '', format: '', last: '', nested: [] };
    this.#inline(paragraph, line, '');
    const section = child(paragraph, 'w:pPr', 'w:sectPr');
    return [
      { text: `${line.text}¶`, format: `${line.format}¶${this.#describe(child(paragraph, 'w:pPr'), line)}` },
      ...line.nested,
      ...(section ? this.#section(section) : []),
    ];
  }

  #section(section) {
    for (const reference of children(section).filter((each) => nameOf(each).endsWith('Reference'))) {
      const { part, type } = this.#relationship(attribute(reference, 'r:id')) ?? {};
      this.#running.set(`${type} ${attribute(reference, 'w:type')}`, part);
    }
    const running = RUNNING.flatMap(([kind, type]) => {
      const part = this.#running.get(`${kind} ${type}`);
      const lines = new Story(this.file, part).blocks(this.file.root(part));
      // A header cannot itself be tracked, so one with nothing in it counts as none.
      return lines.some(({ text }) => text !== '¶') ? labelled(`${type} ${kind}`, lines) : [];
    });
    return [{ text: '<section>', format: this.#describe(section) }, ...running];
  }

  #inline(parent, line, format) {
    for (const element of children(parent)) {
      const name = nameOf(element);
      const add = (text) => this.#add(line, text, format);
      if (IGNORED_ELEMENT.test(name) || name === 'w:pPr' || name === 'w:rPr') continue;
      if (name === 'w:r') this.#inline(element, line, this.#describe(child(element, 'w:rPr')));
      else if (name === 'w:dir' || name === 'w:bdo') this.#inline(element, line, format);
      else if (name === 'w:t' || name === 'w:delText') add(textOf(element));
      else if (name in CHARACTERS) add(CHARACTERS[name]);
      else if (name === 'w:hyperlink' || name === 'w:fldSimple') {
        this.#fields.push({ code: attribute(element, 'w:instr') ?? this.#linkCode(element) });
        this.#fieldMark('separate', line);
        this.#inline(element, line, format);
        this.#fieldMark('end', line);
      } else if (name === 'w:fldChar') this.#fieldMark(attribute(element, 'w:fldCharType'), line);
      else if (name === 'w:instrText' || name === 'w:delInstrText') {
        if (this.#fields.length === 0) add(`{stray code ${element.textContent}}`);
        else this.#fields.at(-1).code += element.textContent;
      } else if (name === 'w:footnoteReference' || name === 'w:endnoteReference') {
        const kind = name.slice('w:'.length, -'Reference'.length);
        const part = this.file.partOfType(`${kind}s`);
        const note = withId(children(this.file.root(part)), 'w:id', attribute(element, 'w:id'));
        add(`[${kind}]`);
        line.nested.push(...labelled(kind, new Story(this.file, part).blocks(note)));
      } else add(this.#describe(element, line));
    }
  }

  #add(line, stored, runFormat) {
    // A header is on many pages, so the page number that it stores is never shown.
    const isPage =
      this.part !== this.file.main && runFormat !== undefined && PAGE_FIELD.test(this.#fields.at(-1)?.code);
    const text = isPage ? stored.replace(/\d+/g, '#').trim() : stored;
    if (!text) return;
    const link = this.#fields.findLast((field) => field.link)?.link;
    const format = `${runFormat ?? line.last}${link && runFormat !== undefined ? `(${link})` : ''}`;
    line.text += text;
    line.format += format === line.last ? text : `«${format}»${text}`;
    line.last = format;
  }

  /** A field reads the same in its simple and its complex form, and a link the same as a HYPERLINK field. */
  #fieldMark(type, line) {
    const field = this.#fields.at(-1);
    if (type === 'begin') this.#fields.push({ code: '' });
    else if (!field) this.#add(line, `{stray ${type}}`);
    else {
      if (!field.isRead) {
        const code = this.#withFirstNames(field.code.trim().replace(/\s+/g, ' '));
        field.isRead = true;
        if (code.startsWith('HYPERLINK')) field.link = code.replace(/ \\[ot] "[^"]*"| \\h\b|"/g, '');
        else this.#add(line, `{${code}|`);
      }
      if (type === 'end' && !this.#fields.pop().link) this.#add(line, '}');
    }
  }

  /** A moved bookmark is at both ends of the move, so one is numbered. It reads as the other, if it is still there. */
  #withFirstNames(code) {
    const exists = (name) => withId(descendants(this.file.root(this.file.main), 'w:bookmarkStart'), 'w:name', name);
    return code.replace(/\b(\w+)_\d\b/g, (name, first) => (exists(name) ? first : name));
  }

  #linkCode(link) {
    const anchor = attribute(link, 'w:anchor');
    return `HYPERLINK ${this.#relationship(attribute(link, 'r:id'))?.target ?? ''} ${anchor ? `\\l ${anchor}` : ''}`;
  }

  #relationship(id) {
    return this.file.relationships(this.part).find((each) => each.id === id);
  }

  /** Any element in a form that is the same for equal elements. The paragraphs of its text boxes go to `line`. */
  #describe(element, line) {
    if (!element) return '';
    const name = nameOf(element);
    if (IGNORED_ELEMENT.test(name) || /^w:(header|footer)Reference$/.test(name)) return '';
    if (name === 'w:sectPr' && line) return '';
    if (name === 'w:numId') return this.#list(element);
    if (STYLE_REFERENCE.test(name)) return this.#style(attribute(element, 'w:val'));
    if (name === 'w:txbxContent') {
      line.nested.push(...labelled('text box', new Story(this.file, this.part).blocks(element)));
      return '[text box]';
    }
    const values = attributes(element)
      .filter((each) => each.namespaceURI !== NAMESPACE_DECLARATION && !IGNORED_ATTRIBUTE.test(nameOf(each)))
      .map((each) => `${each.localName}=${this.#value(each)}`);
    const inner = children(element).map((each) => this.#describe(each, line));
    // The order of properties means nothing, and is the validator's to check.
    if (/^w:.*Pr$/.test(name)) inner.sort();
    const content = inner.length > 0 ? inner.join('') : element.textContent.trim();
    if (!content && EMPTY_MEANS_NOTHING.test(name)) return '';
    const description = `<${[element.localName, ...values.sort()].join(' ')}${content && ` ${content}`}>`;
    return /^w:(drawing|pict|object)$/.test(name) ? `[${element.localName} ${digest(description)}]` : description;
  }

  #value(each) {
    // A graphic's kind is a namespace, which each dialect spells in its own way.
    if (each.localName === 'uri') return each.value.split('/').at(-1);
    if (each.localName === 'type' && each.value.startsWith('#')) return 'the id of a shape type';
    if (!nameOf(each).startsWith('r:') && each.localName !== 'relid') return each.value;
    return each.value && targetOf(this.file, this.#relationship(each.value));
  }

  #style(id) {
    const style = withId(children(this.file.root(this.file.partOfType('styles'))), 'w:styleId', id);
    const isDefault = !style || ['1', 'true', 'on'].includes(attribute(style, 'w:default'));
    return isDefault ? '' : `<style ${valueAt(style, 'w:name')?.toLowerCase()}>`;
  }

  /** How a list's level is written. Its count is LibreOffice's to check. */
  #list(numId) {
    const definitions = children(this.file.root(this.file.partOfType('numbering')));
    const list = withId(definitions, 'w:numId', attribute(numId, 'w:val'));
    if (!list) return '<no list>';
    const own = withId(definitions, 'w:abstractNumId', valueAt(list, 'w:abstractNumId'));
    const link = valueAt(own, 'w:numStyleLink');
    const abstract = link ? definitions.find((each) => valueAt(each, 'w:styleLink') === link) : own;
    const levels = [...descendants(list, 'w:lvl'), ...children(abstract, 'w:lvl')];
    const level = withId(levels, 'w:ilvl', valueAt(numId.parentNode, 'w:ilvl') ?? '0');
    return `<list ${valueAt(level, 'w:numFmt')} ${valueAt(level, 'w:lvlText')}>`;
  }
}

function labelled(label, lines) {
  return lines.map(({ text, format }) => ({ text: `${label}: ${text}`, format }));
}

function textOf(element) {
  const isPreserved = closestSpace(element) === 'preserve';
  return isPreserved ? element.textContent : element.textContent.replace(/^[ \t\n]+|[ \t\n]+$/g, '');
}

function closestSpace(element) {
  return element && (attribute(element, 'space') ?? closestSpace(element.parentNode));
}

/** An address, or a digest of a part and of all the parts that it leads to. */
function targetOf(file, relationship, seen = []) {
  if (!relationship) return 'nothing';
  const { part, target } = relationship;
  if (!part) return target;
  if (!file.parts.has(part) || seen.includes(part)) return 'nothing';
  // A diagram's data names its drawing by an id of the story's, so a copy is written anew.
  const bytes =
    relationship.type === 'diagramData'
      ? file.text(part).replace(/<\?xml.*?>\s*| (relId|xmlns:\w+)="[^"]*"/g, '')
      : file.parts.get(part);
  const further = file.relationships(part).map((each) => targetOf(file, each, [...seen, part]));
  return digest([digest(bytes), ...further.sort()].join());
}
