// Each excuse that the suite makes for a program is shown on a file of a few lines.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { faultsIn } from './checks.mjs';
import { withBody } from './handmade.mjs';
import { isMisread, MISREAD } from './misread.mjs';
import { needsToolFor } from './needs.mjs';
import { resolved } from './resolve.mjs';

describe('right XML that is misread', { concurrency: true }, () => {
  for (const [name, { checks, example }] of Object.entries(MISREAD)) {
    const redline = withBody(example);
    const [before, after] = ['reject', 'accept'].map((verdict) => resolved(redline, verdict).save());
    const each = { name, before, after, redline };
    for (const check of checks) {
      test(`${check}: ${name}`, needsToolFor(check), async () => {
        assert.match((await faultsIn([each], check)).join(), /(accept|reject): line/);
        assert.ok(isMisread(each, check));
      });
    }
  }
});
