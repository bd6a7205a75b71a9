/** Makes each `<details class="menu">` close on Escape, on a click elsewhere, and when one of its buttons is used. */
export function closeMenusWhenDone(): void {
  const openMenus = () => document.querySelectorAll<HTMLDetailsElement>('.menu[open]');
  const closeFromWithin = (menu: HTMLDetailsElement) => {
    menu.open = false;
    menu.querySelector('summary')?.focus();
  };
  document.addEventListener('click', (event) => {
    for (const menu of openMenus()) {
      if (!event.composedPath().includes(menu)) menu.open = false;
      else if (event.target instanceof Element && event.target.closest('button')) closeFromWithin(menu);
    }
  });
  document.addEventListener('keydown', (event) => {
    if (event.key === 'Escape') openMenus().forEach(closeFromWithin);
  });
}
