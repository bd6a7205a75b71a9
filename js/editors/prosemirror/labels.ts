// The typed numbers and references that come out otherwise once some changes are settled.

import type { Both, Side } from '../../base/change-set.js';
import { decide } from '../../revisions/decide.js';
import { rewritten } from '../../revisions/numbers.js';
import type { Change } from './changes.js';
import type { Review } from './review.js';
import type { Rewrite } from './steps.js';
import { tokensIn } from './tokens.js';

/** As `resolve` writes them with `renumber`. To accept is to reject everything else. */
export function labelsAfter(review: Review, settled: ReadonlySet<Change>, side: Side): Both<Rewrite[]> {
  const { compared, docs, owners } = review;
  if (!compared || settled.size === review.changes.length) return { old: [], new: [] };
  const isSettled = owners.map((all) => all.length > 0 && all.every((change) => settled.has(change)));
  const rejected = [...owners.keys()].filter((index) => isSettled[index] === (side === 'new'));
  const all = rewritten(compared.numbers, decide(compared, rejected, true));
  const labelsOf = (own: Side) =>
    all[own].flatMap(({ start, end, written: { text } }) => {
      if (text === compared.comparison[own].text.slice(start, end)) return [];
      const nodes = tokensIn(docs[own], { start, end }, true).map(({ node }) => node);
      const isText = nodes.every((node) => node.isText);
      return nodes[0] && isText ? [{ start, end, node: nodes[0].type.schema.text(text, nodes[0].marks) }] : [];
    });
  return { old: labelsOf('old'), new: labelsOf('new') };
}
