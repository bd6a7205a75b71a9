// Pictures as plain data that a browser can show.

/** How each kind of file starts. A part's name and its stated type are often wrong. */
const SIGNATURES = { png: /^.PNG/s, jpeg: /^\xff\xd8\xff/, gif: /^GIF8/, webp: /^RIFF.{4}WEBP/s, bmp: /^BM/ };
/** Few enough bytes to be the arguments of one call. */
const PIECE = 8192;

export function dataUrls(pictures: [value: string, bytes: Uint8Array][]): Record<string, string> {
  const urls: Record<string, string> = {};
  for (const [value, bytes] of pictures) {
    let binary = '';
    for (let at = 0; at < bytes.length; at += PIECE) binary += String.fromCharCode(...bytes.subarray(at, at + PIECE));
    const kind = Object.entries(SIGNATURES).find(([, start]) => start.test(binary));
    if (kind) urls[value] = `data:image/${kind[0]};base64,${btoa(binary)}`;
  }
  return urls;
}
