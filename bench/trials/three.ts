import * as THREE from "three";
import { type GLTF, GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";
import { UnrealBloomPass } from "three/examples/jsm/postprocessing/UnrealBloomPass.js";
import { clone } from "three/examples/jsm/utils/SkeletonUtils.js";
import { type FrameCost, GlWatch, type TimedFrame } from "./gl-watch.ts";
import {
  chooseClip,
  crowdCamera,
  FIELD_OF_VIEW,
  HEIGHT,
  placeInCrowd,
  type Setup,
  STEP,
  WIDTH,
} from "./setup.ts";
import { medianTime } from "./timing.ts";

interface Crowd {
  readonly scene: THREE.Scene;
  readonly camera: THREE.Camera;
  readonly mixers: THREE.AnimationMixer[];
  readonly skeletons: THREE.Skeleton[];
}

/** Cloning gives each mesh a skeleton of its own. Sharing them again spares three.js that work. */
export function shareSkeletons(root: THREE.Object3D): THREE.Skeleton[] {
  const shared = new Map<THREE.Matrix4[], THREE.Skeleton>();
  root.traverse((object) => {
    object.frustumCulled = false;
    if (!(object instanceof THREE.SkinnedMesh)) return;
    const { boneInverses } = object.skeleton;
    if (!shared.has(boneInverses)) shared.set(boneInverses, object.skeleton);
    object.skeleton = shared.get(boneInverses)!;
  });
  return [...shared.values()];
}

function gather(file: GLTF, count: number): Crowd {
  // A crowd is spaced by the exact size, as Rig3D's is, so that both cover the same pixels.
  file.scene.updateMatrixWorld();
  const box = new THREE.Box3().setFromObject(file.scene, count > 1);
  const size = Math.max(...box.getSize(new THREE.Vector3()).toArray());
  const clip = file.animations[chooseClip(file.animations.map(({ name }) => name))];
  const { y, z, near, far } = crowdCamera(count, size);
  const camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, WIDTH / HEIGHT, near, far);
  camera.position.set(0, y, z);
  camera.lookAt(0, 0, 0);
  const scene = new THREE.Scene().add(new THREE.DirectionalLight(0xffffff, 3));
  const crowd: Crowd = { scene, camera, mixers: [], skeletons: [] };
  for (let index = 0; index < count; index++) {
    const { x, z, phase } = placeInCrowd(index, count, size);
    const actor = count === 1 ? file.scene : clone(file.scene);
    const mixer = new THREE.AnimationMixer(actor);
    actor.position.set(x, 0, z);
    mixer.clipAction(clip).play().time = phase * clip.duration;
    scene.add(actor);
    crowd.mixers.push(mixer);
    crowd.skeletons.push(...shareSkeletons(actor));
  }
  return crowd;
}

const load = async ({ modelUrl, actors }: Setup): Promise<Crowd> =>
  gather(await new GLTFLoader().loadAsync(modelUrl), actors);

function frameDrawer({ scene, camera, mixers }: Crowd, bloom = false): () => void {
  const outputBufferType = bloom ? THREE.HalfFloatType : THREE.UnsignedByteType;
  const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true, outputBufferType });
  renderer.setSize(WIDTH, HEIGHT);
  if (bloom)
    renderer.setEffects([new UnrealBloomPass(new THREE.Vector2(WIDTH, HEIGHT), 0.5, 0, 0.8)]);
  document.body.append(renderer.domElement);
  return () => {
    for (const mixer of mixers) mixer.update(STEP);
    renderer.render(scene, camera);
  };
}

export async function threePosing(setup: Setup): Promise<number> {
  const { scene, mixers, skeletons } = await load(setup);
  return medianTime(() => {
    for (const mixer of mixers) mixer.update(STEP);
    scene.updateMatrixWorld();
    for (const skeleton of skeletons) skeleton.update();
  });
}

export async function threeFrame(setup: Setup): Promise<FrameCost> {
  const watch = new GlWatch(setup.stubDraws);
  return watch.measure(frameDrawer(await load(setup), setup.bloom), !setup.stubDraws);
}

export async function threeDrawn(setup: Setup): Promise<TimedFrame> {
  const watch = new GlWatch(false);
  const frame = frameDrawer(await load(setup));
  return watch.timed(frame, document.querySelector("canvas")!.getContext("webgl2")!);
}

export async function threeLoading(setup: Setup): Promise<number> {
  const watch = new GlWatch(setup.stubDraws);
  const start = performance.now();
  frameDrawer(await load(setup))();
  watch.finish();
  return performance.now() - start;
}
