// Words for the fuzzer to try, which it would be slow to find byte by byte.
import { join } from 'node:path';
import { filesIn } from '../files.ts';
import { readText, root } from '../project.ts';

const NUMBERS = ['0', '-1', '9', '255', '65536', '2147483647', '4294967295', '18446744073709551615', '1,000.50', '1e9'];
const CHARACTERS = [
  ...'\t\r\0\u00a0\u00ad\u0301\u0600\u200d\u2028\u3000\ufeff\ufffc\u0085ßİﬁ…“’–é漢。กำ👍🏿🇫٣한',
  '\r\n',
  '\n\n',
];
const STRUCTURE = [
  ...['# ', '> ', '- ', '1. ', '2. ', '2.1 ', '(a) ', '(b) ', '(iv) ', '7\\. ', '第三条', '（一）', '    ', '[^1]: '],
  ...['```', '---', '===', '| a | b |\n', '|-|-|\n', '**', '[a](b)', '![', '[a]: b', '<b>', '</b>', '<!--', '&amp;'],
  ...['Section 1', 'clause 2(a)', '§§ 1-3', ' and 2.1', 'ARTICLE IV', 'Schedule A', ' of the Act', '. The ', '======='],
];
const PATCH = ['@@ -1,2 +1 @@\n', '--- a\n', '+++ b\n', 'diff --git a b\n', '\\ No newline at end of file\n', '-- \n'];

/** The short string literals in a folder of Rust: the names that its code looks for. */
function literals(folder: string): string[] {
  const files = filesIn(join(root, folder));
  const source = files.filter((file) => file.endsWith('.rs')).map((file) => readText(join(folder, file)));
  return source.join('').match(/(?<=")[\p{L}\d:]{2,30}(?=")/gu) ?? [];
}

function xml(name: string): string[] {
  if (!name.includes(':')) return [name, ` w:val="${name}"`];
  return [`<${name}>`, `<${name}/>`, `<${name} w:val="1"/>`, ` ${name}="1"`];
}

const COMMON = [...NUMBERS, ...CHARACTERS];

export const WORDS = {
  prose: () => [...COMMON, ...STRUCTURE],
  documents: () => [...COMMON, ...STRUCTURE, ...literals('src/document')],
  patch: () => [...COMMON, ...PATCH],
  xml: () => [...COMMON, '</>', '<w:p>', '<w:r><w:t>a b</></>', ...literals('src/docx').flatMap(xml)],
};

/** In libFuzzer's format. */
export function dictionary(words: string[]): string {
  const escaped = (word: string) => Buffer.from(word).toString('hex').replace(/../g, '\\x$&');
  return [...new Set(words)].map((word) => `"${escaped(word)}"\n`).join('');
}
