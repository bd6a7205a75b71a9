/** As in "1,200" or "1,200 changes". `toLocaleString` would first load ICU's data, which outlasts a small comparison. */
export function count(number: number, noun = ''): string {
  const figure = String(number).replace(/\B(?=(\d{3})+$)/g, ',');
  return noun ? `${figure} ${noun}${number === 1 ? '' : 's'}` : figure;
}
