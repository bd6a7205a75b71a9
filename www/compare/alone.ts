// One Word file alone is compared with what it was before its tracked changes.
import { hasTrackedChanges } from '../../js/frontends/word.js';
import { engine } from '../shell/engine.js';
import { readWord } from '../shell/files.js';
import { isGiven, type Source, wordFileOf } from '../shell/source.js';

/** The only input, if it is a Word file with tracked changes or comments. */
export function markedAlone(sources: readonly Source[]): Source | undefined {
  const [only, other] = sources.filter(isGiven);
  const doc = only && !other ? wordFileOf(only)?.doc : undefined;
  return hasTrackedChanges(doc) || doc?.comments?.length ? only : undefined;
}

export async function beforeItsChanges(source: Source, signal: AbortSignal): Promise<Source> {
  const file = wordFileOf(source);
  if (!file || !hasTrackedChanges(file.doc)) return source;
  const { bytes } = await engine().reviewDocx(file.bytes, { reject: 'all' }, { signal });
  return { ...source, document: { bytes, doc: await readWord(bytes, signal) } };
}
