// The readers of Word files and PDFs are large, so each waits in a part of its own until it is needed.

export type PartName = 'docx' | 'pdf';

/** A part's text. The single file holds it; on a site it is a classic script, which a `file:` page may load too. */
export async function loadPart(name: PartName): Promise<string> {
  const held = document.getElementById(`part-${name}`);
  if (held) return JSON.parse(held.textContent ?? '');
  const script: HTMLScriptElement & { contents?: string } = document.createElement('script');
  script.src = `./${name}.js`;
  await new Promise((settle) => {
    script.addEventListener('load', settle);
    script.addEventListener('error', settle);
    document.head.append(script);
  });
  script.remove();
  if (script.contents) return script.contents;
  throw new Error(`the page could not load its own file ${name}.js. Check the connection and try again`);
}
