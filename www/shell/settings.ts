/** Asks `accept` about each change to one of a mode's settings, and puts the control back if it says no. */
export function watchSettings(root: HTMLElement, accept: () => boolean): void {
  for (const control of root.querySelectorAll<HTMLInputElement | HTMLSelectElement>('.settings :is(input, select)')) {
    let accepted = control.value;
    control.addEventListener('input', () => {
      if (accept()) accepted = control.value;
      else if (control instanceof HTMLInputElement && control.type === 'checkbox') control.checked = !control.checked;
      else control.value = accepted;
    });
  }
}
