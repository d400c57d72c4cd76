// Humanoids of boxes, 1.8 high, with hip joints at 0.9, knees at 0.5 and ankles at 0.1.
import { mat4, quat, vec3 } from "gl-matrix";
import { buildModel } from "../../../src/model/build-model.ts";
import { draftNode, emptyDraft } from "../../../src/model/draft.ts";
import type { Channel, Model } from "../../../src/model/model.ts";

interface Bone {
  name: string;
  parent: string;
  joint: number[];
  /** Two opposite corners, measured from the joint. */
  box: number[];
}

/** Each corner's number has a bit for x, y and z. */
const BOX_FACES = [..."023031457476015054267273046062137175"].map(Number);

function bonesOf(jointed: boolean, looseFeet: boolean): Bone[] {
  const bone = (name, parent, joint, box): Bone => ({ name, parent, joint, box });
  const trunk = (height: number) => [-0.15, 0, -0.1, 0.15, height, 0.1];
  const leg = (length: number) => [-0.06, -length, -0.06, 0.06, 0, 0.06];
  const limbs = ["Left", "Right"].flatMap((side) => {
    const x = side === "Left" ? 1 : -1;
    const arm = (length: number) => [0, -0.04, -0.04, x * length, 0.04, 0.04];
    const upper = [
      bone(`${side}UpperArm`, "Chest", [x * 0.2, 1.45, 0], arm(jointed ? 0.3 : 0.7)),
      bone(`${side}UpperLeg`, "Hips", [x * 0.09, 0.9, 0], leg(jointed ? 0.4 : 0.9)),
    ];
    const foot = [-0.05, -0.1, -0.06, 0.05, 0, 0.18];
    const lower = [
      bone(`${side}LowerArm`, `${side}UpperArm`, [x * 0.5, 1.45, 0], arm(0.3)),
      bone(`${side}Hand`, `${side}LowerArm`, [x * 0.8, 1.45, 0], arm(0.1)),
      bone(`${side}LowerLeg`, `${side}UpperLeg`, [x * 0.09, 0.5, 0], leg(0.4)),
      bone(`${side}Foot`, looseFeet ? "" : `${side}LowerLeg`, [x * 0.09, 0.1, 0], foot),
    ];
    return jointed ? [...upper, ...lower] : upper;
  });
  return [
    bone("Hips", "", [0, 0.9, 0], trunk(0.2)),
    bone("Spine", "Hips", [0, 1.1, 0], trunk(0.2)),
    bone("Chest", "Spine", [0, 1.3, 0], trunk(0.2)),
    bone("Head", "Chest", [0, 1.55, 0], [-0.1, 0, -0.1, 0.1, 0.25, 0.1]),
    ...limbs,
  ];
}

/**
 * `droop` lowers the arms from a T pose, and `yaw` turns it from facing +Z, both in degrees.
 * With `exported`, it is in hundredths under an armature, and each bone has axes of its own.
 * In `Flap` the left arm rises at 1 radian a second, and in `Glide` the hips go along +Z at 2.
 */
export function mannequin({
  jointed = true,
  looseFeet = false,
  droop = 0,
  yaw = 0,
  exported = false,
} = {}): Model {
  const bones = bonesOf(jointed, looseFeet);
  const [facing, unit] = [mat4.fromYRotation([], (yaw * Math.PI) / 180), exported ? 0.01 : 1];
  const placed = (name: string, point: number[]): vec3 => {
    const x = Math.sign(point[0]);
    const lowered = /Arm|Hand/.test(name)
      ? vec3.rotateZ([], point, [x * 0.2, 1.45, 0], (-x * droop * Math.PI) / 180)
      : point;
    return vec3.transformMat4([], lowered, facing);
  };
  const matrixOf = (position: vec3, index: number): mat4 => {
    const axes = exported
      ? quat.fromEuler([], index * 47 - 90, index * 83, index * 29)
      : [0, 0, 0, 1];
    return mat4.fromRotationTranslationScale([], axes, position, [unit, unit, unit]);
  };
  const names = ["", ...bones.map(({ name }) => name)];
  const binds = [[0, 0, 0], ...bones.map(({ name, joint }) => placed(name, joint))].map(matrixOf);
  const nodes = names.map((name, node) => {
    const parent = node === 0 ? -1 : names.indexOf(bones[node - 1].parent);
    const local =
      node === 0 ? binds[0] : mat4.multiply([], mat4.invert([], binds[parent]), binds[node]);
    return draftNode({
      name: name || "Armature",
      parent,
      translation: mat4.getTranslation([], local),
      rotation: mat4.getRotation([], local),
      scale: node === 0 ? [unit, unit, unit] : [1, 1, 1],
    });
  });
  const corners = bones.flatMap(({ name, joint, box }, index) =>
    [0, 1, 2, 3, 4, 5, 6, 7].map((corner) => ({
      index,
      position: placed(
        name,
        joint.map((value, axis) => value + box[axis + 3 * ((corner >> axis) & 1)]),
      ),
    })),
  );
  const primitive = {
    mode: "triangles" as const,
    material: -1,
    indices: Uint32Array.from(bones.flatMap((_, index) => BOX_FACES.map((at) => index * 8 + at))),
    positions: Float32Array.from(corners.flatMap(({ position }) => [...position])),
    joints: Uint16Array.from(corners.flatMap(({ index }) => [index, 0, 0, 0])),
    weights: Float32Array.from(corners.flatMap(() => [1, 0, 0, 0])),
    uvs: [],
    targets: [],
  };
  const clip = (name: string, bone: string, path: Channel["path"], values: number[]) => {
    const keys = { times: Float32Array.of(0, 1), values: Float32Array.from(values) };
    const channel: Channel = { node: names.indexOf(bone), path, interpolation: "LINEAR", ...keys };
    return { name, fileName: name, channels: [channel], start: 0, end: 1, markers: [] };
  };
  return buildModel({
    ...emptyDraft(),
    nodes: [...nodes, draftNode({ name: "Body", mesh: 0, skin: 0 })],
    meshes: [{ name: "Body", fileName: "Body", primitives: [primitive], morphNames: [] }],
    skins: [
      {
        joints: Int32Array.from(bones, (_, index) => index + 1),
        inverseBinds: Float32Array.from(binds.slice(1).flatMap((bind) => mat4.invert([], bind))),
      },
    ],
    clips: [
      clip("Flap", "LeftUpperArm", "rotation", [0, 0, 0, 1, 0, 0, Math.sin(0.5), Math.cos(0.5)]),
      clip("Glide", "Hips", "translation", [0, 0.9, 0, 0, 0.9, 2]),
    ],
  });
}
