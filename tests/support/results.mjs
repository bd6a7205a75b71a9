// What the package makes of a case, in whichever host runs this.
import { compare, diff, merge } from 'anchorline';
import { readDocx, redlineDocx } from 'anchorline/docx';

/** A case has two `texts` or three, or two Word `files` as base64. */
export function resultOf({ texts, files }) {
  if (texts?.length === 2) return { diff: diff(...texts), comparison: compare(...texts) };
  if (texts) return { merge: merge({ base: texts[0], ours: texts[1], theirs: texts[2] }) };
  const pair = files.map((file) => Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0)));
  const { bytes, warnings } = redlineDocx(...pair, { date: new Date(0) });
  return { docs: pair.map((file) => readDocx(file)), bytes: bytes.join(), warnings };
}

export function digestsOf(cases, results = cases.map(resultOf)) {
  const digest = async ({ name }, index) => {
    const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify(results[index])));
    return `${name}: ${btoa(String.fromCharCode(...new Uint8Array(hash)))}`;
  };
  return Promise.all(cases.map(digest));
}
