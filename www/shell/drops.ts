/** Takes files dropped anywhere on the page. `path` is the elements under the pointer. */
export function acceptDrops(onDrop: (files: File[], path: EventTarget[]) => void): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files');
  const highlight = (event?: DragEvent) => {
    document.body.classList.toggle('dragging', event !== undefined);
    const path = event?.composedPath() ?? [];
    for (const slot of document.querySelectorAll('.slot')) slot.classList.toggle('aimed-at', path.includes(slot));
  };
  document.addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(event);
  });
  document.addEventListener('dragleave', () => highlight());
  document.addEventListener('drop', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight();
    onDrop([...(event.dataTransfer?.files ?? [])], event.composedPath());
  });
}
