// What a written Word file must keep or drop: bookmarks, comments, equations, spaces, settings and macros.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { readDocx, redlineDocx, reviewDocx } from 'anchorline/docx';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { needsShared, shared } from '../support/shared.mjs';
import { mainXml, paragraph, run, wordFile, wordFileOf } from '../support/word-file.mjs';

function pair(name) {
  const folder = shared(`faults/files/docx-${name}`);
  return readdirSync(folder)
    .sort()
    .reverse()
    .map((file) => readFileSync(`${folder}/${file}`));
}
const decided = (bytes, verdict) => reviewDocx(bytes, { [verdict]: 'all' }).bytes;

/** For each `REF` field, the words in its bookmark and the number of its paragraph. */
function targets(bytes) {
  const xml = mainXml(bytes);
  return [...xml.matchAll(/ REF (\S+)/g)].map(([, name]) => {
    const found = new RegExp(`<w:bookmarkStart w:id="(\\d+)" w:name="${name}"/>(.*?)<w:bookmarkEnd w:id="\\1"`).exec(
      xml,
    );
    return [found?.[2].replace(/<[^>]*>/g, ''), xml.slice(0, found?.index).split('</w:p>').length];
  });
}

test('each reference has its bookmark in the right place, accepted or rejected', needsShared, () => {
  for (const [before, after] of ['bookmark-lost', 'bookmark-moved']
    .map(pair)
    .flatMap((files) => [files, files.toReversed()])) {
    const { bytes } = redlineDocx(before, after);
    assert.deepEqual(
      [targets(decided(bytes, 'reject')), targets(decided(bytes, 'accept'))],
      [targets(before), targets(after)],
    );
  }
});

test('two moved bookmarks whose long names start alike keep their own references', () => {
  const names = ['A', 'B'].map((last) => last.padStart(40, 'x'));
  const cited = [
    'The liability of the Supplier is limited to the fees paid during the previous twelve months.',
    'Either party may end this agreement by giving ninety days of written notice to the other.',
  ].map((words, id) =>
    paragraph(`<w:bookmarkStart w:id="${id}" w:name="${names[id]}"/>${run(words)}<w:bookmarkEnd w:id="${id}"/>`),
  );
  const others = [
    'The Customer pays each invoice within thirty days of the date on which it arrives.',
    'This agreement is governed by the law of Scotland and its courts decide disputes.',
    'Notices must be in writing, and be sent to the registered office of the other party.',
  ].map((words) => paragraph(run(words)));
  const citing = (...numbers) =>
    names.map((name, at) =>
      paragraph(run('See '), `<w:fldSimple w:instr=" REF ${name} ">${run(numbers[at])}</w:fldSimple>`),
    );
  const before = wordFileOf([...cited, ...others, ...citing(1, 2)].join(''));
  const { bytes } = redlineDocx(before, wordFileOf([...others, ...cited, ...citing(4, 5)].join('')));
  assert.deepEqual(targets(decided(bytes, 'reject')), targets(before));
});

test('a comment on deleted words keeps its reference', needsShared, () => {
  const anchors = mainXml(redlineDocx(...pair('comment-orphan')).bytes).match(/<w:comment\w+/g);
  assert.deepEqual(anchors, ['<w:commentRangeStart', '<w:commentRangeEnd', '<w:commentReference']);
});

test('an equation is tracked within its runs', needsShared, () => {
  const { bytes } = redlineDocx(...pair('equation'));
  assert.match(mainXml(bytes), /<m:oMath><m:r><w:del [^>]*><m:t>x=1<.*<m:oMath><m:r><w:ins [^>]*><m:t>x=2</);
  assert.deepEqual(
    ['reject', 'accept'].map((tracked) => readDocx(bytes, { tracked }).text),
    ['So x=1', 'So x=2'],
  );
});

test('spaces that an ancestor preserves are in the written file', needsShared, () => {
  const [before, after] = pair('inherited-space');
  const { bytes } = redlineDocx(before, after);
  assert.deepEqual(
    [readDocx(decided(bytes, 'reject')).text, readDocx(bytes).text],
    [readDocx(before).text, readDocx(after).text],
  );
});

test('a setting that hides the changes is dropped, and one that locks them is warned of', needsShared, () => {
  const { bytes, warnings } = redlineDocx(...pair('protection'));
  assert.doesNotMatch(strFromU8(unzipSync(bytes)['word/settings.xml']), /revisionView/);
  assert.match(warnings.join(), /is protected/);
});

test('a template or a file with macros gives a plain document', () => {
  for (const type of ['ms-word.document.macroEnabled', 'openxmlformats-officedocument.wordprocessingml.template']) {
    const parts = unzipSync(wordFile('Pay in 45 days.'));
    const hasMacros = type.includes('macro');
    parts['[Content_Types].xml'] = strToU8(
      strFromU8(parts['[Content_Types].xml']).replace(/vnd\.[^"]*\.main/, `vnd.${type}.main`),
    );
    if (hasMacros) {
      const link =
        '<Relationship Id="a" Type="http://schemas.microsoft.com/office/2006/relationships/vbaProject" Target="vba.bin"/>';
      Object.assign(parts, {
        'word/vba.bin': strToU8('x'),
        'word/_rels/document.xml.rels': strToU8(`<Relationships>${link}</Relationships>`),
      });
    }
    const { bytes, warnings } = redlineDocx(wordFile('Pay in 30 days.'), zipSync(parts));
    const all = Object.entries(unzipSync(bytes))
      .map(([name, part]) => name + strFromU8(part))
      .join();
    assert.doesNotMatch(all, /macroEnabled|template|vba/);
    assert.match(all, /wordprocessingml\.document\.main/);
    assert.equal(warnings.length, Number(hasMacros));
  }
});
