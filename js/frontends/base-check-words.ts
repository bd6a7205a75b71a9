// The result of a check, in plain words.
import type { BaseCheck } from '../base/types.js';

export const VERDICTS: Record<BaseCheck['verdict'], { headline: string; explanation: string }> = {
  apply: {
    headline: 'Safe to apply',
    explanation: 'Nothing suggests that the correction was written against any text but the published one.',
  },
  'already-applied': {
    headline: 'Already applied',
    explanation: 'The published text and the correction are the same. There is nothing to change.',
  },
  'carries-drift': {
    headline: 'Don’t apply it as it is',
    explanation:
      'The correction repeats changes from the working copy that were never published. Applying it would publish them too.',
  },
  'base-mismatch': {
    headline: 'Written against the wrong text',
    explanation:
      'The correction is far closer to the working copy than to what was published. Applying it would replace the published text with a different one.',
  },
  unrelated: {
    headline: 'This looks like another document',
    explanation: 'The correction has few words in common with the published text or with the working copy.',
  },
};

export const STEPS: Record<BaseCheck['nextSteps'][number], [action: string, reason: string]> = {
  'verify-publication': [
    'Find out whether it is live.',
    'Look in the uploader’s own log: “posted” can mean only queued.',
  ],
  'audit-shipped': ['Read the published text.', 'Judge it on its own, and see whether it needs correcting at all.'],
  review: ['Have someone review the correction.', 'Decide which of its changes were meant for the published text.'],
  'discard-correction': ['Set the correction aside.', 'It corrects a text that readers never saw.'],
  'patch-queued': ['Correct the queued item.', 'It is not public yet, so it can simply be replaced.'],
  republish: ['Publish the corrected text.', 'Changing only your own copy would leave the public one wrong.'],
  'reconcile-working': [
    'Bring the working copy into line.',
    'Do this last: it erases the evidence of what went wrong.',
  ],
};
