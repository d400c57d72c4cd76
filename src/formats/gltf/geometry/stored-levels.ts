// The levels of detail that `rig3d pack` keeps in a primitive's extras.
import { Failure } from "../../../core/problem.ts";
import type { Level, Primitive } from "../../../model/model.ts";
import { type Accessors, checkIndices } from "../container/accessors.ts";
import { widthOf } from "../container/components.ts";
import type { Entry } from "../container/entry.ts";
import { ownExtras } from "../extras.ts";

const MAX_LEVELS = 32;

/**
 * Other tools keep extras while they renumber accessors and vertices, which this notices. A level
 * counts by its sum, because meshopt's encoding turns the corners of a triangle round.
 */
export function levelsChecksum(
  { positions, indices }: Primitive,
  levels: readonly Level[],
): number {
  const bits = new Uint32Array(positions.buffer, positions.byteOffset, positions.length);
  const sums = levels.map((level) => level.indices.reduce((sum, index) => (sum + index) >>> 0, 0));
  let checksum = 0;
  for (const numbers of [bits, indices, sums])
    for (const number of numbers) checksum = (Math.imul(checksum, 31) + number) >>> 0;
  return checksum;
}

function readLevels(extras: Entry, primitive: Primitive, accessors: Accessors): Level[] {
  const { mode, normals, positions, indices: own } = primitive;
  const entries = extras.children("levels");
  if (mode !== "triangles" || entries.length > MAX_LEVELS) throw extras.refuse("levels");
  let lastError = -1;
  const levels = entries.map((entry): Level => {
    const error = entry.number("error", -1);
    if (error < 0 || error <= lastError) throw entry.refuse("error");
    lastError = error;
    const area = entry.number("area", 1);
    if (area < 0 || area > 1) throw entry.refuse("area");
    const accessor = entry.pick("indices", accessors.entries);
    const count = accessor.whole("count");
    if (count === 0 || count % 3 > 0 || count > own.length) throw accessor.refuse("count");
    const stored = accessors.read(accessor, widthOf(accessor, [1]));
    checkIndices(stored, normals ? positions.length / 3 : own.length, entry);
    return { error, area, indices: new Uint32Array(stored) };
  });
  if (extras.json.checksum !== levelsChecksum(primitive, levels)) throw extras.refuse("checksum");
  return levels;
}

/** Levels can be built again, so damaged or outdated ones cost only a warning. */
export function withStoredLevels(
  primitive: Primitive,
  entry: Entry,
  accessors: Accessors,
): Primitive {
  const extras = ownExtras(entry);
  if (!extras?.has("levels")) return primitive;
  try {
    return { ...primitive, levels: readLevels(extras, primitive, accessors) };
  } catch (problem) {
    if (!(problem instanceof Failure)) throw problem;
    entry.note("levels-ignored");
    return primitive;
  }
}
