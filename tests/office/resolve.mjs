// Accept all and reject all, by the letter: on the XML, and forgiving nothing that Word would show.

import { child, children, closest, descendants, nameOf, WordFile } from './package.mjs';

const ADDED = ['w:ins', 'w:moveTo', 'w:cellIns'];
const REMOVED = ['w:del', 'w:moveFrom', 'w:cellDel'];
export const PROPERTY_CHANGE = /^w:(rPr|pPr|sectPr|tblPr|tblPrEx|trPr|tcPr|tblGrid)Change$/;
const RANGE_MARK = /^w:(move(From|To)|customXml(Ins|Del|MoveFrom|MoveTo))Range(Start|End)$/;
/** What stands beside changed properties and is no part of the change. */
const OUTSIDE_A_CHANGE = ['w:rPr', 'w:sectPr', 'w:headerReference', 'w:footerReference', ...ADDED, ...REMOVED];
const NOT_CONTENT = /^w:(pPr|bookmark(Start|End)|proofErr|commentRange(Start|End)|perm(Start|End))$|^m:oMathParaPr$/;
/** What is nothing once its content has gone. */
const HOLDER = /^(w:hyperlink|m:oMath|m:oMathPara)$/;

const remove = (element) => element.parentNode?.removeChild(element);

function unwrap(element, content = element) {
  for (const each of children(content)) element.parentNode.insertBefore(each, element);
  remove(element);
}

function restoreProperties(change) {
  const properties = change.parentNode;
  for (const each of children(properties)) if (!OUTSIDE_A_CHANGE.includes(nameOf(each))) remove(each);
  for (const each of children(children(change)[0])) {
    if (!OUTSIDE_A_CHANGE.includes(nameOf(each))) properties.appendChild(each);
  }
}

function isEmpty(element) {
  return children(element).every(
    (each) => NOT_CONTENT.test(nameOf(each)) || (HOLDER.test(nameOf(each)) && isEmpty(each)),
  );
}

/** A mark holds its paragraph's properties, so joined paragraphs have the second's. A container's last mark stays. */
function removeMark(paragraph) {
  let next = paragraph.nextSibling;
  while (next && !['w:p', 'w:tbl', 'w:altChunk'].includes(nameOf(next))) next = next.nextSibling;
  if (!next) return;
  if (nameOf(next) === 'w:p') {
    const first = children(next).find((each) => nameOf(each) !== 'w:pPr') ?? null;
    for (const each of children(paragraph)) if (nameOf(each) !== 'w:pPr') next.insertBefore(each, first);
  }
  if (isEmpty(paragraph)) remove(paragraph);
}

export function resolveStory(root, verdict, keepsControls) {
  const [gone, kept] = verdict === 'accept' ? [REMOVED, ADDED] : [ADDED, REMOVED];
  const marks = new Set();
  for (const change of descendants(root).filter((each) => PROPERTY_CHANGE.test(nameOf(each)))) {
    if (verdict === 'reject') restoreProperties(change);
    remove(change);
  }
  const goneControl = verdict === 'accept' ? 'w:customXmlDelRangeStart' : 'w:customXmlInsRangeStart';
  for (const control of descendants(root, goneControl).map((start) => start.nextSibling)) {
    if (control && nameOf(control) === 'w:sdt') unwrap(control, child(control, 'w:sdtContent'));
  }
  for (const element of descendants(root)) {
    const name = nameOf(element);
    const parent = element.parentNode;
    if (kept.includes(name)) unwrap(element);
    else if (RANGE_MARK.test(name)) remove(element);
    else if (name === 'w:sdt' && !keepsControls) unwrap(element, child(element, 'w:sdtContent') ?? null);
    else if (name === 'w:customXml' || name === 'w:smartTag') unwrap(element);
    else if (name === 'w:customXmlPr' || name === 'w:smartTagPr') remove(element);
    else if (gone.includes(name)) {
      if (['w:trPr', 'w:tcPr'].includes(nameOf(parent))) remove(parent.parentNode);
      else if (nameOf(parent) === 'w:rPr' && nameOf(parent.parentNode) === 'w:pPr') marks.add(closest(parent, 'w:p'));
      else if (['w:numPr', 'm:r'].includes(nameOf(parent))) remove(parent);
      else if (nameOf(parent) === 'm:ctrlPr') remove(parent.parentNode.parentNode);
      remove(element);
    }
  }
  for (const table of descendants(root, 'w:tbl')) if (!child(table, 'w:tr')) remove(table);
  for (const paragraph of marks) if (paragraph) removeMark(paragraph);
}

/** The file with every tracked change accepted or rejected, and content controls replaced by their content. */
export function resolved(bytes, verdict, { keepsControls = false } = {}) {
  const file = new WordFile(bytes);
  for (const part of file.stories()) resolveStory(file.root(part), verdict, keepsControls);
  return file;
}
