// Follows a page's drawing commands, and lists what they paint, where, and in what order.
// pdf.js's own text says nothing of colour, rules or covers, nor where within a line each character is.

import {
  type Area,
  apply,
  bounds,
  corners,
  IDENTITY,
  isInside,
  isRectangle,
  isStraight,
  type Matrix,
  type Outline,
  outlines,
  type Point,
  product,
  within,
} from './geometry.js';

/** What a font says of itself. */
export interface Face {
  bold: boolean;
  italic: boolean;
  isVertical: boolean;
  /** From the units of its widths to ems. */
  scale: number;
  /** The size of its letters at a font size of 1. Only a font of drawings has any but 1. */
  height: number;
}

/** What some glyphs that were drawn together share. */
export interface Pen {
  face: Face;
  size: number;
  /** The direction of writing, in degrees. */
  angle: number;
  /** From lengths along the line, as the text gives them, to points. */
  scale: number;
  /** As #rrggbb, or empty for a pattern. Null if nothing is painted. */
  colour: string | null;
  opacity: number;
  clip: Area;
  /** How many shapes were painted before it. */
  layer: number;
  isArtifact: boolean;
  /** Its marked content, by which a tagged PDF says what it is part of. */
  content: number | undefined;
}

export interface Glyph {
  text: string;
  /** The start of its baseline: on the page at first, and on its sheet once that is known. */
  x: number;
  y: number;
  width: number;
  pen: Pen;
  // The rest are for later passes to fill in.
  isStruck: boolean;
  /** It was drawn twice, as an imitation of bold. */
  isDoubled: boolean;
  /** It is among shapes, as the labels of a chart are. */
  isInFigure: boolean;
  /** Why it cannot be read, though nothing covers it. */
  unseen: 'white' | 'tiny' | 'unpainted' | undefined;
}

/** A 'rule' is a straight stroke, and a 'box' a filled rectangle. Of any other 'figure' only the bounds are known. */
export interface Shape extends Area {
  kind: 'rule' | 'box' | 'figure' | 'picture';
  colour: string;
  /** Nothing shows through it. */
  isOpaque: boolean;
}

export interface Painting {
  glyphs: Glyph[];
  shapes: Shape[];
}

/** What the commands refer to. */
export interface Easel {
  /** From the page's own coordinates to those in which it is shown. */
  matrix: Matrix;
  page: Area;
  /** Whether the file has any. */
  hasPictures: boolean;
  face(id: string): Face;
  /** Whether a layer is switched on. */
  shows(layer: unknown): boolean;
}

type Drawn = number | { unicode: string; width: number; isSpace: boolean; vmetric?: number[] | null };

/** Numbers in a text array are thousandths of an em. */
const ARRAY_UNIT = 0.001;
/** The low bits of the text rendering mode. */
const [STROKED, UNPAINTED] = [1, 3];
/** A `transform` followed by none of these before its `restore` placed a picture, which pdf.js has left out. */
const DRAWS = /^(save|showText|constructPath|shadingFill|paint|beginGroup|beginText)/;

/** Some producers move the pen before every glyph. */
const KEEPS_PEN = /^(showText|moveText)$/;
const LINE_START = { x: 0, y: 0 };

function startingState({ matrix, page }: Easel) {
  return {
    matrix,
    clip: page,
    /** The clip is no rectangle, so only its bounds are known. */
    isClipShaped: false,
    fill: '#000000',
    stroke: '#000000',
    opacity: 1,
    /** That of the groups around. */
    outerOpacity: 1,
    isBlended: false,
    isMasked: false,
    /** It is drawn into a mask, and never on the page. */
    isInMask: false,
    face: undefined as Face | undefined,
    fontSize: 0,
    charSpacing: 0,
    wordSpacing: 0,
    stretch: 1,
    leading: 0,
    rise: 0,
    mode: 0,
    line: IDENTITY,
    /** How far the pen has gone from the line's start. */
    advance: LINE_START,
  };
}

/** `names` gives each command's name by its code. */
export function paint(codes: number[], operands: unknown[], names: Map<number, string>, easel: Easel): Painting {
  const painting: Painting = { glyphs: [], shapes: [] };
  let state = startingState(easel);
  const saved: (typeof state)[] = [];
  const marked: { isArtifact: boolean; content: number | undefined; isHidden: boolean }[] = [];
  /** That of the last glyph, until a command may have changed it. */
  let pen: Pen | undefined;
  let isClipping = false;
  /** Whether nothing was drawn since the last `transform`: see `DRAWS`. */
  let isPlacing = false;

  function add(kind: Shape['kind'], area: Area, colour: string): void {
    const { clip, opacity, outerOpacity, isBlended, isMasked, isClipShaped, isInMask } = state;
    const shown = within(area, clip);
    if (isInMask || marked.at(-1)?.isHidden || opacity === 0 || shown.left > shown.right || shown.top > shown.bottom)
      return;
    const isOpaque = opacity * outerOpacity === 1 && !isBlended && !isMasked && !isClipShaped && colour !== '';
    painting.shapes.push({ ...shown, kind, colour, isOpaque });
  }

  function path(operator: string, all: Outline[]): void {
    if (/fill/i.test(operator)) {
      // By the even-odd rule a rectangle within another is a hole, as in a frame.
      const areas = all.map(({ points }) => bounds(points));
      const hasHole = areas.length === 2 && areas.some((area, at) => isInside(area, areas[1 - at] as Area));
      for (const [at, outline] of all.entries()) {
        add(isRectangle(outline) && !hasHole ? 'box' : 'figure', areas[at] as Area, state.fill);
      }
    }
    for (const { points, isCurved } of /stroke/i.test(operator) ? all : []) {
      for (const [at, point] of isCurved ? [] : points.slice(1).entries()) {
        if (isStraight(point, points[at] as Point)) add('rule', bounds([point, points[at] as Point]), state.stroke);
      }
    }
    if (isClipping) {
      state.clip = within(state.clip, bounds(all.flatMap(({ points }) => points)));
      state.isClipShaped ||= all.length !== 1 || !all.every(isRectangle);
    }
    isClipping = false;
  }

  function newPen(face: Face, [a, b, c, d]: Matrix): Pen {
    const { fontSize, mode } = state;
    const way = Math.sign(fontSize);
    const [dx, dy] = face.isVertical ? [-c * way, -d * way] : [a * way, b * way];
    const { isArtifact = false, content, isHidden } = marked.at(-1) ?? {};
    const opacity = state.opacity * state.outerOpacity;
    const isUnpainted = (mode & UNPAINTED) === UNPAINTED || isHidden || opacity === 0;
    return {
      face,
      size: (Math.abs(fontSize * (a * d - b * c)) / Math.hypot(a, b)) * face.height,
      angle: (Math.atan2(dy, dx) * 180) / Math.PI,
      scale: Math.hypot(dx, dy) * (face.isVertical ? 1 : state.stretch),
      colour: isUnpainted ? null : (mode & UNPAINTED) === STROKED ? state.stroke : mode & UNPAINTED ? '' : state.fill,
      opacity,
      clip: state.clip,
      layer: painting.shapes.length,
      isArtifact,
      content,
    };
  }

  function show(drawn: Drawn[]): void {
    const { face, fontSize, stretch, advance } = state;
    if (!face || state.isInMask) return;
    const matrix = product(state.matrix, state.line);
    pen ??= newPen(face, matrix);
    let { x, y } = advance;
    for (const glyph of drawn) {
      let step = typeof glyph === 'number' ? (face.isVertical ? 1 : -1) * glyph * ARRAY_UNIT * fontSize : 0;
      if (typeof glyph !== 'number') {
        const width =
          (face.isVertical ? -(glyph.vmetric?.[0] ?? -1 / face.scale) : glyph.width) * face.scale * fontSize;
        // Upright writing hangs from the middle of its column.
        const start = apply(matrix, face.isVertical ? x - fontSize / 3 : x, y + state.rise);
        painting.glyphs.push({
          text: glyph.unicode,
          x: start[0],
          y: start[1],
          width: Math.abs(width) * pen.scale,
          pen,
          isStruck: false,
          isDoubled: false,
          isInFigure: false,
          unseen: undefined,
        });
        step = width + (face.isVertical ? -1 : 1) * (state.charSpacing + (glyph.isSpace ? state.wordSpacing : 0));
      }
      if (face.isVertical) y -= step;
      else x += step * stretch;
    }
    state.advance = { x, y };
  }

  const set = (changes: Partial<typeof state>) => void Object.assign(state, changes);
  const save = () => void saved.push({ ...state });
  const transform = (inner: Matrix) => set({ matrix: product(state.matrix, inner) });
  const startLine = (line: Matrix) => {
    state.line = line;
    state.advance = LINE_START;
  };
  const moveText = (x: number, y: number) => startLine(product(state.line, [1, 0, 0, 1, x, y]));
  const setFont = (id: string, fontSize: number) => set({ face: easel.face(id), fontSize });
  const mark = (tag: string | { name: string } | null, properties?: unknown) => {
    const [outer, name] = [marked.at(-1), typeof tag === 'string' ? tag : tag?.name];
    marked.push({
      isArtifact: name === 'Artifact' || Boolean(outer?.isArtifact),
      content: typeof properties === 'number' ? properties : outer?.content,
      isHidden: Boolean(outer?.isHidden) || (name === 'OC' && !easel.shows(properties)),
    });
  };
  const restore = () => {
    if (isPlacing && easel.hasPictures) add('picture', corners(state.matrix, [0, 0, 1, 1]), '');
    isPlacing = false;
    state = saved.pop() ?? state;
  };

  const settings: Record<string, (value: never) => void> = {
    Font: ([id, size]: [string, number]) => setFont(id, size),
    ca: (opacity: number) => set({ opacity }),
    BM: (blend: string) => set({ isBlended: blend !== 'source-over' }),
    SMask: (isMasked: boolean) => set({ isMasked }),
  };
  const commands: Record<string, (...operands: never[]) => unknown> = {
    save,
    restore,
    transform: (...inner: Matrix) => {
      transform(inner);
      isPlacing = true;
    },
    paintFormXObjectBegin: (inner: Matrix | null, box: number[] | null) => {
      save();
      transform(inner ?? IDENTITY);
      if (box) state.clip = within(state.clip, corners(state.matrix, box));
    },
    paintFormXObjectEnd: restore,
    beginGroup: ({ smask }: { smask?: unknown }) => {
      save();
      const isShowingThrough = state.isBlended || state.isMasked;
      set({
        outerOpacity: state.outerOpacity * state.opacity,
        opacity: 1,
        isClipShaped: state.isClipShaped || isShowingThrough,
        isInMask: state.isInMask || Boolean(smask),
      });
    },
    endGroup: restore,
    setGState: (entries: [string, never][]) => {
      for (const [key, value] of entries) settings[key]?.(value);
    },
    setFillRGBColor: (fill: string) => set({ fill }),
    setStrokeRGBColor: (stroke: string) => set({ stroke }),
    setFillColorN: () => set({ fill: '' }),
    setFillTransparent: () => set({ fill: '' }),
    setStrokeColorN: () => set({ stroke: '' }),
    shadingFill: () => add('figure', state.clip, ''),
    clip: () => (isClipping = true),
    eoClip: () => (isClipping = true),
    constructPath: (operator: number, [data]: [ArrayLike<number> | null]) =>
      path(names.get(operator) ?? '', outlines(data ?? [], state.matrix)),
    beginMarkedContent: mark,
    beginMarkedContentProps: mark,
    endMarkedContent: () => marked.pop(),
    beginText: () => startLine(IDENTITY),
    setFont,
    setCharSpacing: (charSpacing: number) => set({ charSpacing }),
    setWordSpacing: (wordSpacing: number) => set({ wordSpacing }),
    setHScale: (percent: number) => set({ stretch: percent / 100 }),
    setLeading: (leading: number) => set({ leading }),
    setTextRise: (rise: number) => set({ rise }),
    setTextRenderingMode: (mode: number) => set({ mode }),
    setTextMatrix: startLine,
    moveText,
    setLeadingMoveText: (x: number, y: number) => {
      state.leading = -y;
      moveText(x, y);
    },
    nextLine: () => moveText(0, -state.leading),
    showText: show,
  };

  const byCode = new Map(
    [...names].map(([code, name]) => [
      code,
      { run: commands[name], draws: DRAWS.test(name), keepsPen: KEEPS_PEN.test(name) },
    ]),
  );
  for (let at = 0; at < codes.length; at++) {
    const command = byCode.get(codes[at] as number);
    if (command?.draws) isPlacing = false;
    if (!command?.keepsPen) pen = undefined;
    command?.run?.(...((operands[at] ?? []) as never[]));
  }
  return painting;
}
