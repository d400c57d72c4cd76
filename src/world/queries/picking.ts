import { mat4, vec3 } from "gl-matrix";
import { emptyBox, includeMovedBox } from "../../core/box.ts";
import { MATRIX } from "../../core/math.ts";
import type { Submesh } from "../../model/skin-palette.ts";
import type { Actor } from "../actor/actor.ts";
import { inverseOf, newMatrix, newVector } from "../actor/transform.ts";
import { IgnoresRays } from "../components/ignores-rays.ts";
import { materialOf } from "../materials/material-set.ts";
import type { Scene } from "../scene.ts";
import { posedPositions } from "./posed-geometry.ts";
import { Ray } from "./ray.ts";
import { LEAF, triangleTree } from "./triangle-tree.ts";

export interface Hit {
  /** Empty for the ground. */
  readonly actor: string;
  /** The bone with the most weight at the point, or a rigid mesh's node. */
  readonly node: string;
  readonly point: vec3;
  readonly distance: number;
}

const inModel = new Ray();
const inSubmesh = new Ray();
const inverse = newMatrix();
const box = emptyBox();

/** Finds the nearest posed triangle along a world ray. */
class Search {
  distance = Infinity;
  nearest: { actor: Actor; submesh: Submesh; corner: number; shares: vec3 } | null = null;

  constructor(
    private readonly ray: Ray,
    private readonly onlyDrawnSides: boolean,
  ) {}

  visit(actor: Actor): void {
    const skeleton = actor.skeleton!;
    if (!inverseOf(inverse, actor.world)) return;
    inModel.setMoved(this.ray, inverse);
    const { bounds: reach, skinPalette } = skeleton.rig;
    box.fill(-reach.radius, 0, 3).fill(reach.radius, 3);
    if (skeleton.staysInBounds && !inModel.meetsBox(box, 0, this.distance)) return;
    if (!inModel.meetsBox(skeleton.bounds(box), 0, this.distance)) return;
    for (const submesh of skinPalette.submeshes) {
      const { mode, targets, indices } = submesh.primitive;
      if (mode !== "triangles" || !actor.shownMeshes[submesh.meshInstance]) continue;
      const at = submesh.rigidBone * MATRIX;
      const stiff = !submesh.jointBones && targets.length === 0;
      if (stiff) {
        // Far cheaper than inverting a matrix, where a mesh has thousands of copies.
        includeMovedBox(
          emptyBox(box),
          skinPalette.boxes,
          submesh.rigidBone * 6,
          skeleton.palette,
          at,
        );
        if (!inModel.meetsBox(box, 0, this.distance)) continue;
      }
      if (stiff && inverseOf(inverse, skeleton.palette.subarray(at, at + MATRIX))) {
        inSubmesh.setMoved(inModel, inverse);
        this.descend(actor, submesh, triangleTree(submesh.primitive), 1);
      } else {
        this.scan(actor, submesh, inModel, posedPositions(skeleton, submesh), 0, indices.length);
      }
    }
  }

  private descend(actor: Actor, submesh: Submesh, tree: Float64Array, node: number): void {
    if (!inSubmesh.meetsBox(tree, node * 6, this.distance)) return;
    const from = (node - tree.length / 12) * LEAF;
    if (from >= 0)
      return this.scan(actor, submesh, inSubmesh, submesh.primitive.positions, from, from + LEAF);
    this.descend(actor, submesh, tree, node * 2);
    this.descend(actor, submesh, tree, node * 2 + 1);
  }

  private scan(
    actor: Actor,
    submesh: Submesh,
    ray: Ray,
    points: Float32Array,
    from: number,
    to: number,
  ): void {
    const { indices, material } = submesh.primitive;
    const oneSided = this.onlyDrawnSides && !materialOf(actor.materialSet, material).doubleSided;
    for (let corner = from; corner < to && corner < indices.length; corner += 3) {
      const distance = ray.distanceToTriangle(
        points,
        indices[corner] * 3,
        indices[corner + 1] * 3,
        indices[corner + 2] * 3,
      );
      if (!(distance >= 0 && distance < this.distance)) continue;
      if (oneSided) {
        const at = heaviestBone(submesh, corner, ray.shares) * MATRIX;
        const mirrored =
          ray === inModel &&
          mat4.determinant(actor.skeleton!.palette.subarray(at, at + MATRIX)) < 0;
        if (ray.metFront === mirrored) continue;
      }
      this.distance = distance;
      this.nearest = { actor, submesh, corner, shares: vec3.copy(newVector(), ray.shares) };
    }
  }
}

function heaviestBone(
  { primitive, jointBones, rigidBone }: Submesh,
  corner: number,
  shares: vec3,
): number {
  if (!jointBones) return rigidBone;
  const totals = new Map<number, number>();
  for (let influence = 0; influence < 12; influence++) {
    const slot = primitive.indices[corner + (influence >> 2)] * 4 + (influence & 3);
    const bone = jointBones[primitive.joints![slot]];
    totals.set(bone, (totals.get(bone) ?? 0) + primitive.weights![slot] * shares[influence >> 2]);
  }
  return [...totals].reduce((most, each) => (each[1] > most[1] ? each : most))[0];
}

/** The ground is met only from above, and only while it is switched on. */
function distanceToGround(
  { environment: { on, ground } }: Scene,
  { origin, direction }: Ray,
): number {
  const distance = (ground.height - origin[1]) / direction[1];
  return on.ground && direction[1] < 0 && distance >= 0 ? distance : Infinity;
}

/** An actor, or a test for actors, that a ray passes through with all that is attached to them. */
export type Ignored = Actor | ((actor: Actor) => boolean);

function nearestHit(
  scene: Scene,
  ray: Ray,
  byEye: boolean,
  ignored?: Ignored,
  limit = Infinity,
): Hit | null {
  const search = new Search(ray, byEye);
  const toGround = distanceToGround(scene, ray);
  // A floor that lies right on the ground is drawn over it, so it wins here too.
  search.distance = Math.min(limit, toGround * 1.00001);
  for (const root of scene.actorList) {
    if (root.parent) continue;
    for (let actor: Actor | null = root; actor;) {
      const counts: boolean =
        actor.shown &&
        !(typeof ignored === "function" ? ignored(actor) : actor === ignored) &&
        (byEye || !actor.component(IgnoresRays));
      if (counts && actor.resource && (!byEye || actor.tint[3] > 0)) search.visit(actor);
      actor = actor.nextUnder(root, counts);
    }
  }
  const { nearest } = search;
  const distance = nearest ? search.distance : toGround;
  if (distance >= limit) return null;
  const point = vec3.scaleAndAdd(newVector(), ray.origin, ray.direction, distance);
  if (!nearest) return { actor: "", node: "", point, distance };
  const { model, skinPalette } = nearest.actor.resource!.rig;
  const bone = heaviestBone(nearest.submesh, nearest.corner, nearest.shares);
  return {
    actor: nearest.actor.name,
    node: model.nodes.names[skinPalette.nodes[bone]],
    point,
    distance,
  };
}

/** What a ray with a direction of length 1 hits first, from either side. */
export const castRay = (scene: Scene, ray: Ray, ignored?: Ignored, limit?: number): Hit | null =>
  nearestHit(scene, ray, false, ignored, limit);

/** What is seen first along a ray: sides that are not drawn, and clear actors, do not count. */
export const pick = (scene: Scene, ray: Ray): Hit | null => nearestHit(scene, ray, true);
