/** At most so many characters, with "…" if there were more. It never cuts a surrogate pair in two. */
export function shortened(text: string, most: number): string {
  if (text.length <= most) return text;
  const characters = [...text.slice(0, 4 * most)];
  return characters.length > most ? `${characters.slice(0, most).join('').trimEnd()}…` : text;
}
