// Skins OmniGLB's streams by Simple3D's rule, and compares each corner with three.js's.
import { NodeIO } from "@gltf-transform/core";
import { KHRDracoMeshCompression, KHRMaterialsUnlit } from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { MeshoptDecoder } from "meshoptimizer/decoder";
import { AnimationMixer, Box3, type Mesh, type Object3D, Vector3 } from "three";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";
import { expect } from "vitest";
import { packGlb, unpackGlb } from "../../../support/gltf-builder.ts";
import { cornerSkinner, omniWith, play } from "../conf-engine/fixtures.ts";

/** Without Draco and without materials, which is all that three.js can read in Node. */
async function plainGlb(glb: Uint8Array): Promise<Uint8Array> {
  let file = unpackGlb(glb);
  if (file.json.extensionsUsed?.includes(KHRDracoMeshCompression.EXTENSION_NAME)) {
    const io = new NodeIO()
      .registerExtensions([KHRDracoMeshCompression, KHRMaterialsUnlit])
      .registerDependencies({ "draco3d.decoder": await draco.createDecoderModule() });
    const document = await io.readBinary(glb);
    for (const extension of document.getRoot().listExtensionsUsed()) extension.dispose();
    file = unpackGlb(await io.writeBinary(document));
  }
  for (const mesh of file.json.meshes)
    for (const primitive of mesh.primitives) delete primitive.material;
  return packGlb(file.json, file.binary);
}

async function threePlayer(file: Uint8Array) {
  const glb = await plainGlb(file);
  const { scene, animations, parser } = await new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    .parseAsync(glb.buffer as ArrayBuffer, "");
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

/** three.js reads `glb`, and OmniGLB reads `source`, which is the same model as bytes or a URL. */
export async function expectSameCorners(
  glb: Uint8Array,
  source: Uint8Array | string,
  counts: Record<string, number>,
) {
  const three = await threePlayer(glb);
  const omni = await omniWith(source);
  const INFO = counts.morphTargets > 0 && three.clips.length > 0 ? "morphed_position" : "position";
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
}
