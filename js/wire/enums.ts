// Each list is in the order of its enum in src/.

export const FORMATS = ['text', 'markdown', 'docx', 'pdf'] as const;
export const BLOCK_KINDS = ['heading', 'paragraph', 'item', 'row', 'code', 'note', 'running', 'markup'] as const;
export const MARK_TYPES = ['bold', 'italic', 'underline', 'code', 'link', 'picture', 'object'] as const;
export const MATCH_KINDS = ['unchanged', 'edited', 'inserted', 'deleted', 'split', 'joined'] as const;
export const ABOUTS = ['figure', 'negation', 'obligation', 'reference', 'wording'] as const;
export const MOVE_LEVELS = ['block', 'sentence'] as const;
export const REFERENCE_STATUSES = ['followed', 'stale', 'retargeted', 'dangling'] as const;
export const VERDICTS = ['apply', 'already-applied', 'carries-drift', 'base-mismatch'] as const;
export const STEPS = [
  'verify-publication',
  'audit-shipped',
  'review',
  'discard-correction',
  'patch-queued',
  'republish',
  'reconcile-working',
] as const;

export const UNITS = ['line', 'sentence', 'word', 'char'] as const;
export const ALGORITHMS = ['patience', 'minimal'] as const;
export const PARSE_FORMATS = ['auto', 'text', 'markdown'] as const;
export const ON_CONFLICTS = ['mark', 'ours', 'theirs', 'both', 'auto'] as const;
export const PUBLICATIONS = ['unverified', 'queued', 'live'] as const;
