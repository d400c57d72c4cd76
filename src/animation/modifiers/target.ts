import { mat4, vec3 } from "gl-matrix";
import { MATRIX } from "../../core/math.ts";

/** What aiming needs of an actor. */
export interface IkTarget {
  readonly world: Float32Array;
  readonly position: Float64Array;
  readonly rotation: Float64Array;
  readonly scale: Float64Array;
  readonly parent: IkTarget | null;
  readonly parentNode: number;
  /** Multiplies the local transform. */
  readonly unit: number;
  readonly skeleton: { readonly matrices: Float32Array } | null;
  readonly deleted: boolean;
  /** Called when it, or anything above it, moves. */
  onMoved: (() => void) | null;
}

/** The skeleton whose pose depends on a target. */
export interface Follower {
  readonly matrices: Float32Array;
  readonly actor: IkTarget | null;
  touch(): void;
}

const watchers = new WeakMap<IkTarget, Set<Target>>();
const inverse = new Float32Array(MATRIX);

function notify(target: Target, _: Target, all: Set<Target>): void {
  if (target.isLive) target.follower.touch();
  else all.delete(target);
}

function watch(anchor: IkTarget, target: Target): void {
  if (!watchers.get(anchor)?.has(target)) beginWatching(anchor, target);
}

function beginWatching(anchor: IkTarget, target: Target): void {
  const all = watchers.get(anchor) ?? new Set();
  for (const other of all) if (!other.isLive) all.delete(other);
  watchers.set(anchor, all.add(target));
  anchor.onMoved = () => all.forEach(notify);
}

/** Moves a point by the affine matrix of a node. */
export function transformByNode(
  out: vec3,
  point: vec3,
  matrices: Float32Array,
  node: number,
): void {
  const at = node * MATRIX;
  const x = point[0];
  const y = point[1];
  const z = point[2];
  for (let row = 0; row < 3; row++) {
    const from = at + row;
    out[row] =
      matrices[from] * x + matrices[from + 4] * y + matrices[from + 8] * z + matrices[from + 12];
  }
}

/** What a bone aims at: a point in the world, or an actor. A deleted actor leaves its last place. */
export class Target {
  readonly inWorld = new Float64Array(3);
  /** `locate` sets these: a point in the space of one of the skeleton's own nodes, or of its model. */
  readonly point = new Float64Array(3);
  node = -1;
  dropped = false;

  constructor(
    readonly follower: Follower,
    readonly actor: IkTarget | null,
  ) {}

  get isLive(): boolean {
    const own = this.follower.actor;
    return !this.dropped && own?.skeleton === this.follower && !own.deleted;
  }

  /** This may pose other actors, so it comes before the pose context is touched. */
  locate(): void {
    const { actor, point, inWorld } = this;
    const own = this.follower.actor;
    if (actor && !actor.deleted) {
      let above: IkTarget | null = actor;
      while (above && above !== own) above = above.parent;
      if (above) return this.locateOnSelf(actor, above);
      watch(actor, this);
      const { world } = actor;
      for (let axis = 0; axis < 3; axis++) inWorld[axis] = world[12 + axis];
    } else if (this.node >= 0) return;
    this.node = -1;
    if (own) watch(own, this);
    if (own && mat4.invert(inverse, own.world)) transformByNode(point, inWorld, inverse, 0);
    else point.set(inWorld);
  }

  /** As for a left hand on the sword that the right one holds: its world place is not known yet. */
  private locateOnSelf(actor: IkTarget, own: IkTarget): void {
    const { point } = this;
    point.fill(0);
    this.node = -1;
    for (let place = actor; place !== own; place = place.parent!) {
      watch(place, this);
      vec3.multiply(point, point, place.scale);
      vec3.transformQuat(point, point, place.rotation);
      for (let axis = 0; axis < 3; axis++)
        point[axis] = (point[axis] + place.position[axis]) * place.unit;
      const { parent, parentNode } = place;
      if (parent === own) this.node = parentNode;
      else if (parentNode >= 0)
        transformByNode(point, point, parent!.skeleton!.matrices, parentNode);
    }
  }
}
