import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { faults, observe, oracleNames, reasonToSkip } from './check.mjs';
import { page, pageFile, registry } from './page.mjs';

test('the registry names every oracle and no other', () => {
  assert.deepEqual(Object.keys(registry.oracles), oracleNames);
});

test('the docs page is up to date', () => {
  assert.ok(readFileSync(pageFile, 'utf8') === page(), 'run `node tests/parity/page.mjs`');
});

for (const name of oracleNames) {
  test(name, { skip: reasonToSkip(name) }, async (t) => {
    const { entries } = registry.oracles[name];
    const observed = await observe(name);
    const report = (changed) => faults(changed, observed).join('\n');
    t.diagnostic(`${observed.differences.length} of ${observed.inputs} inputs differ`);

    await t.test('the registry lists what differs, and nothing else', () => assert.equal(report(entries), ''));

    await t.test('deleting any entry fails the check', () => {
      for (const entry of entries)
        assert.match(report(entries.filter((other) => other !== entry)), /^not listed/, entry.id);
    });

    await t.test('so does adding one that does not occur, a catch-all or a copy', () => {
      const adding = (when) => report([...entries, { ...entries[0], id: 'added', when }]);
      assert.match(adding([...entries[0].when, 'neverHolds']), /^added never occurs$/m);
      assert.match(adding([]), /^added would explain anything$/m);
      assert.match(adding(entries[0].when), /^added explains nothing that the others don't$/m);
    });

    await t.test('so does a bound that is passed, or a stale example', () => {
      const [first, ...rest] = entries;
      assert.match(report([{ ...first, maxPercent: 0 }, ...rest]), /past its bound/);
      assert.match(
        report([{ ...first, example: { ...first.example, anchorline: 'stale' } }, ...rest]),
        /stale example/,
      );
    });
  });
}
