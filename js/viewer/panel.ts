// The list of changes, with its summary and filters.

import { count } from '../base/count.js';
import { hasRightToLeft } from '../redline/block-view.js';
import { drawKey } from '../redline/draw.js';
import { authorFilters, creditOf, FILTERS, type Filter, groupOf, isBy, nameOf, passes } from './categories.js';
import { button, element, icon, toNode } from './dom.js';
import { isDecision, type Model, type Stop } from './model.js';
import type { Verdict } from './review.js';
import { VirtualList } from './virtual-list.js';

/** In pixels, for an entry that is not drawn yet. */
const ENTRY_HEIGHT = 60;

export interface PanelActions {
  choose(stop: Stop): void;
  toggle(stop: Stop, verdict: Verdict): void;
  filter(filter: Filter, author: string): void;
  verdictOn(stop: Stop): Verdict | undefined;
}

export class Panel {
  private readonly summary = element('p', { class: 'summary' });
  private readonly filter = element('select', { 'aria-label': 'Kind of change to show' });
  private readonly author = element('select', { 'aria-label': 'Author to show', hidden: '' });
  private readonly entries = element('div', { class: 'entries', role: 'list', 'aria-label': 'Changes' });
  private readonly scroller = element('div', { class: 'entry-scroller' }, this.entries);
  readonly list = new VirtualList(this.scroller, this.entries);
  readonly footer = element('div', { class: 'panel-foot' });
  readonly element = element(
    'div',
    { class: 'panel', id: 'panel', lang: 'en' },
    element('div', { class: 'panel-title' }, element('span', {}, 'Changes'), this.filter),
    element('div', { class: 'panel-head' }, this.summary, toNode(drawKey()), this.author),
    this.scroller,
    this.footer,
  );
  private model: Model | null = null;
  private stops: readonly Stop[] = [];
  private current: Stop | null = null;

  constructor(private readonly actions: PanelActions) {
    for (const choice of [this.filter, this.author]) {
      choice.addEventListener('change', (event) => {
        event.stopPropagation();
        actions.filter(this.filter.value as Filter, this.author.value);
      });
    }
    this.scroller.addEventListener('keydown', (event) => this.moveFocus(event));
    this.list.onDraw = () => this.refresh(this.current);
  }

  show(model: Model | null, stops: readonly Stop[], filter: Filter, author: string, keepsPlace: boolean): void {
    [this.model, this.stops] = [model, stops];
    const counts = model ? model.redline.summary.split(/(?<=[,;]) /) : [];
    this.summary.replaceChildren(...counts.flatMap((text) => [element('span', {}, text), ' ']));
    const all = model?.entries ?? [];
    const options = Object.entries(FILTERS).flatMap(([value, name]) => {
      const total = all.filter((entry) => passes(entry, value as Filter)).length;
      const isUseful = value === 'not-formatting' ? total < all.length : total > 0 || !value;
      return isUseful ? new Option(`${name} (${count(total)})`, value) : [];
    });
    this.filter.replaceChildren(...options);
    this.filter.value = filter;
    this.filter.hidden = all.length === 0;
    const authors = [...authorFilters(all)].map(
      ([value, name]) => new Option(`${name} (${count(all.filter((entry) => isBy(entry, value)).length)})`, value),
    );
    this.author.replaceChildren(...(authors.length > 0 ? [new Option('All authors', ''), ...authors] : []));
    this.author.value = author;
    this.author.hidden = authors.length === 0;
    const items = { length: stops.length, estimate: () => ENTRY_HEIGHT, draw: (index: number) => this.draw(index) };
    const { position } = this.list;
    this.list.show(items, keepsPlace && position.index < stops.length ? position : undefined);
  }

  /** Only one entry is in the order of tabbing, or a long list would be a trap. Arrow keys reach the others. */
  refresh(current: Stop | null): void {
    this.current = current;
    const currentIndex = [...this.list.drawn.keys()].find((index) => this.stops[index] === current);
    const tabbable = currentIndex ?? this.list.position.index;
    for (const [index, item] of this.list.drawn) {
      const verdict = this.actions.verdictOn(this.stops[index] as Stop);
      const entry = item.querySelector('.entry') as HTMLElement;
      entry.dataset.verdict = verdict ?? '';
      (entry.querySelector('.verdict') as HTMLElement).textContent = verdict ?? '';
      for (const control of entry.querySelectorAll('button')) {
        control.tabIndex = index === tabbable ? 0 : -1;
        if (control.value) control.ariaPressed = String(control.value === verdict);
        else control.ariaCurrent = index === currentIndex ? 'true' : null;
      }
    }
  }

  reveal(stop: Stop): void {
    const { list } = this;
    const index = this.stops.indexOf(stop);
    if (index < 0 || (index > list.position.index && index < list.lastVisible)) return;
    list.update({ index, offset: this.scroller.clientHeight / 2 - ENTRY_HEIGHT });
    if (list.lastVisible < this.stops.length - 1) list.update({ index: list.position.index, offset: 0 });
  }

  private moveFocus(event: KeyboardEvent): void {
    const from = this.list.indexOf(event.target as Node) ?? 0;
    const to = { ArrowDown: from + 1, ArrowUp: from - 1, Home: 0, End: this.stops.length - 1 }[event.key] ?? -1;
    const stop = this.stops[to];
    if (!stop) return;
    event.preventDefault();
    this.reveal(stop);
    this.list.drawn.get(to)?.querySelector('button')?.focus();
  }

  private draw(index: number): HTMLElement {
    const stop = this.stops[index] as Stop;
    const { entry } = stop;
    const place = entry.place ? element('bdi', { class: 'place' }, entry.place) : '';
    const kind = element('span', { class: `kind ${entry.kind}` }, nameOf(entry));
    const heading = element(
      'span',
      { class: 'entry-head' },
      place,
      ' ',
      kind,
      ' ',
      element('span', { class: 'verdict unseen' }),
    );
    // Each end has its own direction, so that the arrow always points from old to new.
    const ends = entry.summary
      .split(/( → |(?<=“)|(?=”$))/)
      .map((end) => (hasRightToLeft(end) ? element('bdi', {}, end) : end));
    const words = element('span', { class: 'words', translate: 'no' }, ...ends);
    const cause = this.model?.causeOf(stop);
    const reason = cause ? [' ', element('span', { class: 'cause' }, cause)] : [];
    // A consequence is nobody's doing, and its cause says enough.
    const credit = cause && !entry.untracked ? '' : creditOf(entry);
    if (credit) reason.push(' ', element('bdi', { class: entry.untracked ? 'credit slip' : 'credit' }, credit));
    const body = element(
      'div',
      { class: 'entry' },
      button({ class: 'go' }, () => this.actions.choose(stop), heading, ' ', words, ...reason),
    );
    const decide = (verdict: Verdict, name: 'Accept' | 'Reject') =>
      button(
        { class: 'decide', value: verdict, title: name, 'aria-label': `${name}: ${entry.place} ${entry.summary}` },
        () => this.actions.toggle(stop, verdict),
        icon(verdict === 'accepted' ? 'accept' : 'reject'),
      );
    if (isDecision(stop)) body.append(decide('accepted', 'Accept'), decide('rejected', 'Reject'));

    const item = element('div', {
      role: 'listitem',
      'aria-posinset': `${index + 1}`,
      'aria-setsize': `${this.stops.length}`,
    });
    const above = this.stops[index - 1]?.entry;
    if (groupOf(entry) !== (above ? groupOf(above) : 'Other changes')) {
      item.append(element('p', { class: 'group' }, groupOf(entry)));
    }
    item.append(body);
    return item;
  }
}
