// What the programs misread although the XML is right, by kind. `xml` still holds such a redline to account.
// Each has the smallest example, which misread.test.mjs puts to them, and a test for its cause in any file.

import { by, del, gone, ins, mark, p, run, SECTION } from './handmade.mjs';
import { child, closest, nameOf, valueAt, WordFile } from './package.mjs';
import { elementsOf } from './rules.mjs';

const BOTH = ['libreoffice', 'libreoffice-new'];
const HEADING = '<w:pStyle w:val="Heading1"/>';
const DRAWING = 'http://schemas.openxmlformats.org/drawingml/2006';
const SHAPE = 'http://schemas.microsoft.com/office/word/2010/wordprocessingShape';
const FLOATING = `<w:r><w:drawing><anchor xmlns="${DRAWING}/wordprocessingDrawing"><extent cx="99999" cy="99999"/><wrapNone/><docPr id="1" name="Box"/><graphic xmlns="${DRAWING}/main"><graphicData uri="${SHAPE}"><wsp xmlns="${SHAPE}"><spPr><prstGeom xmlns="${DRAWING}/main" prst="rect"/></spPr><bodyPr/></wsp></graphicData></graphic></anchor></w:drawing></w:r>`;
const hasTrackedMark = (element) =>
  ['w:ins', 'w:del', 'w:moveFrom', 'w:moveTo'].some((name) => child(element, 'w:pPr', 'w:rPr', name));
const isTracked = (element) => closest(element, 'w:ins', 'w:del');

export const MISREAD = {
  'a heading is never joined to the next paragraph': {
    checks: ['pandoc'],
    example: p(run('One'), HEADING + mark('ins', 1)) + p(run('Two'), HEADING),
    isCause: (each) => hasTrackedMark(each) && /^heading/i.test(valueAt(each, 'w:pPr', 'w:pStyle')),
  },
  'a content control around paragraphs becomes a field of plain text': {
    checks: ['libreoffice'],
    example: `${p(run('One'))}<w:sdt><w:sdtContent>${p(run('Two') + ins(1, run(' more')))}</w:sdtContent></w:sdt>${p(run('Three'))}`,
    isCause: (each) => nameOf(each) === 'w:sdtContent' && child(each, 'w:p'),
  },
  'an empty paragraph that ends a section is dropped, with its tracking': {
    checks: BOTH,
    example: p(run('One'), mark('del', 1)) + p('', `${mark('ins', 2)}<w:sectPr/>`) + p(run('Two')),
    isCause: (each) => hasTrackedMark(each) && child(each, 'w:pPr', 'w:sectPr') && !each.textContent,
  },
  'a section whose break is deleted keeps its header': {
    checks: BOTH,
    example: p(run('One'), mark('del', 1) + SECTION) + p(run('Two')),
    isCause: (each) => hasTrackedMark(each) && child(each, 'w:pPr', 'w:sectPr'),
  },
  'rejecting a change of style beside other changes does not bring back the old number': {
    checks: BOTH,
    example: p(
      del(2, gone('One')) + ins(3, run('Two')) + run(' more'),
      `${HEADING}<w:pPrChange ${by(1)}><w:pPr><w:pStyle w:val="Clause"/></w:pPr></w:pPrChange>`,
    ),
    isCause: (each) =>
      nameOf(each) === 'w:pPrChange' && valueAt(each, 'w:pPr', 'w:pStyle') !== valueAt(each.parentNode, 'w:pStyle'),
  },
  'a tracked floating shape leaves a zero-width space': {
    checks: BOTH,
    example: p(del(1, FLOATING) + run('One')),
    isCause: (each) => nameOf(each) === 'anchor' && isTracked(each),
  },
};

/** Whether a case has something in it that a check's program misreads. */
export function isMisread({ before, after = before, redline }, check) {
  const causes = Object.values(MISREAD).filter(({ checks }) => checks.includes(check));
  const holdsCause = (bytes) =>
    elementsOf(new WordFile(bytes)).some((each) => causes.some(({ isCause }) => isCause(each)));
  return causes.length > 0 && [redline, before, after].some(holdsCause);
}
