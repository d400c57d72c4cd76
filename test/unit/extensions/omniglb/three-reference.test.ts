import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { NodeIO } from "@gltf-transform/core";
import { KHRDracoMeshCompression } from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { AnimationMixer, Box3, type Mesh, type Object3D, Vector3 } from "three";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";
import { afterAll, beforeAll, expect, it } from "vitest";
import { type RunningServer, startServer } from "../../../../src/cli/server.ts";
import { type Json, packGlb, unpackGlb } from "../../../support/gltf-builder.ts";
import {
  describeWithSharedModels,
  SHARED_MODELS,
  type SharedModel,
  sharedModels,
} from "../../../support/shared-models.ts";
import { cornerSkinner, omniWith, play } from "../conf-engine/fixtures.ts";

// three.js ignores a second joint set, and does not place joints that are outside the scene.
const NO_REFERENCE = ["Animation_Skin_12_Joints1", "Animation_Skin_06"];
const skinned = sharedModels.filter(
  ({ name, counts }) => counts.skins > 0 && !NO_REFERENCE.includes(name),
);

/** As one plain GLB without materials, which is all that three.js can read in Node. */
async function plainGlb({ path, extensionsUsed }: SharedModel): Promise<Uint8Array> {
  let file: { json: Json; binary: Uint8Array };
  if (extensionsUsed.includes(KHRDracoMeshCompression.EXTENSION_NAME)) {
    const io = new NodeIO()
      .registerExtensions([KHRDracoMeshCompression])
      .registerDependencies({ "draco3d.decoder": await draco.createDecoderModule() });
    const document = await io.read(path);
    for (const extension of document.getRoot().listExtensionsUsed()) extension.dispose();
    file = unpackGlb(await io.writeBinary(document));
  } else if (path.endsWith(".gltf")) {
    const json = JSON.parse(readFileSync(path, "utf8"));
    const buffers: Buffer[] = json.buffers.map(({ uri }: Json) =>
      uri.startsWith("data:")
        ? Buffer.from(uri.split(",")[1], "base64")
        : readFileSync(join(dirname(path), uri)),
    );
    for (const view of json.bufferViews) {
      view.byteOffset =
        (view.byteOffset ?? 0) + Buffer.concat(buffers.slice(0, view.buffer)).length;
      view.buffer = 0;
    }
    const binary = Buffer.concat(buffers);
    file = { json: { ...json, buffers: [{ byteLength: binary.length }] }, binary };
  } else file = unpackGlb(readFileSync(path));
  for (const mesh of file.json.meshes)
    for (const primitive of mesh.primitives) delete primitive.material;
  return packGlb(file.json, file.binary);
}

async function threePlayer(model: SharedModel) {
  const glb = await plainGlb(model);
  const { scene, animations, parser } = await new GLTFLoader().parseAsync(
    glb.buffer as ArrayBuffer,
    "",
  );
  const nodes: Object3D[] = await parser.getDependencies("node");
  const ownMeshes = (object: Object3D): Mesh[] => [
    ...("isMesh" in object ? [object as Mesh] : []),
    ...object.children.filter((child) => !nodes.includes(child)).flatMap(ownMeshes),
  ];
  const meshes = nodes.flatMap(ownMeshes);
  const mixer = new AnimationMixer(scene);
  const clips = animations.map(({ duration }, index) => ({
    name: parser.json.animations[index].name || `Anim_${index}`,
    index,
    duration,
  }));
  function cornersAt(clip?: number, time = 0): Vector3[] {
    mixer.stopAllAction();
    if (clip !== undefined) mixer.clipAction(animations[clip]).play().time = time;
    mixer.update(0);
    scene.updateMatrixWorld(true);
    return meshes.flatMap((mesh) => {
      const { index, attributes } = mesh.geometry;
      const vertices = Array.from({ length: attributes.position.count }, (_, vertex) =>
        mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld),
      );
      return index ? Array.from(index.array, (vertex) => vertices[vertex]) : vertices;
    });
  }
  return { clips, cornersAt };
}

describeWithSharedModels("OmniGLB's streams, skinned by Simple3D's rule", () => {
  let server: RunningServer;
  beforeAll(
    async () => void (server = await startServer({ port: 0, mounts: { "/": SHARED_MODELS } })),
  );
  afterAll(() => server.close());

  it.each(skinned)("put $name where three.js does", async (model) => {
    const three = await threePlayer(model);
    const omni = await omniWith(`${server.url}${model.name}/${model.main}`);
    const INFO =
      model.counts.morphTargets > 0 && three.clips.length > 0 ? "morphed_position" : "position";
    const skinners = Array.from({ length: Number(omni.run("getMeshCount")) }, (_, MSI) =>
      cornerSkinner(omni, MSI, INFO),
    );
    const errorFrom = (expected: Vector3[]) => {
      const actual = skinners.flatMap((skin) => skin());
      expect(actual.length).toBe(expected.length * 3);
      const size = Math.max(...new Box3().setFromPoints(expected).getSize(new Vector3()));
      const ours = new Vector3();
      const distances = expected.map((corner, at) =>
        corner.distanceTo(ours.fromArray(actual, at * 3)),
      );
      return distances.reduce((a, b) => Math.max(a, b)) / size;
    };
    const errors = [errorFrom(three.cornersAt())];
    const spread = Math.ceil(three.clips.length / 3);
    for (const { name, index, duration } of three.clips.filter((_, at) => at % spread === 0)) {
      for (const [share, style] of [
        [0.31, "trs"],
        [0.83, "nodeDeltas"],
      ] as const) {
        play(omni, name, duration * share, style);
        errors.push(errorFrom(three.cornersAt(index, duration * share)));
      }
    }
    expect(Math.max(...errors)).toBeLessThan(0.002);
    expect(omni.run("lastError")).toBe("");
  });
});
