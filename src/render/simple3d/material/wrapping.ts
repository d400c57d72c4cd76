// Simple3D has one wrap mode for both axes, and no mirroring. Any other choice is baked into a
// larger picture that repeats, with the UVs shrunk to match.
import type { Wrap } from "../../../model/material.ts";
import type { Pixels } from "../host/host.ts";

/** How many widths of its picture a clamped axis may be padded by, on each side. */
const MAX_PADDING = 4;

/** One axis of the larger picture, in the original's pixels. */
export interface Axis {
  readonly wrap: Wrap;
  readonly size: number;
  /** Where the original starts. */
  readonly before: number;
  readonly span: number;
}

export const plainAxis = (size: number): Axis => ({ wrap: "repeat", size, before: 0, span: size });

/** `min` and `max` are the texture coordinates in use along the axis. */
export function axisFor(wrap: Wrap, size: number, min: number, max: number): Axis {
  if (wrap !== "clamp") return { wrap, size, before: 0, span: wrap === "mirror" ? size * 2 : size };
  // In quarters, so that similar meshes share a picture; never none, or the far edge bleeds in.
  const padding = (beyond: number): number =>
    Math.ceil((size * Math.ceil(Math.min(MAX_PADDING, Math.max(0, beyond)) * 4 + 0.5)) / 4);
  const before = padding(-min);
  return { wrap, size, before, span: before + size + padding(max - 1) };
}

/** A texture coordinate's place in the larger picture. */
export function placeOnAxis({ wrap, size, before, span }: Axis, coordinate: number): number {
  const kept =
    wrap === "clamp" ? Math.min(1 + MAX_PADDING, Math.max(-MAX_PADDING, coordinate)) : coordinate;
  return (kept * size + before) / span;
}

/** The original's pixel for each of the larger picture's, of which there are at most `limit`. */
function sourcesOf({ wrap, size, before, span }: Axis, limit: number): Uint32Array {
  const length = Math.min(span, limit);
  return new Uint32Array(length).map((_, pixel) => {
    const at = Math.floor(((pixel + 0.5) * span) / length) - before;
    if (wrap === "clamp") return Math.min(size - 1, Math.max(0, at));
    return at < size ? at : 2 * size - 1 - at;
  });
}

export function bakeWrapping(original: Pixels, u: Axis, v: Axis, limit: number): Pixels {
  if (u.span === u.size && v.span === v.size) return original;
  const columns = sourcesOf(u, limit);
  const rows = sourcesOf(v, limit);
  const from = new Uint32Array(original.data.buffer, original.data.byteOffset);
  const to = new Uint32Array(columns.length * rows.length);
  for (let row = 0, at = 0; row < rows.length; row++) {
    const start = rows[row] * original.width;
    for (let column = 0; column < columns.length; column++)
      to[at++] = from[start + columns[column]];
  }
  return { width: columns.length, height: rows.length, data: new Uint8Array(to.buffer) };
}
