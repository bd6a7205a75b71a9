import { flag, oneOf, optional, text } from '../base/arguments.js';
import { count } from '../base/count.js';
import { markupOf, withoutComments } from '../base/markup.js';
import type { Comparison, HtmlOptions } from '../base/types.js';
import { checkComparison } from '../calls/shapes.js';
import { drawKey, drawLooseThreads, drawOutcome, drawPart, noteId } from '../redline/draw.js';
import { type BlockView, type Row, type Side, shownSide } from '../redline/model.js';
import { Redline } from '../redline/redline.js';
import { SIGNS_EXPLAINED } from '../redline/space.js';
import { pdfCaveats, warningLines } from '../redline/words.js';
import { creditsOf } from '../revisions/authors.js';
import { changeSetOf } from '../revisions/change-set.js';
import { STYLE_SHEET } from './style.js';
import { escapeHtml, writeHtml } from './write.js';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";
/** More would push the documents off the first screen. The summary counts them all, and each is flagged in place. */
const MAX_LISTED_REFERENCES = 8;

/** While it is open, the style sheet shows the differences of layout. */
const LAYOUT_SWITCH = `<details class="layout-switch"><summary>Show where the layout differs</summary>${SIGNS_EXPLAINED}</details>\n`;

const checkOptions = optional<HtmlOptions>({ layout: oneOf('side-by-side', 'inline'), title: text, comments: flag });

/** Writes a redline as a whole HTML page, which runs no script and loads nothing. */
export function toHtml(comparison: Comparison, options?: HtmlOptions): string {
  checkComparison('comparison', comparison);
  const { title = 'Redline', ...settings } = options === undefined ? {} : checkOptions('options', options);
  return writePage(title, writeArticle(comparison, { ...settings, title }));
}

/** Only a page with words of its own has a language. That of the documents is not known. */
export function writePage(title: string, body: string, { styles = '', lang = '' } = {}): string {
  return `<!doctype html>
<html class="redline-page" translate="no"${lang && ` lang="${lang}"`}>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<style>${STYLE_SHEET}${styles}</style>
</head>
<body>
${body}</body>
</html>
`;
}

interface ArticleOptions extends HtmlOptions {
  title: string;
  /** What goes before each id, on a page with other redlines. */
  scope?: string;
  /** HTML to follow the title. */
  subtitle?: string;
}

export function writeArticle(comparison: Comparison, options: ArticleOptions): string {
  const { layout = 'side-by-side', title, comments = false, scope = '', subtitle = '' } = options;
  const redline = new Redline(comments ? comparison : withoutComments(comparison), changeSetOf, creditsOf);
  redline.showsLayout = redline.layout.count > 0;
  const caveats = pdfCaveats(comparison);
  const threads = drawLooseThreads(redline).map((tree) => writeHtml(tree));
  return `<article class="redline ${layout}${comparison.summary.renumbered > 0 ? ' renumbered' : ''}">
<header lang="en">
<h1 dir="auto">${escapeHtml(title)}</h1>
${subtitle}${caveats ? writeHtml(drawOutcome(redline, caveats)) : `<p class="summary">${escapeHtml(redline.summary)}</p>`}
${writeHtml(drawKey())}
${redline.showsLayout ? LAYOUT_SWITCH : ''}${remarks(redline, caveats ? [] : warningLines(comparison), scope)}${threads.join('')}</header>
${layout === 'inline' ? inline(redline, scope) : sideBySide(redline, scope)}</article>
`;
}

function remarks(redline: Redline, warnings: string[], scope: string): string {
  const flagged = redline.flaggedReferences();
  const items = flagged.slice(0, MAX_LISTED_REFERENCES).map(({ place, written, note }) => {
    const link = `<a href="#${scope}${noteId(note)}">${escapeHtml(`“${written}”`)}</a>`;
    return `${place && `In ${escapeHtml(place)}, `}${link} is a ${escapeHtml(note.text)}.`;
  });
  const unlisted = flagged.length - items.length;
  if (unlisted > 0) items.push(`The text below flags ${count(unlisted)} more.`);
  const { length } = markupOf(redline.comparison.new).comments;
  if (length > 0) items.unshift(`This page includes ${count(length, 'comment')} from the revised version.`);
  const all = [...items, ...warnings.map(escapeHtml)];
  return all.length > 0 ? `<ul class="remarks">${all.map((item) => `<li>${item}</li>`).join('\n')}</ul>\n` : '';
}

function part(redline: Redline, row: Row, side: Side, views: BlockView[], scope: string): string {
  const tree = drawPart(redline, row, side, views);
  // `join` makes one flat string. `+` would keep every small piece alive, for the collector to copy, until the page is done.
  return tree ? [writeHtml(tree, scope), '\n'].join('') : '';
}

function inline(redline: Redline, scope: string): string {
  return redline.rows.map((row) => part(redline, row, shownSide(row), redline.inline(row), scope)).join('');
}

function sideBySide(redline: Redline, scope: string): string {
  let html = '<div class="columns" lang="en"><div>Original</div><div>Revised</div></div>\n';
  let [before, after] = ['', ''];
  for (const [index, row] of redline.rows.entries()) {
    before += part(redline, row, 'old', redline.blockViews(row, 'old'), scope);
    after += part(redline, row, 'new', redline.blockViews(row, 'new'), scope);
    // Deleted blocks stand beside those inserted in their place, so that a rewritten clause can be read across.
    const next = redline.rows[index + 1]?.kind;
    if (row.kind === 'deleted' && (next === 'deleted' || next === 'inserted')) continue;
    if (row.kind === 'inserted' && next === 'inserted' && before) continue;
    if (before || after)
      html += `<div class="row"><div class="old">${before}</div><div class="new">${after}</div></div>\n`;
    [before, after] = ['', ''];
  }
  return html;
}
