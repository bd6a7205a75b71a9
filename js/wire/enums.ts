// Each list is in the order of its enum in src/document/model.rs or src/compare/model.rs.

export const FORMATS = ['text', 'markdown', 'docx', 'pdf'] as const;
export const BLOCK_KINDS = ['heading', 'paragraph', 'item', 'row', 'code', 'note', 'running', 'markup'] as const;
export const MARK_TYPES = ['bold', 'italic', 'underline', 'code', 'link', 'picture', 'object'] as const;
export const MATCH_KINDS = ['unchanged', 'edited', 'inserted', 'deleted', 'split', 'joined'] as const;
export const ABOUTS = ['figure', 'negation', 'obligation', 'reference', 'wording'] as const;
export const MOVE_LEVELS = ['block', 'sentence'] as const;
export const REFERENCE_STATUSES = ['followed', 'stale', 'retargeted', 'dangling'] as const;
