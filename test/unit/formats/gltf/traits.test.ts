import { validateBytes } from "gltf-validator";
import { expect, test } from "vitest";
import { NODE_STRIDE, SCALE } from "../../../../src/model/pose.ts";
import { editGlb, glbToGltf, placement, repeated } from "../../../support/gltf-builder.ts";
import { type Trait, traitModel, TRAITS } from "../../../support/trait-models.ts";
import { read, rounded, warningsOf } from "../reading.ts";

const readTrait = async (trait: Trait) => read(await traitModel(trait));

const EXPECTED_WARNINGS: Partial<Record<Trait, object>> = {
  looseWeights: { "weights-zero": ["Body"], "weights-normalized": ["Body"] },
  manyInfluences: { "influences-dropped": ["Body"], "weights-normalized": ["Body"] },
  ktx2Only: { "image-ktx2": ["Packed"] },
};

test.for(TRAITS)("%s reads the same as GLB and as glTF, with its own warnings", async (trait) => {
  const glb = await traitModel(trait);
  const model = await read(glb);
  expect(warningsOf(model)).toEqual(EXPECTED_WARNINGS[trait] ?? {});
  expect(await read(glbToGltf(glb))).toEqual(model);
  expect(structuredClone(model)).toEqual(model);
});

const INVALID_ON_PURPOSE: Trait[] = ["looseWeights", "ktx2Only"];

test.for(TRAITS.filter((trait) => !INVALID_ON_PURPOSE.includes(trait)))(
  "%s is valid glTF",
  async (trait) => {
    const { issues } = await validateBytes(await traitModel(trait));
    expect(issues.messages.filter(({ severity }) => severity === 0)).toEqual([]);
  },
);

test("scales on the armature and the mesh stay on their nodes", async () => {
  const { nodes, rest, skins, meshes } = await readTrait("armatureScale");
  const scaleOf = (name: string) => rest[nodes.names.indexOf(name) * NODE_STRIDE + SCALE];
  expect(rounded(["Armature", "Body", "Hips"].map(scaleOf))).toEqual([0.01, 0.01, 1]);
  expect([...skins[0].inverseBinds]).toEqual([...placement(0, 100), ...placement(0, -100)]);
  expect([...meshes[0].primitives[0].positions.subarray(0, 3)]).toEqual([-100, -100, 0]);
});

test("weights sum to 1, and a vertex without any follows the joint in its first slot", async () => {
  const { joints, weights, fileWeights } = (await readTrait("looseWeights")).meshes[0]
    .primitives[0];
  expect([...weights!]).toEqual([0.5, 0.5, 0, 0, 0.25, 0.75, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]);
  expect([...joints!]).toEqual([0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]);
  expect(rounded(fileWeights)).toEqual([
    0.49, 0.49, 0, 0, 0.25, 0.75, 0, 0, 0.98, 0, 0, 0, 0, 0, 0, 0,
  ]);
});

test("the four heaviest of six influences are kept and renormalised", async () => {
  const { joints, weights } = (await readTrait("manyInfluences")).meshes[0].primitives[0];
  expect([...joints!]).toEqual(repeated([4, 1, 5, 3]));
  expect(rounded(weights)).toEqual(rounded(repeated([4 / 9, 1 / 9, 2 / 9, 2 / 9])));
});

test("all of 600 joints are used and animated", async () => {
  const { skins, meshes, clips } = await readTrait("manyJoints");
  expect(skins[0].joints.length).toBe(600);
  expect(new Set(meshes[0].primitives[0].joints).size).toBe(600);
  expect(new Set(clips[0].channels.map(({ node }) => node))).toEqual(new Set(skins[0].joints));
});

test("made-up names take no real one, and the file's names stay readable", async () => {
  const { nodes, clips, warnings } = await readTrait("clashingNames");
  expect(nodes.names).toEqual(["Arm", "Arm_3", "node_3_2", "Arm_2", "node_3", "__proto__"]);
  expect(nodes.fileNames).toEqual(["Arm", "Arm", "", "Arm_2", "node_3", "__proto__"]);
  expect(clips.map(({ name }) => name)).toEqual(["Walk", "Walk_3", "animation_3", "Walk_2"]);
  expect(warnings.map(({ code }) => code)).toEqual(["names-made-unique"]);
});

test("a mesh or a material without a name gets one, and no warning", async () => {
  const glb = editGlb(await traitModel("png"), ({ meshes, materials }) => {
    for (const item of [...meshes, ...materials]) delete item.name;
  });
  const { meshes, materials, warnings } = await read(glb);
  expect([meshes[0].name, materials[0].name, warnings]).toEqual(["mesh_1", "material_1", []]);
});

test("a VRM that requires its own extensions still loads, with a warning", async () => {
  const names = ["VRM", "VRMC_springBone"];
  const glb = editGlb(await traitModel("png"), (json) => (json.extensionsRequired = names));
  expect(warningsOf(await read(glb))).toEqual({ "extension-ignored": names });
});

test("a clip starts at its first key, and keeps the file's times", async () => {
  const [{ start, end, channels }] = (await readTrait("lateFirstKey")).clips;
  expect(rounded([start, end, ...channels[0].times])).toEqual(
    rounded([1 / 24, 25 / 24, 1 / 24, 25 / 24]),
  );
});

test("a clip has only the channels that it keys", async () => {
  const { clips, nodes } = await readTrait("differentBones");
  const keyed = clips.map(({ channels }) =>
    channels.map((c) => `${nodes.names[c.node]} ${c.path}`),
  );
  expect(keyed).toEqual([["Left translation"], ["Right rotation"]]);
});

test("colours stay linear", async () => {
  const { materials, meshes } = await readTrait("linearColors");
  expect(materials[0]).toMatchObject({ baseColor: [0.5, 0.5, 0.5, 1], unlit: true });
  expect([...meshes[0].primitives[1].colors!]).toEqual(repeated([0.5, 0.5, 0.5, 1]));
});

test("alpha modes are the file's", async () => {
  const { materials } = await readTrait("alphaModes");
  expect(materials.map(({ alphaMode }) => alphaMode)).toEqual([
    "OPAQUE",
    "MASK",
    "BLEND",
    "OPAQUE",
  ]);
});

test("meshopt gives the uncompressed model under both of its names", async () => {
  const plain = await readTrait("armatureScale");
  const ext = await traitModel("meshopt");
  const khr = editGlb(ext, (json) =>
    Object.assign(json, JSON.parse(JSON.stringify(json).replaceAll("EXT_meshopt", "KHR_meshopt"))),
  );
  for (const model of [await read(ext), await read(khr)]) {
    expect([model.meshes, model.skins, model.clips]).toEqual([
      plain.meshes,
      plain.skins,
      plain.clips,
    ]);
  }
});

test("Draco gives the same corners as the uncompressed model", async () => {
  const cornersOf = async (trait: Trait) => {
    const { indices, positions, joints } = (await readTrait(trait)).meshes[0].primitives[0];
    const corner = (at: number) =>
      `${rounded(positions.subarray(at * 3, at * 3 + 3), 1)} ${joints![at * 4]}`;
    return Array.from(indices, corner).sort();
  };
  expect(await cornersOf("draco")).toEqual(await cornersOf("armatureScale"));
});
