// Reads the files that a command was given, by their content.

import { createReadStream } from 'node:fs';
import { checkLength } from '../base/arguments.js';
import { type Decoded, decode } from '../calls/decode.js';
import { areHtml, type FileKind, fileKind, MAX_DOCUMENT_MB } from '../frontends/file-kind.js';
import { plainText } from '../frontends/plain-text.js';
import type { Doc } from '../index.js';
import { concerning } from './trouble.js';

export interface InputFile {
  name: string;
  bytes: Buffer;
  kind: FileKind;
}

export interface Input extends InputFile {
  /** Without a byte order mark. */
  text: string;
  warnings: string[];
  /** Only of a text file. */
  decoded?: Decoded;
  /** Only of a Word file, a PDF, or HTML that was read as a page. */
  doc?: Doc;
}

export function readFile(path: string): Promise<InputFile> {
  const name = path === '-' ? 'standard input' : path;
  return concerning(name, async () => {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      chunks.push(chunk);
      size += chunk.length;
      // This also ends the reading of an endless stream.
      if (size > MAX_DOCUMENT_MB * 1e6) throw new Error(`it is larger than the limit of ${MAX_DOCUMENT_MB} MB`);
    }
    const bytes = Buffer.concat(chunks);
    return { name, bytes, kind: fileKind(bytes) };
  });
}

/** The readers of Word and PDF are large, and load only for a file that needs one. */
export function interpret(file: InputFile): Promise<Input> {
  const { name, bytes, kind } = file;
  return concerning(name, async () => {
    if (kind === 'text') {
      const decoded = decode('input', bytes);
      checkLength('input', decoded.text.length);
      return { ...file, text: decoded.text, warnings: decoded.warnings, decoded };
    }
    const read = kind === 'pdf' ? (await import('../pdf.js')).readPdf : (await import('../docx.js')).readDocx;
    const doc = await read(bytes);
    return { ...file, text: plainText(doc), warnings: doc.warnings, doc };
  });
}

export async function readInput(path: string): Promise<Input> {
  return interpret(await readFile(path));
}

/** Reads those that are HTML as a reader sees them, unless they are to be read in another `format`. */
export async function asPages(inputs: [Input, Input], format = 'auto'): Promise<[Input, Input]> {
  const isHtml = format === 'auto' ? areHtml(inputs) : inputs.map(() => format === 'html');
  const asPage = (input: Input, at: number) =>
    concerning(input.name, async () => {
      if (input.doc || !isHtml[at]) return input;
      return { ...input, doc: { ...(await import('../html.js')).readHtml(input.text), warnings: input.warnings } };
    });
  return [await asPage(inputs[0], 0), await asPage(inputs[1], 1)];
}
