// The crate's public items. They are read from rustdoc's pages, because its JSON needs a nightly compiler.

import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Failure, run } from '../../shell.ts';
import { lintingRust, targetFolder } from '../../tools/rust.ts';

/** Of the traits that the compiler implements, the rest come and go with its versions. */
const AUTO_TRAITS = /^impl !?(Send|Sync) /;
const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', '#39': "'", nbsp: ' ' };

export async function describeCrate(): Promise<string> {
  const folder = join(targetFolder, 'doc/anchorline');
  // The page of an item that has gone would stay.
  rmSync(folder, { recursive: true, force: true });
  await run('cargo', ['doc', '--quiet', '--locked', '--no-deps', '--lib'], await lintingRust());
  const index = readFileSync(join(folder, 'all.html'), 'utf8');
  const pages = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
    (page) => /\w\.\w+\.html$/.test(page) && index.includes(`href="${page}"`),
  );
  if (pages.length === 0) throw new Failure(`rustdoc listed no items in ${folder}`);
  return pages
    .sort()
    .map((page) => describeItem(readFileSync(join(folder, page), 'utf8')))
    .join('\n\n');
}

/** An item's declaration, its methods and its traits. */
function describeItem(page: string): string {
  const section = (id: string) => new RegExp(`<h2 id="${id}".*?(?=<h2 id="[^"]*" class="section-header|$)`, 's');
  const headers = (id: string, level: string) =>
    [...(section(id).exec(page)?.[0] ?? '').matchAll(new RegExp(`<${level} class="code-header">(.*?)</h`, 'gs'))]
      .map(([, html = '']) => oneLine(textOf(html)))
      .sort();
  const traits = [
    ...headers('trait-implementations', 'h3').filter((header) => !header.includes('StructuralPartialEq')),
    ...headers('synthetic-implementations', 'h3').filter((header) => AUTO_TRAITS.test(header)),
    // serde's derive adds this bound, which always holds.
  ].map((header) => header.replace(/ where \w+: Default,$/, ''));
  const [, html] = /<pre class="rust item-decl">(.*?)<\/pre>/s.exec(page) ?? [];
  if (!html) throw new Failure('rustdoc has changed its pages: one has no declaration where it is expected');
  const declaration = textOf(html).trim();
  return [
    /^pub (\w+ )*fn /m.test(declaration) ? oneLine(declaration) : declaration,
    ...[...headers('implementations', 'h4'), ...traits].map((line) => `  ${line}`),
  ].join('\n');
}

function textOf(html: string): string {
  return html
    .replace(/<summary.*?<\/summary>|<a href="#" class="tooltip".*?<\/a>/gs, '')
    .replace(/<\/?div[^>]*>/g, '\n')
    .replace(/<[^>]*>/g, '')
    .replace(/&(#?\w+);/g, (entity, name: string) => ENTITIES[name] ?? entity)
    .replace(/\n+/g, '\n');
}

/** Where rustdoc breaks a long signature is no part of it. */
function oneLine(signature: string): string {
  return signature.replace(/\s+/g, ' ').replace(/\( /g, '(').replace(/, \)/g, ')').trim();
}
