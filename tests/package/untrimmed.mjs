// A second engine, straight from the source, for comparing the package's results with untrimmed ones.

import '../../js/index.ts';

export { diffInCore } from '../../js/calls/diff.ts';
