// The calls on Word files, PDFs and HTML pages that the benchmark of growth makes.
import { compare, revisions, toHtml } from 'anchorline';
import { editDocx, mergeDocx, readDocx, redlineDocx, reviewDocx } from 'anchorline/docx';
import { diffHtml } from 'anchorline/html';
import { readPdf } from 'anchorline/pdf';
import type { Files } from './files.js';

type Run = () => unknown;
/** Does what is not to be measured, and returns the call, or nothing if the input lacks its format. */
export type FileCall = (files: Files) => Run | undefined | Promise<Run | undefined>;

const compared = ({ base, ours }: Files['docx']) => compare(readDocx(base), readDocx(ours));
/** Every other one, from the first or the second. */
const half = <T>(items: readonly T[], first: 0 | 1) => items.filter((_, index) => index % 2 === first);

export const FILE_CALLS = {
  readDocx: (files) => () => readDocx(files.docx.ours),
  redlineDocx: (files) => () => redlineDocx(files.docx.base, files.docx.ours),
  keep: (files) => () => redlineDocx(files.docx.base, files.docx.ours, { existing: 'keep' }),
  decisions: ({ docx }) => {
    const some = half([...revisions(compared(docx)).keys()], 0);
    const decisions = { accepted: half(some, 0), rejected: half(some, 1) };
    return () => redlineDocx(docx.base, docx.ours, { existing: 'keep', decisions });
  },
  editDocx: ({ docx }) => {
    const { text } = readDocx(docx.theirs);
    return () => editDocx(docx.ours, text);
  },
  reviewDocx: ({ docx }) => {
    const { bytes } = redlineDocx(docx.base, docx.ours, { existing: 'keep' });
    const ids = (readDocx(bytes).trackedChanges ?? []).map(({ id }) => id);
    return () => reviewDocx(bytes, { accept: half(ids, 0), reject: 'all' });
  },
  audit: (files) => () => revisions(compared(files.docx)).filter(({ untracked }) => untracked),
  mergeDocx: ({ docx }) => {
    const versions = (['ours', 'theirs'] as const).map((author) => ({ author, bytes: docx[author] }));
    return () => mergeDocx(docx.base, versions);
  },
  readPdf: ({ pdf }) => pdf && (() => readPdf(pdf.ours)),
  comparePdf: async ({ docx, pdf }) => {
    if (!pdf) return undefined;
    const [agreed, signed] = [readDocx(docx.base), await readPdf(pdf.ours)];
    return () => compare(agreed, signed);
  },
  diffHtml: ({ html }) => html && (() => diffHtml(html.base, html.ours)),
  toHtml: ({ docx }) => {
    const comparison = compared(docx);
    return () => toHtml(comparison);
  },
} satisfies Record<string, FileCall>;
