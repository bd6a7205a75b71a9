import { createHash } from 'node:crypto';
import { Failure } from '../shell.ts';

/** The site as one HTML file. Its policy is the site's, with the hash of its script and style in place of 'self'. */
export function singleFile(site: ReadonlyMap<string, string>, parts: ReadonlyMap<string, string> = new Map()): string {
  const read = (name: string) => site.get(name) ?? fail(`the site has no ${name}`);
  const style = read('style.css');
  // esbuild escapes `</script`, but after `<!--` a parser can miss the real end tag. `(?<!` opens a lookbehind.
  const script = read('main.js').replace(/(?<!\(\?)<!--/g, '\\x3C!--');
  const data = [...parts].map(
    ([name, text]) =>
      `<script type="application/json" id="part-${name}">${JSON.stringify(text).replaceAll('<', '\\u003c')}</script>`,
  );

  const steps: [RegExp, (match: string) => string][] = [
    [/script-src 'self'/, () => `script-src ${hash(script)}`],
    [/style-src 'self'/, () => `style-src ${hash(style)}`],
    [/content="default-src 'none'[^"]*"/, (policy) => policy.replaceAll(" 'self'", '')],
    [/<script [^>]*src="\.\/main\.js"[^>]*><\/script>/, () => ''],
    [/<link [^>]*href="\.\/style\.css"[^>]*>/, () => `<style>${style}</style>`],
    // An inline script cannot be deferred, so it goes last.
    [/<\/body>(?=\s*<\/html>\s*$)/, (end) => `${data.join('')}<script>${script}</script>${end}`],
  ];
  return steps.reduce(
    (html, [pattern, replace]) =>
      pattern.test(html) ? html.replace(pattern, replace) : fail(`nothing in www/index.html matches ${pattern}`),
    read('index.html'),
  );
}

function hash(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}

function fail(reason: string): never {
  throw new Failure(`anchorline.html cannot be made: ${reason}`);
}
