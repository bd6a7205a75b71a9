// The entry `anchorline/html`.

import { useInlineCore } from './runtime/inline.js';

useInlineCore();

export { diffHtml, readHtml } from './hypertext/api.js';
