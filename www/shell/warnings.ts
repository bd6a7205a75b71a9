import { element } from '../dom.js';
import type { Source } from './source.js';

/** One list item for each warning, headed by the files that it is about. */
export function drawWarnings(names: readonly string[], warnings: readonly string[], className = ''): HTMLElement[] {
  const heading = () => names.flatMap((name, index) => [index > 0 ? ', ' : '', element('bdi', '', [name])]);
  return warnings.map((warning) => element('li', className, [...heading(), `: ${warning}`]));
}

/** What was guessed or left out of the inputs. `caveat` applies to each Word file and PDF among them. */
export function inputWarnings(sources: readonly Source[], caveat?: string): HTMLElement[] {
  const documents = sources.filter(({ document }) => document).map(({ name }) => name);
  return [
    ...drawWarnings(documents, caveat && documents.length > 0 ? [caveat] : []),
    ...sources.flatMap(({ name, warnings, document }) => drawWarnings([name], warnings, document ? 'of-document' : '')),
  ];
}
