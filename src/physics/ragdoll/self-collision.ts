import { freeAfter, Jolt, type JoltTypes, toPoint, toVec3 } from "../jolt/jolt.ts";
import type { Space } from "../jolt/space.ts";
import { TRUNK } from "./anatomy.ts";
import type { Part } from "./part.ts";

/** Parts that only rest on each other are less deep than this. */
const RESTING_DEPTH = 0.025;

const isTrunk = (part: Part | undefined): boolean => part?.plan.segment === TRUNK;

/** Their joints' limits keep these apart. `a` is the earlier part. */
const areNeighbours = (a: Part, b: Part): boolean =>
  b.parent === a || (isTrunk(a) && isTrunk(b.parent));

function overlap(space: Space, a: JoltTypes.Body, b: JoltTypes.Body): boolean {
  return freeAfter(new Jolt.CollideShapeSettings(), (settings) =>
    freeAfter(new Jolt.CollideShapeClosestHitCollisionCollector(), (hits) => {
      const [scale, place] = [toVec3([1, 1, 1]), b.GetCenterOfMassTransform()];
      const { shapes } = space.characterFilters;
      const transformed = a.GetTransformedShape();
      transformed.CollideShape(
        b.GetShape(),
        scale,
        place,
        settings,
        toPoint([0, 0, 0]),
        hits,
        shapes,
      );
      // The bindings reuse this object, which would keep the shape in memory.
      transformed.mShape = Jolt.wrapPointer(0, Jolt.Shape);
      return hits.HadHit() && hits.mHit.mPenetrationDepth > RESTING_DEPTH;
    }),
  );
}

/** Lets a ragdoll's parts collide, but for neighbours and those that start inside each other. */
export function filterSelfCollisions(space: Space, parts: readonly Part[]): void {
  // The parts hold the table, and the last of them frees it.
  const table = new Jolt.GroupFilterTable(parts.length);
  parts.forEach((part, index) => {
    const group = part.native.GetCollisionGroup();
    group.SetGroupFilter(table);
    group.SetGroupID(Jolt.getPointer(table));
    group.SetSubGroupID(index);
    parts.slice(0, index).forEach((other, otherIndex) => {
      if (areNeighbours(other, part) || overlap(space, other.native, part.native))
        table.DisableCollision(otherIndex, index);
    });
  });
}
