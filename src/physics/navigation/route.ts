import { type ReadonlyVec3, vec3 } from "gl-matrix";
import { ANY_QUERY_FILTER, findStraightPath, moveAlongSurface, type NodeRef } from "navcat";
import { pathCorridor } from "navcat/blocks";
import { flatDistance, type Way } from "./search.ts";
import { RADIUS_CELLS } from "./tile.ts";
import type { Point, TiledMesh } from "./tiled-mesh.ts";

/** In cells: how far a walker may be beside its polygons before it has lost them. */
const MAX_DRIFT = RADIUS_CELLS * 3.5;
/** In cells: the mesh keeps a little further from walls than a walker must. */
const LAST_STEP = RADIUS_CELLS * 0.6;

const cells: Point = [0, 0, 0];

/** A way that is being walked: its polygons, and the straight legs through them. */
export class Route {
  /** In the world. Those before `next` have been passed. */
  corners: Point[] = [];
  next = 0;
  /** Null while there are no polygons. The corners are then still good for a while. */
  private way: Way | null = null;
  private mesh: TiledMesh | null = null;
  private readonly corridor = pathCorridor.create();
  /** From each corner to the end. */
  private readonly lengths: number[] = [];
  /** In the world: where the last leg leaves the mesh to, if it does. */
  private finish: Point | null = null;

  get hasPolygons(): boolean {
    return this.way !== null;
  }

  /** The one that the walker was last tracked to. */
  get polygon(): NodeRef {
    return this.corridor.path[0];
  }

  get isFinished(): boolean {
    return this.next >= this.corners.length;
  }

  /** What is left of the way. */
  get rest(): Way {
    const { position, path } = this.corridor;
    return { ...this.way!, start: [...position], polygons: [...path] };
  }

  /** A complete way ends with a step towards the `goal`, which is in the world. */
  follow(mesh: TiledMesh, way: Way, goal: ReadonlyVec3): void {
    this.mesh = mesh;
    this.way = way;
    vec3.copy(this.corridor.position, way.start);
    pathCorridor.setPath(this.corridor, way.end, way.polygons);
    const end = vec3.scale([], way.end, 1 / mesh.scale) as Point;
    const gap = flatDistance(end, goal) * mesh.scale;
    const isBeside = way.outcome === "complete" && gap > 0.01;
    this.finish = isBeside
      ? (vec3.lerp([], end, goal, Math.min(LAST_STEP / gap, 1)) as Point)
      : null;
    if (this.finish) this.finish[1] = end[1];
  }

  losePolygons(): void {
    this.way = null;
  }

  clear(): void {
    this.way = null;
    this.corners.length = this.next = 0;
  }

  /** Moves along the polygons to where the walker is. False if it is no longer on them. */
  track(feet: ReadonlyVec3, isGrounded: boolean): boolean {
    const { corridor } = this;
    const { native, scale, abilities } = this.mesh!;
    vec3.scale(cells, feet, scale);
    pathCorridor.movePosition(corridor, cells, native, ANY_QUERY_FILTER);
    const isLevel = !isGrounded || Math.abs(corridor.position[1] - cells[1]) <= abilities.height;
    return isLevel && flatDistance(corridor.position, cells) <= MAX_DRIFT;
  }

  /** Lays the legs from where the walker was last tracked. */
  findCorners(): void {
    const { lengths, finish } = this;
    const { native, scale } = this.mesh!;
    const { position, target, path } = this.corridor;
    const points = findStraightPath(native, position, target, path).path;
    const corners = (this.corners = points.map(
      (point) => vec3.scale(point.position, point.position, 1 / scale) as Point,
    ));
    if (finish) corners.push(finish);
    this.next = Math.min(1, Math.max(corners.length - 1, 0));
    lengths.length = corners.length;
    for (let at = corners.length - 1, length = 0; at >= 0; at--) {
      lengths[at] = length;
      if (at > 0) length += flatDistance(corners[at - 1], corners[at]);
    }
  }

  lengthFrom(feet: ReadonlyVec3): number {
    const { corners, next, lengths } = this;
    return this.isFinished ? 0 : flatDistance(feet, corners[next]) + lengths[next];
  }

  /** Passes the corners within `reach`, except the last. Gives whether there were any. */
  passCorners(feet: ReadonlyVec3, reach: number): boolean {
    const { corners, next } = this;
    while (this.next < corners.length - 1 && flatDistance(feet, corners[this.next]) <= reach)
      this.next++;
    return this.next > next;
  }

  /** Turns a velocity along the edge of the mesh, if it would cross it within `seconds`. */
  confine(velocity: vec3, feet: ReadonlyVec3, seconds: number): void {
    const { native, scale } = this.mesh!;
    const { path, position } = this.corridor;
    const speed = vec3.length(velocity);
    vec3.scale(cells, vec3.scaleAndAdd(cells, feet, velocity, seconds), scale);
    const reached = moveAlongSurface(native, path[0], position, cells, ANY_QUERY_FILTER).position;
    vec3.scaleAndAdd(velocity, vec3.negate(velocity, feet), reached, 1 / scale);
    velocity[1] = 0;
    vec3.scale(velocity, velocity, Math.min(1 / seconds, speed / vec3.length(velocity) || 0));
  }
}
