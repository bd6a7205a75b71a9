// How a host draws a PDF's pages, since the viewer holds no PDF library.

import { callback, optional } from '../../base/arguments.js';
import type { Side } from '../../redline/model.js';

/** Draws a page, counted from 1, at `scale` pixels to a point. The viewer takes over the bitmap, and frees it. */
export type PagePainter = (page: number, scale: number, signal: AbortSignal) => Promise<ImageBitmap>;

export type Painters = Partial<Record<Side, PagePainter>>;

export const checkPainters = optional<Painters>({ old: callback, new: callback });
