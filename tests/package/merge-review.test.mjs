// What a clean merge lists for review where one side wrote in surroundings that the other changed, and what it does not.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { merge } from 'anchorline';

/** Each edit is a text of the base and what takes its place. */
function assertListed(base, one, other, expected) {
  const sides = [one, other].map((edit) => base.replace(...edit));
  for (const [ours, theirs] of [sides, sides.toReversed()]) {
    const { text, conflicts, review } = merge({ base, ours, theirs });
    assert.deepEqual([conflicts, review.map(({ start, end }) => text.slice(start, end))], [[], expected]);
  }
}

test('words of order are listed only where they name a part of the document', () => {
  const base = '## Install\n\nRun the installer.\n\n## Usage\n\nCall the tool.\n';
  const newSection = ['## Usage', '## Help\n\nAsk on the forum.\n\n## Usage'];
  const added = (words) => ['installer.', `installer. ${words}`];
  assertListed(base, newSection, added('Then read the next section.'), [
    'Run the installer. Then read the next section.',
  ]);
  assertListed(base, newSection, added('Then click Next.'), []);
});

test('a new item is listed if its heading took another sense, and not for a mended spelling', () => {
  const base = '## Coverd risks\n\n- storm\n- theft\n';
  const newItem = ['- theft\n', '- theft\n- fire\n'];
  assertListed(base, ['Coverd risks', 'Risks not covered'], newItem, ['- fire']);
  assertListed(base, ['Coverd', 'Covered'], newItem, []);
});

test('a new paragraph is listed if it is no longer last, and not while it is', () => {
  const base = '## Aim\n\nThe club promotes chess.\n\n## Fees\n\nThe fee is ten pounds.\n';
  const signed = ['pounds.\n', 'pounds.\n\nSigned by the chair.\n'];
  assertListed(base, signed, ['pounds.\n', 'pounds.\n\n## Guests\n\nGuests play free.\n'], ['Signed by the chair.']);
  assertListed(base, signed, ['## Fees', '## Guests\n\nGuests play free.\n\n## Fees'], []);
});
