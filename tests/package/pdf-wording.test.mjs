// What the PDF reader makes of the words at the ends of a line.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { register } from 'tsx/esm/api';

register();
const { parse } = await import('../../js/index.ts');
const { couldOpenSentence, endsStatement, isMarker, labelForm } = await import('../../js/pdf/wording.ts');

// It starts the engine.
parse('');

test('a list may count in any script', () => {
  for (const marker of ['१.', '(१)', '๑.', 'б)', '（ア）', '001.', '十一、', '†']) assert.ok(isMarker(marker), marker);
  for (const word of ['да', '東京', '२०२४', '$']) assert.ok(!isMarker(word), word);
  const form = (label) => labelForm(`${label} The rent`);
  assert.deepEqual(['(१)', 'б)', '–'].map(form), [form('(2)'), form('c)'), '–']);
  assert.notEqual(form('(१)'), form('१.'));
  assert.equal(form('が、それは'), undefined);
  assert.ok(couldOpenSentence('Б. Иванов'));
});

test('a marker may be a high Roman numeral, use 两, or lack its closing bracket', () => {
  for (const marker of ['XC.', '(xcix)', 'CXX.', 'Article CI', '第两条', '(1']) assert.ok(isMarker(marker), marker);
  for (const word of ['civic', 'IC.', '((1']) assert.ok(!isMarker(word), word);
  assert.equal(labelForm('XCI. The rent'), labelForm('IV. The rent'));
  assert.equal(labelForm('CLI. The command'), undefined);
});

test('a colon ends a statement, also before a closing quote or a note mark', () => {
  for (const end of [':', '：', ':\ufffc', ':”', ':)\ufffc', '.”']) assert.ok(endsStatement(`as follows${end}`), end);
  for (const end of ['', ';', ': the']) assert.ok(!endsStatement(`as follows${end}`), end);
});
