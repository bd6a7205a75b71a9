import { element } from '../dom.js';

/** More than anyone reads at a sitting, and few enough to draw at once. */
const BATCH = 100;

/** Fills a list a batch at a time, with a button for the next. */
export function fillList<T>(
  list: HTMLElement,
  items: readonly T[],
  draw: (item: T, index: number) => HTMLElement,
): void {
  const addFrom = (start: number) => {
    list.append(...items.slice(start, start + BATCH).map((item, offset) => draw(item, start + offset)));
    const left = items.length - start - BATCH;
    if (left <= 0) return;
    const button = element('button', '', [`Show more (${left.toLocaleString('en')} left)`]);
    const row = list.appendChild(element('li', 'more', [button]));
    button.addEventListener('click', () => {
      addFrom(start + BATCH);
      row.nextElementSibling?.querySelector('button')?.focus();
      row.remove();
    });
  };
  list.replaceChildren();
  addFrom(0);
}
