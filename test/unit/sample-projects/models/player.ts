import { NodeIO } from "@gltf-transform/core";
import { AnimationMixer, LoopOnce, SkinnedMesh, Vector3 } from "three";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";
import { buildModelFile } from "../../../../sample-projects/models/index.ts";

/** Plays one of our models in three.js, which shares no code with what made it. */
export async function loadPlayer(name: string) {
  const io = new NodeIO();
  const document = await io.readBinary(await buildModelFile(name));
  // Node has nothing that three.js can decode a picture with.
  for (const texture of document.getRoot().listTextures()) texture.dispose();
  const bytes = new Uint8Array(await io.writeBinary(document));
  const { scene, animations } = await new GLTFLoader().parseAsync(bytes.buffer, "");
  const mixer = new AnimationMixer(scene);
  const meshes: SkinnedMesh[] = [];
  scene.traverse((node) => node instanceof SkinnedMesh && meshes.push(node));
  const clip = (wanted: string) => animations.find((one) => one.name === wanted)!;

  return {
    scene,
    meshes,
    clip,
    /** Poses the model at a share of a clip's length. */
    pose(clipName: string, phase: number) {
      mixer.stopAllAction();
      const action = mixer.clipAction(clip(clipName)).setLoop(LoopOnce, 1);
      action.clampWhenFinished = true;
      action.play();
      mixer.update(phase * clip(clipName).duration);
      scene.updateMatrixWorld(true);
    },
    vertices() {
      scene.updateMatrixWorld(true);
      return meshes.flatMap((mesh) =>
        Array.from({ length: mesh.geometry.attributes.position.count }, (_, index) =>
          mesh.getVertexPosition(index, new Vector3()),
        ),
      );
    },
    /** A point of a node, in the model's space. */
    point: (node: string, x = 0, y = 0, z = 0) =>
      scene.getObjectByName(node)!.localToWorld(new Vector3(x, y, z)),
  };
}
