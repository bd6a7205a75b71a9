import { unifiedMergeView } from '@codemirror/merge';
import { measureCodeMirror } from './codemirror-host.js';

/** It has no sign for a break, but marks the line after it. Only a line that Enter made starts with a space. */
const countBreaks = () =>
  [...document.querySelectorAll('.cm-changedLine')].filter((line) => line.textContent?.startsWith(' ')).length;

measureCodeMirror({ inserted: '.cm-changedText', countBreaks }, (original) => unifiedMergeView({ original }));
