import type { PrimitiveMode } from "../../../model/model.ts";
import type { Budget } from "../../limits.ts";
import type { Entry } from "../container/entry.ts";

interface Topology {
  readonly mode: PrimitiveMode;
  /** Indices for one point, line or triangle. */
  readonly corners: number;
  /** For strips, fans and loops: how many shapes `count` indices make, and each corner's index. */
  readonly joined?: {
    elementCount(count: number): number;
    corner(element: number, corner: number, count: number): number;
  };
}

const lineCorner = (element: number, corner: number, count: number): number =>
  (element + corner) % count;

/** By glTF's number for the mode. */
const TOPOLOGIES: Topology[] = [
  { mode: "points", corners: 1 },
  { mode: "lines", corners: 2 },
  {
    mode: "lines",
    corners: 2,
    joined: { elementCount: (n) => (n > 1 ? n : 0), corner: lineCorner },
  },
  { mode: "lines", corners: 2, joined: { elementCount: (n) => n - 1, corner: lineCorner } },
  { mode: "triangles", corners: 3 },
  {
    mode: "triangles",
    corners: 3,
    // Every other triangle of a strip is turned over, so that all face the same way.
    joined: { elementCount: (n) => n - 2, corner: (at, c) => at + (at % 2 && c ? 3 - c : c) },
  },
  {
    mode: "triangles",
    corners: 3,
    joined: { elementCount: (n) => n - 2, corner: (at, c) => (c === 2 ? 0 : at + c + 1) },
  },
];

const TRIANGLES = 4;

/** Spells out a primitive's indices as separate points, lines or triangles. */
export function toListTopology(
  primitive: Entry,
  indices: Uint32Array,
  budget: Budget,
): { mode: PrimitiveMode; indices: Uint32Array } {
  const topology: Topology | undefined = TOPOLOGIES[primitive.whole("mode", TRIANGLES)];
  if (!topology) throw primitive.refuse("mode");
  const { mode, corners, joined } = topology;
  const count = indices.length;
  if (!joined) {
    if (count % corners === 0) return { mode, indices };
    primitive.note("leftover-data");
    return { mode, indices: indices.slice(0, count - (count % corners)) };
  }
  const length = Math.max(0, joined.elementCount(count)) * corners;
  budget.spend("indices", length - count);
  const separate = new Uint32Array(length);
  for (let at = 0; at < length; at++) {
    separate[at] = indices[joined.corner(Math.floor(at / corners), at % corners, count)];
  }
  return { mode, indices: separate };
}
