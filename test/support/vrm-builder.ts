// A small humanoid as a VRM 0, a VRM 1 and a VRM animation, with every feature that is read.
import { quat, vec3 } from "gl-matrix";
import { GltfBuilder, type Json, rectangle, repeated } from "./gltf-builder.ts";

export const turned = (x: number, y: number, z: number) => [
  ...quat.fromEuler([0, 0, 0, 1], x, y, z),
];

/** Fewer digits make a file that the fuzzer parses faster. */
const short = (numbers: ArrayLike<number>) => Array.from(numbers, (each) => +each.toFixed(7));

/** Each bone's parent and place in a T-pose that faces +Z. */
const BONES: [string, string | null, number[]][] = [
  ["hips", null, [0, 1, 0]],
  ["spine", "hips", [0, 1.15, 0]],
  ["head", "spine", [0, 1.5, 0]],
  ...["left", "right"].flatMap((side) =>
    (
      [
        ["Eye", "head", [0.03, 1.6, 0.05]],
        ["UpperArm", "spine", [0.15, 1.4, 0]],
        ["LowerArm", `${side}UpperArm`, [0.4, 1.4, 0]],
        ["Hand", `${side}LowerArm`, [0.65, 1.4, 0]],
        ["ThumbMetacarpal", `${side}Hand`, [0.67, 1.4, 0.02]],
        ["ThumbProximal", `${side}ThumbMetacarpal`, [0.69, 1.4, 0.04]],
        ["UpperLeg", "hips", [0.1, 0.95, 0]],
        ["LowerLeg", `${side}UpperLeg`, [0.1, 0.5, 0]],
        ["Foot", `${side}LowerLeg`, [0.1, 0.05, 0]],
      ] as const
    ).map(([bone, parent, [x, y, z]]): [string, string, number[]] => [
      side + bone,
      parent,
      [side === "left" ? x : -x, y, z],
    ]),
  ),
];

/** The node names say nothing, so that only the table can tell the bones apart. */
export const nodeNameOf = (bone: string) => `n${BONES.findIndex(([name]) => name === bone)}`;

/** `twist` gives each bone axes of its own, as VRM 1 allows. */
function skeleton({ front = 1, size = 1, twist = 0 }) {
  const file = new GltfBuilder();
  // It comes first in the file and is nobody's bone, and children are listed out of order.
  const spare = file.node({ name: "Spare" });
  const nodes: Record<string, number> = {};
  const worlds: Record<string, [vec3, quat]> = {};
  BONES.forEach(([bone, parent, [x, y, z]], at) => {
    const place: vec3 = [x * front * size, y * size, z * front * size];
    const axes = turned(twist * at, twist * 2 * at, -twist * at) as quat;
    worlds[bone] = [place, axes];
    const [origin, above] = parent ? worlds[parent] : [[0, 0, 0], turned(0, 0, 0)];
    const into = quat.conjugate([], above);
    const translation = vec3.transformQuat([], vec3.subtract([], place, origin), into);
    const fields = {
      name: nodeNameOf(bone),
      translation: short(translation),
      rotation: short(quat.multiply([], into, axes)),
    };
    nodes[bone] = file.node(fields, parent ? nodes[parent] : undefined);
  });
  const bones = { ...nodes };
  const add = (name: string, parent: string, fields: Json = {}) =>
    (nodes[name] = file.node({ name, translation: [0.01, -0.1, 0.02], ...fields }, nodes[parent]));
  file.json.nodes[spare].translation = [0, 0, 1];
  return { file, nodes, bones, add };
}

const tableOf = (bones: Record<string, number>) => ({
  humanBones: Object.fromEntries(Object.entries(bones).map(([bone, node]) => [bone, { node }])),
});

export const MORPHS = ["Smile", "Open", "Shut", "Left", "Right", "Up", "Down"];

function body(options: { front?: number; twist?: number }) {
  const parts = skeleton(options);
  const { file, add } = parts;
  for (const name of ["Unused", "Skin", "Cheeks"]) file.add("materials", { name });
  const targets = MORPHS.map((_, at) => ({ POSITION: repeated([0, 0.01 * (at + 1), 0]) }));
  const square = (material: number) => rectangle([-0.1, 0, 0.1, 0.2], 0, { material });
  add("Badge", "spine", { mesh: file.mesh(square(2), { name: "Badge" }) });
  const face = { name: "Face", extras: { targetNames: MORPHS } };
  add("Face", "head", { mesh: file.mesh({ ...square(1), targets }, face) });
  add("Hair", "head");
  add("Curl", "Hair");
  add("Strand", "Hair");
  add("Tip", "Strand");
  file.json.nodes[parts.nodes.Hair].children.reverse();
  return parts;
}

export function vrm1(lookAt: "bone" | "expression" = "bone"): Uint8Array {
  const { file, nodes, bones, add } = body({ twist: 13 });
  const constrain = (name: string, parent: string, constraint: Json) =>
    add(name, parent, {
      rotation: turned(10 * name.length, 25, -40),
      extensions: { VRMC_node_constraint: { specVersion: "1.0", constraint } },
    });
  const next = file.json.nodes.length;
  // The first two depend on later ones.
  constrain("Echo", "hips", { rotation: { source: next + 2, weight: 0.8 } });
  constrain("Pointer", "spine", { aim: { source: next + 4, aimAxis: "PositiveZ" } });
  constrain("Twist", "leftLowerArm", {
    roll: { source: nodes.leftHand, rollAxis: "Y", weight: 0.5 },
  });
  constrain("Sleeve", "spine", {
    aim: { source: nodes.leftLowerArm, aimAxis: "NegativeX", weight: 0.7 },
  });
  add("Cuff", "Sleeve");

  const morph = (name: string, weight = 1) => ({
    morphTargetBinds: [{ node: nodes.Face, index: MORPHS.indexOf(name), weight }],
  });
  const range = (inputMaxValue: number, degrees: number) => ({
    inputMaxValue,
    outputScale: lookAt === "bone" ? degrees : degrees / 20,
  });
  const extended = (shape: Json) => ({
    node: nodes.hips,
    shape: { sphere: { radius: 0 } },
    extensions: { VRMC_springBone_extended_collider: { specVersion: "1.0", shape } },
  });
  const joint = { hitRadius: 0.02, stiffness: 2, dragForce: 0.25, gravityPower: 0.5 };
  file.json.extensions = {
    VRMC_vrm: {
      specVersion: "1.0",
      meta: {
        name: "Mei",
        authors: ["小明", "<b>Ann</b>"],
        copyrightInformation: "© 2024",
        licenseUrl: "https://vrm.dev/licenses/1.0/",
        avatarPermission: "everyone",
        commercialUsage: "personalProfit",
        modification: "allowModification",
        allowRedistribution: true,
        allowExcessivelyViolentUsage: true,
      },
      humanoid: tableOf(bones),
      expressions: {
        preset: {
          happy: {
            ...morph("Smile", 0.75),
            overrideBlink: "blend",
            materialColorBinds: [{ material: 2, type: "color", targetValue: [1, 0.5, 0.25, 1] }],
          },
          aa: morph("Open"),
          blink: morph("Shut"),
          blinkLeft: { ...morph("Shut", 0.5), isBinary: true },
          ...Object.fromEntries(MORPHS.slice(3).map((name) => [`look${name}`, morph(name)])),
        },
        custom: {
          node: {
            ...morph("Smile", 0.25),
            isBinary: true,
            overrideMouth: "block",
            overrideLookAt: "blend",
            textureTransformBinds: [{ material: 1, offset: [0.25, 0.5], scale: [0.5, 0.25] }],
          },
        },
      },
      lookAt: {
        type: lookAt,
        offsetFromHeadBone: [0, 0.1, 0.05],
        rangeMapHorizontalInner: range(60, 8),
        rangeMapHorizontalOuter: range(45, 16),
        rangeMapVerticalDown: range(30, 12),
        rangeMapVerticalUp: range(30, 12),
      },
    },
    VRMC_springBone: {
      specVersion: "1.0",
      colliders: [
        { node: nodes.head, shape: { sphere: { offset: [0, 0.1, 0.02], radius: 0.125 } } },
        { node: nodes.leftHand, shape: { capsule: { radius: 0.05, tail: [0.2, 0, 0] } } },
        extended({ plane: { offset: [0, -1, 0], normal: [0, 1, 0] } }),
        extended({ sphere: { radius: 2, inside: true } }),
      ],
      colliderGroups: [{ colliders: [1] }, { colliders: [0, 2, 3] }],
      springs: [
        {
          name: "Hair",
          center: nodes.hips,
          colliderGroups: [0, 1],
          joints: [
            { node: nodes.Hair, ...joint, gravityDir: [0.6, 0, 0.8] },
            { node: nodes.Strand, ...joint, stiffness: 0.5 },
            { node: nodes.Tip },
          ],
        },
      ],
    },
  };
  const others = ["VRMC_node_constraint", "VRMC_springBone_extended_collider"];
  for (const name of [...Object.keys(file.json.extensions), ...others]) file.use(name);
  return file.glb();
}

export function vrm0(lookAt: "Bone" | "BlendShape" = "Bone"): Uint8Array {
  const { file, nodes, bones } = body({ front: -1 });
  const group = (presetName: string, morph: string, weight = 100, more: Json = {}) => ({
    name: presetName.toUpperCase(),
    presetName,
    binds: [{ mesh: 1, index: MORPHS.indexOf(morph), weight }],
    ...more,
  });
  const value = (materialName: string, propertyName: string, targetValue: number[]) => ({
    materialValues: [{ materialName, propertyName, targetValue }],
  });
  const range = (xRange: number, degrees: number) => ({
    curve: [0, 0, 0, 1, 1, 1, 1, 0],
    xRange,
    yRange: lookAt === "Bone" ? degrees : degrees / 20,
  });
  const oldName = (bone: string) =>
    bone.replace("Proximal", "Intermediate").replace("Metacarpal", "Proximal");
  file.use("VRM");
  const VRM = {
    specVersion: "0.0",
    meta: {
      title: "Old Mei",
      author: "小明",
      texture: -1,
      licenseName: "CC_BY_NC_SA",
      allowedUserName: "OnlyAuthor",
      violentUssageName: "Disallow",
      otherPermissionUrl: "https://example.com/terms",
    },
    humanoid: {
      humanBones: Object.entries(bones).map(([bone, node]) => ({ bone: oldName(bone), node })),
    },
    firstPerson: {
      firstPersonBone: nodes.head,
      firstPersonBoneOffset: { x: 0, y: 0.1, z: 0.05 },
      lookAtTypeName: lookAt,
      lookAtHorizontalInner: range(60, 8),
      lookAtHorizontalOuter: range(45, 16),
      lookAtVerticalDown: range(30, 12),
      lookAtVerticalUp: range(30, 12),
    },
    blendShapeMaster: {
      blendShapeGroups: [
        group("joy", "Smile", 75, value("Cheeks", "_Color", [1, 0.5, 0.25, 1])),
        group("a", "Open"),
        group("blink", "Shut"),
        group("blink_l", "Shut", 50, { isBinary: true }),
        ...MORPHS.slice(3).map((name) => group(`look${name.toLowerCase()}`, name)),
        group("unknown", "Smile", 25, {
          name: "node",
          ...value("Skin", "_MainTex_ST", [0.5, 0.25, 0.25, 0.125]),
        }),
      ],
    },
    secondaryAnimation: {
      colliderGroups: [
        { node: nodes.head, colliders: [{ offset: { x: 0.01, y: 0.1, z: 0.02 }, radius: 0.125 }] },
      ],
      boneGroups: [
        {
          comment: "Hair",
          stiffiness: 2,
          gravityPower: 0.5,
          gravityDir: { x: 0.6, y: 0, z: 0.8 },
          dragForce: 0.25,
          hitRadius: 0.02,
          center: -1,
          bones: [nodes.Hair],
          colliderGroups: [0],
        },
      ],
    },
  };
  file.json.extensions = { VRM };
  return file.glb();
}

/** A dance by a smaller figure, whose bones have other axes. */
export function vrma(seconds = 2): Uint8Array {
  const { file, nodes, bones } = skeleton({ size: 0.8, twist: 29 });
  const times = [0, seconds / 2, seconds];
  const turn = (bone: string, x: number, y: number, z: number) => {
    const rest = file.json.nodes[nodes[bone]].rotation;
    const values = [0, 1, -0.5].flatMap((share) => [
      ...quat.multiply([], rest, turned(x * share, y * share, z * share) as quat),
    ]);
    return { node: nodes[bone], path: "rotation" as const, times, values };
  };
  const weights = {
    happy: [0, 1.25, 0],
    aa: [1, 1, 0.5],
    blink: [0.5, 1, -0.25],
    blinkLeft: [1, 0, 1],
    node: [0, 0, 1],
  };
  const holders = Object.keys(weights).map(
    (name) => [name, { node: file.node({ name }) }] as const,
  );
  const gaze = file.node({ name: "Gaze" });
  const hips = [0, 0.8, 0, 0.1, 0.75, 0.2, -0.2, 0.9, 0.4];
  file.clip("Dance", [
    { node: nodes.hips, path: "translation", times, values: hips },
    turn("hips", 10, 40, 5),
    turn("head", 20, -30, 10),
    turn("leftUpperArm", 30, 20, -60),
    turn("leftHand", 70, 30, 20),
    turn("leftThumbProximal", 0, 30, 20),
    turn("rightLowerLeg", 40, 10, 0),
    ...holders.map(([name, { node }]) => {
      const values = weights[name].flatMap((weight) => [weight, 0, 0]);
      return { node, path: "translation" as const, times, values };
    }),
    {
      node: gaze,
      path: "rotation",
      times,
      values: [turned(10, 25, 0), turned(-40, -70, 0), turned(5, 50, 0)].flat(),
    },
  ]);
  const expressions = {
    preset: Object.fromEntries(holders.slice(0, -1)),
    custom: Object.fromEntries(holders.slice(-1)),
  };
  const own = { specVersion: "1.0", humanoid: tableOf(bones), expressions, lookAt: { node: gaze } };
  file.use("VRMC_vrm_animation");
  file.json.extensions = { VRMC_vrm_animation: own };
  return file.glb();
}
