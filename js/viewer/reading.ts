// Reads one version's text back out of what is drawn, without the viewer's own remarks.

import type { Side } from '../redline/model.js';

const REMARKS = '.note, .notes, .former, .thread';
const OTHER_SIDE = { old: '.new, ins, .moved-in, .arrived, .inserted', new: '.old, del, .moved-out, .left, .deleted' };

export function textNodes(within: Element, side: Side): Text[] {
  const skipped = `${REMARKS}, ${OTHER_SIDE[side]}`;
  const found: Text[] = [];
  const visit = (node: Node) => {
    if (node instanceof Text) found.push(node);
    else if (node instanceof Element && !node.matches(skipped)) node.childNodes.forEach(visit);
  };
  visit(within);
  return found;
}
