// No sample in the README or the docs goes unchecked. A `js` one runs, and gives the results that its comments show.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { allSamples, pages, samplesIn, samplesOf } from '../support/samples.mjs';

const root = fileURLToPath(new URL('../..', import.meta.url));
const read = (path) => readFileSync(join(root, path), 'utf8');
const manifest = JSON.parse(read('package.json'));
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

for (const { name, code } of samplesOf('js')) {
  test(name, async (t) => t.diagnostic(`results checked: ${await run(code)}`));
}

test('a wrong result in a comment is caught, wherever it stands', async () => {
  assert.equal(await run("1 + 1; // 2\n'a'.length; // its length\nArray.of(\n  1,\n);\n// [1]\n"), 2);
  for (const sample of ['1 + 1; // 3', "String(\n  1,\n);\n// '2'", 'Object({ a: 1, b: 2 }); // { a: 2, … }']) {
    await assert.rejects(run(sample), assert.AssertionError);
  }
});

test('every `ts` and `tsx` sample type-checks against the built package, and a wrong one does not', (t) => {
  // Inside the repository, where the package and the editors resolve by name.
  const folder = mkdtempSync(join(root, 'build/samples-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const wrong = { name: 'wrong', language: 'ts', code: "import { diff } from 'anchorline'; diff(1, 2);" };
  for (const { name, language, code } of [...samplesOf('ts', 'tsx'), wrong]) {
    writeFileSync(join(folder, `${name.replace(/\W/g, '-')}.${language}`), code);
  }
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    target: 'es2022',
    module: 'preserve',
    moduleDetection: 'force',
    jsx: 'react-jsx',
    types: ['node'],
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  const { stdout } = spawnSync(join(root, 'node_modules/.bin/tsc'), [], { cwd: folder, encoding: 'utf8' });
  assert.deepEqual(stdout.match(/^\S[^(\n]*/gm), ['wrong.ts'], stdout);
});

for (const { name, code } of samplesOf('json')) test(name, () => assert.doesNotThrow(() => JSON.parse(code)));

/** Whether a line installs packages that the tests run with, or starts one of the project's scripts. */
function isKnownNpmCommand(line) {
  const [program, verb, ...rest] = line.replace(/#.*/, '').trim().split(/ +/);
  if (program !== 'npm') return false;
  if (verb !== 'install') return Object.hasOwn(manifest.scripts, verb === 'run' ? rest[0] : verb);
  const names = rest.filter((word) => !/^(-[Dg]|--save-dev|--global)$/.test(word));
  return names.every((name) => name === manifest.name || name.replace(/(?<=.)@.*/, '') in manifest.devDependencies);
}

/** `html` and `css` are checked in tests/browser/docs.test.mjs, and `text` is output. */
const ALWAYS_CHECKED = ['js', 'ts', 'tsx', 'json', 'html', 'css', 'text'];

const testCode = ['package', 'browser']
  .flatMap((suite) => readdirSync(join(root, 'tests', suite)).map((file) => `tests/${suite}/${file}`))
  .filter((file) => file.endsWith('.test.mjs'))
  .map(read)
  .join('');

function isChecked({ page, language, code }) {
  if (ALWAYS_CHECKED.includes(language) || testCode.includes(`samples('${page}', '${language}')`)) return true;
  return language === 'sh' && code.trim().split('\n').every(isKnownNpmCommand);
}

test('every other sample is run by a test that asks for its page and language', () => {
  assert.deepEqual(
    allSamples.filter((sample) => !isChecked(sample)).map(({ name, language }) => `${name} (${language})`),
    [],
  );
});

test('a new sample that nothing checks is caught', () => {
  const fences = ['```\nx\n```', '  ```rust\n  x\n  ```', '~~~jsx\nx\n~~~', '```sh\nls\n```', '```sh\nnpm run x\n```'];
  const found = samplesIn(fences.join('\n\n'));
  assert.deepEqual(
    found.map((sample) => isChecked({ ...sample, page: 'docs/new.md' })),
    fences.map(() => false),
  );
});

test('every link to a heading leads to one', () => {
  const slug = (title) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const headings = (page) => [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) => slug(title));
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\(([\w./-]*)#([^)]*)\)/g)]
      .filter(([, to, heading]) => !headings(to ? join(dirname(page), to) : page).includes(heading))
      .map(([link]) => `${page} ${link}`),
  );
  assert.deepEqual(broken, []);
});

test('every link between pages leads somewhere, and the README lists every page', () => {
  const targets = (page) =>
    [...read(page).matchAll(/\]\(([\w./-]+)(?:#[^)]*)?\)/g)].map(([, to]) => join(dirname(page), to));
  assert.deepEqual(
    pages.flatMap(targets).filter((path) => !existsSync(join(root, path))),
    [],
  );
  assert.deepEqual(
    pages.filter((page) => !targets('README.md').includes(page)),
    ['README.md'],
  );
});
