import assert from 'node:assert/strict';

/** Each figure meets its target, but for a known `shortfall`, which may not fall below its `floor`. */
export function assertMet(figures, shortfall) {
  assert.notEqual(figures.length, 0, 'there are no figures');
  const missed = figures.filter(({ name, met }) => !met && name !== shortfall?.name);
  assert.deepEqual(
    missed.map(({ name, value, target }) => `${name}: ${value}, target ${target}`),
    [],
  );
  if (!shortfall) return;
  const { value } = figures.find(({ name }) => name === shortfall.name);
  assert.ok(Number.parseFloat(value) >= shortfall.floor, value);
}
