import { quat, vec3 } from "gl-matrix";
import { isEmptyBox } from "../../core/box.ts";
import type { Vector3, Vector4 } from "../../core/math.ts";
import { uniqueNames } from "../../core/names.ts";
import type { Avatar } from "../../model/avatar.ts";
import { buildModel } from "../../model/build-model.ts";
import { draftNode, type DraftNode } from "../../model/draft.ts";
import { restBounds } from "../../world/camera/framing.ts";
import { ModelResource } from "../../world/model-resource.ts";
import type { Editing } from "./editing.ts";
import { failure } from "./problems.ts";
import type { EditOf } from "./schema.ts";

/** The angles that stand a model up, by the axis that is up in its file. */
const STANDING: Record<NonNullable<EditOf<"transform">["up"]>, Vector3> = {
  x: [0, 0, 90],
  y: [0, 0, 0],
  z: [-90, 0, 0],
  "-x": [0, 0, -90],
  "-y": [180, 0, 0],
  "-z": [90, 0, 0],
};

const rotationOf = (angles: Vector3): quat => quat.fromEuler([0, 0, 0, 1], ...angles, "yxz");

/**
 * Springs' forces and radii are in the model's units, so they grow with it. Their gravity may blow
 * sideways, and turns with the model. What is down stays down.
 */
function withSpringsTransformed(avatar: Avatar, degrees: number, scale: number): Avatar {
  const rotation = rotationOf([0, degrees, 0]);
  const springs = avatar.springs.map((spring) => ({
    ...spring,
    joints: spring.joints.map((joint) => ({
      ...joint,
      hitRadius: joint.hitRadius * scale,
      stiffness: joint.stiffness * scale,
      gravityPower: joint.gravityPower * scale,
      gravityDir: vec3.transformQuat([0, 0, 0], joint.gravityDir, rotation) as Vector3,
    })),
  }));
  const colliderGroups = avatar.colliderGroups.map((group) =>
    group.map((each) => ("radius" in each ? { ...each, radius: each.radius * scale } : each)),
  );
  return { ...avatar, springs, colliderGroups };
}

/** Puts the model under a new root, so that its own nodes and clips stay as they are. */
export function transform({ draft, where }: Editing, edit: EditOf<"transform">): void {
  const { up = "y", turn = [0, 0, 0], height, origin = [0, 0, 0] } = edit;
  const rotation = quat.multiply([0, 0, 0, 1], rotationOf(turn), rotationOf(STANDING[up]));
  const name = uniqueNames([...draft.nodes.map((node) => node.name), "patch"], "node").pop()!;
  const root = draftNode({ name, rotation: rotation as Vector4 });
  const adopted = (node: DraftNode): DraftNode =>
    node.parent < 0 ? { ...node, parent: draft.nodes.length } : node;
  const nodes = [...draft.nodes.map(adopted), root];

  let scale = edit.scale ?? 1;
  let point: vec3 = [0, 0, 0];
  if (typeof origin !== "string") vec3.transformQuat(point, origin, rotation);
  if (height || typeof origin === "string") {
    const box = restBounds(new ModelResource("", buildModel({ ...draft, nodes, clips: [] })));
    if (height) scale *= height / (box[4] - box[1]);
    if (isEmptyBox(box) || !(scale < 1e18)) throw failure("patch-nothing-to-measure", where);
    if (typeof origin === "string")
      point = vec3.lerp(point, box.subarray(0, 3), box.subarray(3), 0.5);
    if (origin === "feet") point[1] = box[1];
  }
  root.scale = [scale, scale, scale];
  root.translation = vec3.scale(point, point, -scale) as Vector3;
  draft.nodes = nodes;
  if (draft.avatar) draft.avatar = withSpringsTransformed(draft.avatar, turn[1], scale);
}
