// Every `js` sample in the README and the docs runs, and gives the results that its comments show.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';

const root = new URL('../../', import.meta.url);
const docs = readdirSync(new URL('docs', root)).filter((name) => name.endsWith('.md'));
const AsyncFunction = (async () => {}).constructor;

/** A statement that starts a line and goes on over indented or closing lines, with a comment after it or below it. */
const COMMENTED = /^(?!const |let |import )(\w.*?(?:\n[ }\])].*?)*?);(?: +\/\/ (.*)|((?:\n\/\/.*)+))$/gm;
const STRING = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/g;

/** The value that a comment spells out, or nothing if it is prose. An object that ends in `…` shows only some members. */
function literal(comment) {
  const isPartial = /, … }$/.test(comment);
  const source = comment.replace(/, … }$/, ' }');
  const bare = source.replace(STRING, '0').replace(/\w+:|true|false|null/g, '');
  if (!/^[-\d.\s,[\]{}]*$/.test(bare)) return undefined;
  return { value: new Function(`return (${source});`)(), isPartial };
}

/** Returns how many results it checked. */
async function run(sample) {
  const shown = [];
  const code = sample
    .replace(COMMENTED, (statement, expression, after, below) => {
      const expected = literal(after ?? below.replaceAll('\n//', ' ').trim());
      return expected ? `expectShown(${expression}, ${shown.push(expected) - 1});` : statement;
    })
    .replace(/^import (\{[^}]*\}) from ('.*');/gm, 'const $1 = await load($2);');
  let checked = 0;
  const expectShown = (actual, index) => {
    const { value, isPartial } = shown[index];
    assert.deepEqual(actual, isPartial ? { ...actual, ...value } : value);
    checked++;
  };
  await new AsyncFunction('load', 'expectShown', code)((name) => import(name), expectShown);
  return checked;
}

for (const page of ['README.md', ...docs.map((name) => `docs/${name}`)]) {
  const samples = [...readFileSync(new URL(page, root), 'utf8').matchAll(/^```js\n(.*?)^```$/gms)];
  for (const [index, [, sample]] of samples.entries()) {
    test(`${page}, sample ${index + 1}`, async (t) => t.diagnostic(`results checked: ${await run(sample)}`));
  }
}

test('a wrong result in a comment is caught, wherever it stands', async () => {
  assert.equal(await run("1 + 1; // 2\n'a'.length; // its length\nArray.of(\n  1,\n);\n// [1]\n"), 2);
  for (const sample of ['1 + 1; // 3', "String(\n  1,\n);\n// '2'", 'Object({ a: 1, b: 2 }); // { a: 2, … }']) {
    await assert.rejects(run(sample), assert.AssertionError);
  }
});
