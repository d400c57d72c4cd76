// Spring joints for any node, measured from its bones and vertices.
import { vec3 } from "gl-matrix";
import { type Box, emptyBox, includeMovedBox, isEmptyBox } from "../../core/box.ts";
import { MATRIX, type Vector3 } from "../../core/math.ts";
import type { SpringCollider, SpringJoint } from "../../model/avatar.ts";
import type { Model } from "../../model/model.ts";
import { skinPaletteOf } from "../../model/skin-palette.ts";
import { humanoidOf } from "../humanoid/humanoid.ts";
import { centerOf } from "../humanoid/skeleton-shape.ts";
import { restOf } from "../model-space.ts";

/** A joint with all that the solver needs of it. */
export interface JointSpec extends SpringJoint {
  /** The point that swings, in the node's space. */
  readonly tip: vec3;
  readonly center: number;
  readonly colliders: readonly SpringCollider[];
  /** The node that a block made swing, whose stiffness scales the forces. -1 for a VRM's own. */
  readonly root: number;
}

/** At a stiffness of one half, the forces for each unit of a chain's length. */
const STIFFNESS = 1.8;
const GRAVITY = 0.15;
const DRAG = 0.15;
/** How much of its distance from the wearer's middle a hanging tip keeps. */
const CLEARANCE = 0.8;

/** A direction in model space, in a node's space. */
const into = (model: Model, node: number, way: vec3): Vector3 =>
  vec3.transformMat3([0, 0, 0], way, restOf(model).into(node)) as Vector3;

/** A point of the default pose, in a node's space. */
export const pointIn = (model: Model, node: number, point: vec3): Vector3 =>
  into(model, node, vec3.subtract([0, 0, 0], point, restOf(model).position(node)));

/** Around the vertices that each node moves, in the node's own space. */
function vertexBoxes(model: Model): Box[] {
  const { nodes, boxes, inverseBinds } = skinPaletteOf(model);
  const byNode: Box[] = [];
  nodes.forEach((node, bone) =>
    includeMovedBox((byNode[node] ??= emptyBox()), boxes, bone * 6, inverseBinds, bone * MATRIX),
  );
  return byNode;
}

/**
 * For what hangs beside a humanoid, an upright plane that keeps it out of the body. Unlike
 * capsules, a plane cannot be passed between the legs or in one fast step.
 */
function wearerPlane(model: Model, root: number, node: number, end: vec3): SpringCollider[] {
  const rest = restOf(model);
  const bones = humanoidOf(model);
  const [hips, anchor] = [bones.get("hips"), model.nodes.parents[root]];
  if (hips === undefined || anchor < 0 || [...bones.values()].includes(root)) return [];
  const outwards = vec3.subtract([0, 0, 0], end, rest.position(hips));
  outwards[1] = 0;
  const length = vec3.distance(end, rest.position(node));
  const hangs = rest.position(node)[1] - end[1] > length / 2;
  if (!hangs || vec3.length(outwards) < length / 10) return [];
  const offset = pointIn(model, anchor, vec3.scaleAndAdd([0, 0, 0], end, outwards, CLEARANCE - 1));
  // A normal goes into a node's space by the transpose of its matrix.
  const along = (column: number): number =>
    vec3.dot(rest.matrix(anchor).subarray(4 * column), outwards);
  return [{ shape: "plane", node: anchor, offset, normal: [along(0), along(1), along(2)] }];
}

/** Joints for a node and all below it. Each points along its longest branch. */
export function fittedJoints(model: Model, root: number): JointSpec[] {
  const { parents, subtreeEnds } = model.nodes;
  const rest = restOf(model);
  const boxes = vertexBoxes(model);
  const ends = new Map<number, { end: vec3; reach: number }>();
  for (let node = subtreeEnds[root] - 1; node >= root; node--) {
    const joint = rest.position(node);
    if (!ends.has(node) && boxes[node] && !isEmptyBox(boxes[node])) {
      const end = centerOf(boxes[node]);
      vec3.transformMat4(end, vec3.scale(end, end, 2), rest.matrix(node));
      const reach = vec3.distance(joint, end);
      if (reach > 0) ends.set(node, { end, reach });
    }
    const own = ends.get(node);
    const above = rest.position(parents[node]);
    const length = vec3.distance(joint, above);
    const reach = length + (own?.reach ?? 0);
    if (node === root) {
      // With nothing to measure, it goes on as far again from its parent.
      if (!own) ends.set(node, { end: vec3.lerp([0, 0, 0], above, joint, 2), reach });
    } else if (reach > (ends.get(parents[node])?.reach ?? 0)) {
      // A child on its parent's joint, such as its mesh, shows no direction but its own.
      ends.set(parents[node], { end: own && length < reach / 100 ? own.end : joint, reach });
    }
  }
  const { reach } = ends.get(root)!;
  const holdsOnlyMesh = (node: number): boolean =>
    node > root && ends.get(parents[node])!.end === ends.get(node)!.end;
  return [...ends]
    .filter(([node]) => !holdsOnlyMesh(node))
    .map(([node, { end }]) => ({
      node,
      root,
      tip: pointIn(model, node, end),
      center: -1,
      colliders: wearerPlane(model, root, node, end),
      hitRadius: 0,
      stiffness: STIFFNESS * reach,
      dragForce: DRAG,
      gravityPower: GRAVITY * reach,
      gravityDir: [0, -1, 0],
    }));
}
