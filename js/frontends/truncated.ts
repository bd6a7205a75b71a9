/** At most so many characters, with "…" if there were more. It never cuts a surrogate pair in two. */
export function truncated(text: string, most: number): string {
  const characters = [...text];
  return characters.length > most ? `${characters.slice(0, most).join('')}…` : text;
}
