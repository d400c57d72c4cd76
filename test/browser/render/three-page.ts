// Runs in the page: three.js poses and draws a file, and Rig3D's blocks do the same.
import { MToonMaterialLoaderPlugin, VRMLoaderPlugin } from "@pixiv/three-vrm";
import { MeshoptDecoder } from "meshoptimizer/decoder";
import * as THREE from "three";
import { DRACOLoader } from "three/examples/jsm/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";

const FIELD_OF_VIEW = 40;
let renderer, file, root, nodes, mixer;

/** The same outline as the file's material, without seconds of shader compiling. */
function unlit({ map, color, opacity, transparent, alphaTest, side, vertexColors }) {
  return new THREE.MeshBasicMaterial({
    map,
    color,
    opacity,
    transparent,
    alphaTest,
    side,
    vertexColors,
  });
}

/** Blockbench writes textures with no image, on which three.js throws. */
const skipEmptyTextures = ({ json }) => ({
  name: "skip_empty_textures",
  loadTexture: (index) =>
    json.textures[index].source === undefined ? Promise.resolve(null) : null,
});

/**
 * Loads a file on both sides, and gives each clip's first and last key time. With `withMToon`,
 * three-vrm draws MToon's outlines, which widen a figure.
 */
export async function load(url, withMToon = false) {
  const draco = new DRACOLoader().setDecoderPath("/draco/");
  const loader = new GLTFLoader();
  if (withMToon) {
    loader
      .register((parser) => new VRMLoaderPlugin(parser).materialsV0CompatPlugin)
      .register((parser) => new MToonMaterialLoaderPlugin(parser));
  }
  file = await loader
    .register(skipEmptyTextures)
    .setDRACOLoader(draco)
    .setMeshoptDecoder(MeshoptDecoder)
    .loadAsync(url);
  draco.dispose();
  nodes = await file.parser.getDependencies("node");
  root = new THREE.Scene().add(...file.scenes, ...nodes.filter((node) => !node.parent));
  for (const child of root.children) child.visible = child === file.scene;
  root.traverse((object) => {
    object.frustumCulled = false;
    const isMToon = [object.material].flat()[0]?.isMToonMaterial;
    if (object.isMesh && !isMToon) object.material = unlit(object.material);
  });
  for (const material of file.userData.vrmMToonMaterials ?? []) material.update(0);
  mixer = new THREE.AnimationMixer(root);
  if (stage.run("isLoaded", { NAME: "model" })) stage.run("unloadModel", { NAME: "model" });
  stage.run("setClock", { MODE: "manual" });
  await stage.run("loadModel", { SOURCE: url, NAME: "model" });
  return file.animations.map(({ tracks, duration }) => [
    Math.min(...tracks.map((track) => track.times[0])),
    duration,
  ]);
}

export function pose(clip, time) {
  mixer.stopAllAction();
  if (clip !== undefined) {
    const action = mixer.clipAction(file.animations[clip]).play();
    action.time = time;
    mixer.update(0);
    const names = JSON.parse(stage.run("modelInfo", { PROPERTY: "animations", NAME: "model" }));
    stage.run("playAnimation", { CLIP: names[clip], NAME: "model" });
    stage.run("setAnimationTime", { NAME: "model", TIME: time });
  }
  root.updateMatrixWorld(true);
}

const posedSphere = () =>
  new THREE.Box3().setFromObject(file.scene, true).getBoundingSphere(new THREE.Sphere());

/** From some of the vertices, as posing all takes long. It is never above the whole model's. */
function leastRadius() {
  const box = new THREE.Box3();
  const point = new THREE.Vector3();
  file.scene.traverse((object) => {
    if (!object.isMesh || object.isInstancedMesh) return;
    const { count } = object.geometry.attributes.position;
    for (let vertex = 0; vertex < count; vertex += Math.ceil(count / 50))
      box.expandByPoint(object.getVertexPosition(vertex, point).applyMatrix4(object.matrixWorld));
  });
  return box.getSize(point).length() / 2 || posedSphere().radius;
}

/** The worst error of any node: of an axis against its length, or of its place against the model's size. */
export function matrixError() {
  const names = JSON.parse(stage.run("modelInfo", { PROPERTY: "nodes", NAME: "model" }));
  if (names.length !== nodes.length) throw new Error("The node counts differ.");
  const size = leastRadius();
  let worst = 0;
  nodes.forEach(({ matrixWorld: { elements: theirs } }, position) => {
    const args = { SPACE: "world", NODE: names[position], NAME: "model" };
    const ours = JSON.parse(stage.run("nodeMatrix", args));
    for (let at = 0; at < 16; at += 4) {
      const column = theirs.slice(at, at + 4);
      const error = Math.hypot(...column.map((value, row) => value - ours[at + row]));
      worst = Math.max(worst, error / (at === 12 ? size : Math.hypot(...column) || 1));
    }
  });
  return worst;
}

function threePicture(camera, width, height) {
  renderer ??= new THREE.WebGLRenderer({ alpha: true, antialias: true });
  renderer.setSize(width, height, false);
  renderer.render(root, camera);
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context.drawImage(renderer.domElement, 0, 0);
  return { width, height, data: new Uint8Array(context.getImageData(0, 0, width, height).data) };
}

/** The stage has no alpha, so it is worked out from a black and a white backdrop. */
function rig3dPicture(name) {
  stage.run("useRenderer", { RENDERER: name });
  stage.run("draw", { NAME: "model" });
  stage.stepOnce();
  const [onBlack, onWhite] = [0, 1].map((level) => {
    stage.vm.renderer.setBackgroundColor(level, level, level);
    return stage.pixels();
  });
  const { data } = onBlack;
  for (let at = 0; at < data.length; at += 4) {
    const alpha = 255 - (onWhite.data[at] - data[at]);
    for (let channel = at; channel < at + 3; channel++) {
      data[channel] = Math.min(255, (data[channel] * 255) / (alpha || 1));
    }
    data[at + 3] = alpha;
  }
  return onBlack;
}

/** Pictures from one camera: three.js's, then that of each of Rig3D's renderers. */
export function pictures(renderers) {
  const { center, radius } = posedSphere();
  const { width, height } = stage.vm.renderer.canvas;
  const camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, width / height, radius, radius * 10);
  camera.position
    .set(0.4, 0.3, 1)
    .setLength(radius * 2.8)
    .add(center);
  camera.lookAt(center);
  const xyz = ({ x, y, z }) => ({ X: x, Y: y, Z: z });
  stage.run("setCameraPosition", xyz(camera.position));
  stage.run("pointCameraAt", xyz(center));
  stage.run("setCameraLens", { FOV: FIELD_OF_VIEW, NEAR: camera.near, FAR: camera.far });
  return [threePicture(camera, width, height), ...renderers.map(rig3dPicture)];
}
