// Small humanoids of boxes, in the ways that real rigs are built.
import { mat4, quat } from "gl-matrix";
import { buildModel } from "../../../src/model/build-model.ts";
import { draftNode, draftOf, emptyDraft } from "../../../src/model/draft.ts";
import type { Model } from "../../../src/model/model.ts";

/** A name, its parent's, a joint in model space, and the box that it moves. "*" is each side. */
export type Bone = [string, string, number[], number[]?];

const corners = (box: number[], origin = [0, 0, 0]) =>
  [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) =>
    [0, 1, 2].map((axis) => box[axis + 3 * ((corner >> axis) & 1)] - origin[axis]),
  );

export function figure(
  rows: Bone[],
  { rigid = false, rename = (name: string, _at: number) => name } = {},
) {
  const bones = rows.flatMap(([name, parent, at, box]) =>
    (name.includes("*") ? [1, -1] : [1]).map((side) => {
      const sided = (text: string) => text.replace("*", side > 0 ? "Left" : "Right");
      const mirror = (values: number[]) =>
        values.map((value, axis) => (axis % 3 ? value : value * side));
      return { name: sided(name), parent: sided(parent), at: mirror(at), box: box && mirror(box) };
    }),
  );
  const draft = emptyDraft();
  draft.nodes = bones.map(({ name, parent, at }, node) => {
    const above = bones.findIndex((bone) => bone.name === parent);
    const translation = at.map((value, axis) => value - (bones[above]?.at[axis] ?? 0));
    return draftNode({ name: rename(name, node), parent: above, translation });
  });
  bones.forEach(({ box, at }, node) => {
    if (!box) return;
    const slots = (first: number) =>
      Array.from({ length: 32 }, (_, slot) => (slot % 4 ? 0 : first));
    const primitive = {
      mode: "triangles" as const,
      material: -1,
      indices: Uint32Array.of(0, 1, 2),
      positions: Float32Array.from(corners(box, rigid ? at : undefined)),
      uvs: [],
      targets: [],
      ...(!rigid && {
        joints: Uint16Array.from(slots(node)),
        weights: Float32Array.from(slots(1)),
      }),
    };
    const mesh =
      draft.meshes.push({ name: "cube", fileName: "", primitives: [primitive], morphNames: [] }) -
      1;
    draft.nodes.push(
      draftNode({ name: "cube", mesh, parent: rigid ? node : -1, skin: rigid ? -1 : 0 }),
    );
  });
  const binds = bones.flatMap(({ at }) => [
    ...mat4.fromTranslation(
      mat4.create(),
      at.map((value) => -value),
    ),
  ]);
  if (!rigid)
    draft.skins.push({
      joints: Int32Array.from(bones.keys()),
      inverseBinds: Float32Array.from(binds),
    });
  return buildModel(draft);
}

export const PERSON: Bone[] = [
  ["Hips", "", [0, 1, 0], [-0.15, 0.9, -0.1, 0.15, 1.15, 0.1]],
  ["Spine", "Hips", [0, 1.15, 0], [-0.14, 1.15, -0.1, 0.14, 1.35, 0.1]],
  ["Spine1", "Spine", [0, 1.35, 0], [-0.17, 1.35, -0.1, 0.17, 1.55, 0.1]],
  ["Neck", "Spine1", [0, 1.55, 0], [-0.04, 1.55, -0.04, 0.04, 1.65, 0.04]],
  ["Head", "Neck", [0, 1.65, 0], [-0.1, 1.65, -0.1, 0.1, 1.85, 0.1]],
  ["*Shoulder", "Spine1", [0.07, 1.5, 0], [0.07, 1.46, -0.04, 0.2, 1.54, 0.04]],
  ["*Arm", "*Shoulder", [0.2, 1.5, 0], [0.2, 1.46, -0.04, 0.5, 1.54, 0.04]],
  ["*ForeArm", "*Arm", [0.5, 1.5, 0], [0.5, 1.46, -0.04, 0.8, 1.54, 0.04]],
  ["*Hand", "*ForeArm", [0.8, 1.5, 0], [0.8, 1.48, -0.04, 0.95, 1.52, 0.04]],
  ["*UpLeg", "Hips", [0.1, 0.95, 0], [0.04, 0.5, -0.06, 0.16, 0.95, 0.06]],
  ["*Leg", "*UpLeg", [0.1, 0.5, 0], [0.05, 0.05, -0.05, 0.15, 0.5, 0.05]],
  ["*Foot", "*Leg", [0.1, 0.05, 0], [0.05, 0, -0.05, 0.15, 0.06, 0.2]],
];

/** Rows with other parents, and more rows. */
export const rehung = (rows: Bone[], parents: Record<string, string>, ...more: Bone[]): Bone[] => [
  ...rows.map(([name, parent, ...rest]): Bone => [name, parents[name] ?? parent, ...rest]),
  ...more,
];

/** Flat groups of cubes with hanging arms, a torso that hangs from the neck, and a loose hat. */
export const BLOCKY: Bone[] = [
  ["model", "", [0, 0, 0]],
  ["head", "model", [0, 1.5, 0], [-0.25, 1.5, -0.25, 0.25, 2, 0.25]],
  ["hat", "model", [0, 1.5, 0], [-0.28, 1.8, -0.28, 0.28, 2.05, 0.28]],
  ["body", "model", [0, 1.5, 0], [-0.25, 0.75, -0.12, 0.25, 1.5, 0.12]],
  ["*arm", "model", [0.31, 1.38, 0], [0.25, 0.75, -0.12, 0.5, 1.5, 0.12]],
  ["*leg", "model", [0.12, 0.75, 0], [0, 0, -0.12, 0.25, 0.75, 0.12]],
];

/** A huge head, short legs and long feet. */
export const CHIBI: Bone[] = [
  ["Hips", "", [0, 0.45, 0], [-0.25, 0.4, -0.2, 0.25, 0.6, 0.2]],
  ["Spine", "Hips", [0, 0.6, 0], [-0.25, 0.6, -0.2, 0.25, 1, 0.2]],
  ["Head", "Spine", [0, 1, 0], [-0.5, 1, -0.5, 0.5, 2, 0.5]],
  ["*Arm", "Spine", [0.27, 0.9, 0], [0.27, 0.7, -0.06, 0.45, 0.95, 0.06]],
  ["*ForeArm", "*Arm", [0.42, 0.75, 0], [0.4, 0.55, -0.06, 0.6, 0.78, 0.06]],
  ["*Hand", "*ForeArm", [0.57, 0.6, 0], [0.55, 0.48, -0.06, 0.68, 0.62, 0.06]],
  ["*UpLeg", "Hips", [0.15, 0.44, 0], [0.07, 0.26, -0.08, 0.23, 0.44, 0.08]],
  ["*Leg", "*UpLeg", [0.15, 0.26, 0], [0.07, 0.1, -0.08, 0.23, 0.26, 0.08]],
  ["*Foot", "*Leg", [0.15, 0.1, 0], [0.05, 0, -0.1, 0.25, 0.1, 0.35]],
];

/** The same model under a root that turns it about Y, as a patch does. */
export function facing(model: Model, degrees: number): Model {
  const draft = draftOf(model);
  for (const node of draft.nodes) if (node.parent < 0) node.parent = draft.nodes.length;
  draft.nodes.push(draftNode({ rotation: quat.fromEuler([0, 0, 0, 1], 0, degrees, 0) }));
  return buildModel(draft);
}
