import type { Box } from "../../core/box.ts";
import type { SolidPart } from "../bodies/solid-part.ts";
import { freeAfter, Jolt, type JoltTypes, readVec3, toVec3 } from "../jolt/jolt.ts";
import type { Work } from "./work.ts";

/** A part that has kept still for this many steps has come to rest. */
const STEPS_TO_SETTLE = 20;
/** A part that keeps moving is looked at once in this many steps. */
const STEPS_WHILE_MOVING = 60;

/** Where a part was when it was last looked at. */
interface Piece {
  readonly box: Box;
  /** A part in motion is in the way, but is no ground to plan on. */
  readonly isGround: boolean;
}

export interface Triangles {
  /** In the world, nine numbers for each triangle. */
  readonly corners: Float32Array;
  readonly isGround: boolean;
}

function boundsOf(native: JoltTypes.Body): Box {
  const box = new Float64Array(6);
  const bounds = native.GetWorldSpaceBounds();
  readVec3(box, bounds.mMin);
  readVec3(box.subarray(3), bounds.mMax);
  return box;
}

/** Jolt's tree of the shape finds the triangles, so a large mesh costs only what is near. */
function cornersNear(native: JoltTypes.Body, box: Box): Float32Array {
  const bounds = new Jolt.AABox();
  bounds.mMin = toVec3(box);
  bounds.mMax = toVec3(box.subarray(3));
  const position = toVec3(readVec3([0, 0, 0], native.GetCenterOfMassPosition()));
  const found = freeAfter(
    new Jolt.Vec3(1, 1, 1),
    (scale) =>
      new Jolt.ShapeGetTriangles(native.GetShape(), bounds, position, native.GetRotation(), scale),
  );
  Jolt.destroy(bounds);
  return freeAfter(found, () => {
    const first = found.GetVerticesData() >> 2;
    return Jolt.HEAPF32.slice(first, first + found.GetNumTriangles() * 9);
  });
}

/** The solid parts as paths see them, and the places where they have changed. */
export class Level {
  /** Parts add themselves when they appear, move or go. */
  readonly changedParts: Set<SolidPart>;
  /** Boxes around what has changed. Whoever has dealt with them empties the list. */
  readonly changes: Box[] = [];
  private readonly pieces = new Map<SolidPart, Piece>();
  /** The steps in which each unsettled part first and last moved. */
  private readonly moving = new Map<SolidPart, { readonly first: number; last: number }>();

  constructor(parts: Iterable<SolidPart>) {
    this.changedParts = new Set(parts);
  }

  update(step: number): void {
    const { changedParts, moving, pieces } = this;
    if (changedParts.size === 0 && moving.size === 0) return;
    for (const part of changedParts) {
      const motion = moving.get(part);
      if (!part.native || !pieces.has(part)) this.settle(part);
      else if (motion) motion.last = step;
      else moving.set(part, { first: step, last: step });
    }
    changedParts.clear();
    if (step % STEPS_TO_SETTLE !== 0) return;
    for (const [part, { first, last }] of moving) {
      if (step - last >= STEPS_TO_SETTLE) this.settle(part);
      else if (step % STEPS_WHILE_MOVING === 0 && last - first >= STEPS_TO_SETTLE)
        this.place(part, false);
    }
  }

  boxOf(part: SolidPart): Box | undefined {
    return this.pieces.get(part)?.box;
  }

  /** The triangles that reach into a box, and a few beside it. */
  *trianglesIn(box: Box): Work<Triangles[]> {
    const near: [SolidPart, Piece][] = [];
    this.pieces.forEach((piece, part) => {
      const own = piece.box;
      if (own[0] > box[3] || own[3] < box[0] || own[2] > box[5] || own[5] < box[2]) return;
      if (own[1] <= box[4] && own[4] >= box[1]) near.push([part, piece]);
    });
    yield this.pieces.size / 40;
    const found: Triangles[] = [];
    for (const [{ native }, { isGround }] of near) {
      if (!native) continue;
      const corners = cornersNear(native, box);
      found.push({ corners, isGround });
      yield 20 + corners.length / 90;
    }
    return found;
  }

  private settle(part: SolidPart): void {
    this.moving.delete(part);
    this.place(part, true);
  }

  private place(part: SolidPart, isGround: boolean): void {
    const { pieces, changes } = this;
    const earlier = pieces.get(part);
    if (earlier) changes.push(earlier.box);
    if (!part.native) return void pieces.delete(part);
    const box = boundsOf(part.native);
    pieces.set(part, { box, isGround });
    changes.push(box);
  }
}
