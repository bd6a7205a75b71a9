// One Word file alone is compared with what it was before its tracked changes.
import { hasMarkup, withMarkupShown } from '../../js/frontends/word.js';
import { engine } from '../shell/engine.js';
import { readWord } from '../shell/files.js';
import { isGiven, isWord, type Source, type WordSource } from '../shell/source.js';

/** The only input, if it is a Word file with tracked changes or comments. */
export function markedAlone(sources: readonly Source[]): WordSource | undefined {
  const [only, other] = sources.filter(isGiven);
  if (!only || other || !isWord(only)) return undefined;
  return hasMarkup(only.document.doc) ? only : undefined;
}

export async function beforeAndAfter(source: WordSource, signal: AbortSignal): Promise<[Source, Source]> {
  const version = ({ bytes, doc }: WordSource['document']) => ({
    ...source,
    document: { bytes, doc: withMarkupShown(doc) },
  });
  const { bytes } = await engine().reviewDocx(source.document.bytes, { reject: 'all' }, { signal });
  return [version({ bytes, doc: await readWord(bytes, signal) }), version(source.document)];
}
