import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { compare } from 'anchorline';
import fc from 'fast-check';
import { alterations, altered, NEW, OLD } from '../support/alterations.mjs';
import { startViewerHost } from '../support/viewer.mjs';

const host = await startViewerHost();
after(() => host.close());

test('an altered comparison is drawn, or is refused and leaves the last one shown', async () => {
  const page = await host.open([OLD, NEW], { reviewable: true });
  const comparison = compare(OLD, NEW);
  const samples = fc.sample(alterations, { seed: 2, numRuns: 80 }).map((list) => altered(comparison, list));
  const outcomes = await page.evaluate(async (samples) => {
    const outcomes = new Set();
    for (const sample of samples) {
      const shown = viewer.comparison;
      try {
        viewer.comparison = sample;
        await painted();
        outcomes.add('drawn');
      } catch (error) {
        outcomes.add(viewer.comparison === shown ? (error.code ?? error.stack) : 'lost');
      }
    }
    return [...outcomes].sort();
  }, samples);
  assert.deepEqual([outcomes, page.problems], [['drawn', 'invalid-argument'], []]);
});
