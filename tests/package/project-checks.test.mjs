// The lint checks that are our own can fail, and only for a reason.
import assert from 'node:assert/strict';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import '../support/bench.mjs';

const { layerFaults } = await import('../../scripts/checks/layers.ts');
const { describeDeclarations } = await import('../../scripts/checks/api/declarations.ts');
const { describeHelp } = await import('../../scripts/checks/api/command.ts');

const MODULES = ['src/span.rs', 'src/text/mod.rs', 'src/diff/mod.rs', 'src/merge/mod.rs'].map((path) => [path, '']);
const faultsOf = (path, text) => layerFaults(new Map([...MODULES, [path, text]]));

test('an import against the layers is a fault, however it is written', () => {
  for (const [path, text, fault] of [
    ['src/diff/a.rs', 'use crate::merge::Merge;', /imports src\/merge/],
    ['src/diff/a.rs', 'use crate::{\n  text::{a, b},\n  merge::c,\n};', /imports src\/merge/],
    ['src/diff/a.rs', 'fn a() { crate::Merge::default() }', /imports src\/lib\.rs/],
    ['src/diff/a.rs', 'use super::super::merge;', /imports src\/merge/],
    ['src/diff/mod.rs', 'use super::*;', /imports src\/lib\.rs/],
    ['src/diff/a.rs', '#[wasm_bindgen]', /names wasm_bindgen/],
    ['src/text/a.rs', 'js_sys::Date::now()', /names js_sys/],
    ['src/span.rs', 'use serde_wasm_bindgen as s;', /names serde_wasm_bindgen/],
    ['src/docx/a.rs', 'fn a() { crate::diff::room() }', /must work from the change set/],
    ['js/revisions/a.ts', "import { diff } from '../calls/diff.js';", /must work from the change set/],
    ['src/new/a.rs', '', /has no layer/],
    ['js/calls/a.ts', "import type { A } from '../viewer/a.js';", /imports js\/viewer/],
    ['js/viewer/a.ts', "await import('../editors/a.js');", /imports js\/editors/],
    ['js/html/a.ts', "export * from '../index.js';", /imports js\/index\.ts/],
    ['js/html/a.ts', "import 'anchorline/viewer';", /its own package/],
    ['js/cli/a.ts', "import '../../www/dom.js';", /may reach only build/],
    ['www/a.ts', "import { diff } from '../js/calls/diff.js';", /may reach only js\/frontends/],
  ]) {
    assert.match(faultsOf(path, text).join(), fault, text);
  }
});

test('an import along the layers is none', () => {
  for (const [path, text] of [
    ['src/diff/a.rs', 'use crate::{span::Span, text::{merge, b}}; // not crate::merge\nuse super::merge;'],
    ['src/diff/mod.rs', 'mod tests {\n  use super::*;\n  use wasm_bindgen_test::wasm_bindgen_test;\n}'],
    ['src/wasm/a.rs', 'use crate::Merge; use wasm_bindgen::prelude::*;'],
    ['js/viewer/a.ts', "import './b.js'; import '../calls/diff.js';"],
    ['www/a.ts', "import 'anchorline'; import '../js/frontends/file-kind.js';"],
  ]) {
    assert.deepEqual(faultsOf(path, text), [], text);
  }
});

const faultsIn = (folder, files) =>
  layerFaults(new Map(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text])));

test('a circle among the files of a folder is a fault, however it is closed', () => {
  const rust = { 'mod.rs': 'mod a;\nmod b;\npub use a::A;', 'a.rs': 'use super::{b::{self, B}};' };
  for (const back of [
    { 'b.rs': 'use super::a::A;' },
    { 'b.rs': 'fn b() { crate::diff::a::go() }' },
    { 'b.rs': 'use super::{Other, A};' },
    { 'b/mod.rs': 'mod c;', 'b/c.rs': 'use super::super::a;' },
  ]) {
    assert.deepEqual(faultsIn('src/diff', { ...rust, ...back }), [
      'src/diff/a -> src/diff/b -> src/diff/a is a circle',
    ]);
  }
  const scripts = {
    'a.ts': "import './b.js';",
    'b.ts': "export * from './c/d.js';",
    'c/d.ts': '',
    'c/e.ts': "import type { A } from '../a.js';",
  };
  assert.deepEqual(faultsIn('www', scripts), ['www/a.ts -> www/b.ts -> www/c -> www/a.ts is a circle']);
});

test('a Rust module may share its own items with the children that it uses', () => {
  const files = {
    'mod.rs': 'mod a;\nmod b;\nuse a::A;\nconst OLD: usize = 0;',
    'a.rs': 'use super::{OLD, b};',
    'b.rs': 'use super::OLD;\nmod tests {\n  use super::A;\n}',
  };
  assert.deepEqual(faultsIn('src/diff', files), []);
});

test('the record of declarations changes with what users can reach, and with nothing else', (t) => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'anchorline-api-')));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'entry.d.ts'), "export { Box } from './inner.js';");
  const record = (inner) => {
    writeFileSync(join(folder, 'inner.d.ts'), inner);
    return describeDeclarations(folder, new Map([['entry', join(folder, 'entry.d.ts')]]));
  };
  const box = (members) => `export declare class Box {\n${members}  size: Size;\n}\n`;
  const first = record(`${box('')}type Size = 1;`);
  assert.equal(record(`type Size = 1;\n${box('  #private;\n  /** Big. */\n')}export declare const other: 2;`), first);
  assert.notEqual(record(`${box('')}type Size = 2;`), first);
});

test('the record of a command has its flags and their choices, but no prose', () => {
  const help = 'Usage: x A\n\nProse.\n\nOptions:\n      --unit U  a, b\n                Words\n  -h, --help    More\n';
  assert.equal(describeHelp(help), 'x A\n  --unit U: a, b\n  -h, --help');
});
