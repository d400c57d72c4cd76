import type { ReadonlyVec3 } from "gl-matrix";
import { freeAfter, Jolt, type JoltTypes, toPoint, toVec3 } from "./jolt.ts";

/** A surface whose normal has less y than this is no floor to rise onto. */
export const MIN_FLOOR_UP = 0.5;

const way = new Float64Array(3);

/** Looks straight down for a surface of one layer. */
export class FloorProbe {
  private readonly ray = new Jolt.RRayCast();
  private readonly settings = new Jolt.RayCastSettings();
  private readonly collector = new Jolt.CastRayClosestHitCollisionCollector();
  private readonly filters;

  constructor(
    private readonly system: JoltTypes.PhysicsSystem,
    layer: number,
  ) {
    this.filters = [
      freeAfter(
        new Jolt.BroadPhaseLayer(layer),
        (tree) => new Jolt.SpecifiedBroadPhaseLayerFilter(tree),
      ),
      new Jolt.ObjectLayerFilter(),
      new Jolt.BodyFilter(),
      new Jolt.ShapeFilter(),
    ] as const;
  }

  /**
   * How far below `from` the first upper side is. Infinity if there is none within `reach`, or its
   * normal's y is less than `minUp`.
   */
  depth(from: ReadonlyVec3, reach: number, minUp: number): number {
    const { ray, collector, system } = this;
    way[1] = -reach;
    ray.mOrigin = toPoint(from);
    ray.mDirection = toVec3(way);
    collector.Reset();
    system.GetNarrowPhaseQueryNoLock().CastRay(ray, this.settings, collector, ...this.filters);
    if (!collector.HadHit()) return Infinity;
    const { mBodyID, mSubShapeID2, mFraction } = collector.mHit;
    const body = system.GetBodyLockInterfaceNoLock().TryGetBody(mBodyID);
    const normal = body.GetWorldSpaceSurfaceNormal(mSubShapeID2, ray.GetPointOnRay(mFraction));
    return normal.GetY() >= minUp ? mFraction * reach : Infinity;
  }

  dispose(): void {
    for (const owned of [this.ray, this.settings, this.collector, ...this.filters])
      Jolt.destroy(owned);
  }
}
