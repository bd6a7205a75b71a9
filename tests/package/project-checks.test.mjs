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
