// Times spring bones beside three-vrm's, on the same dancers, and what they cost when idle.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type VRM, VRMLoaderPlugin } from "@pixiv/three-vrm";
import { MeshoptDecoder } from "meshoptimizer/decoder";
import type { Object3D } from "three";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";
import { dance } from "../../sample-projects/models/actions.ts";
import { buildAvatarFile } from "../../sample-projects/models/avatar.ts";
import { writeGlb } from "../../sample-projects/models/glb.ts";
import { hero } from "../../sample-projects/models/hero.ts";
import { retargetClip } from "../../src/animation/build/retarget.ts";
import { SpringBones } from "../../src/animation/modifiers/spring-bones.ts";
import type { SkeletonInstance } from "../../src/animation/skeleton-instance.ts";
import { readModel } from "../../src/formats/read-model.ts";
import type { Model } from "../../src/model/model.ts";
import { SHARED_MODELS } from "../../tools/harness/folders.ts";
import { formatNumber, markdownTable } from "../page/table.ts";
import { crowdOf, interleave, startKernels } from "./crowd.ts";

const DANCERS = 40;
const GODETTE = join(SHARED_MODELS, "VRM-Godette/Godette_vrm_v4.vrm");

/** Node cannot decode images, so the loader is given none. */
async function openInThree(bytes: Uint8Array): Promise<VRM> {
  const gltf = await new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    .register(() => ({ name: "no-textures", loadTexture: () => Promise.resolve(null as never) }))
    .register((parser) => new VRMLoaderPlugin(parser))
    .parseAsync(bytes.slice().buffer, "");
  return gltf.userData.vrm as VRM;
}

/** A frame of three-vrm's springs. Swaying the hips keeps them busy, and costs almost nothing. */
async function threeFrame(bytes: Uint8Array): Promise<() => void> {
  const vrms: VRM[] = [];
  // three-vrm would warn of each texture that it is not given.
  const { warn } = console;
  console.warn = () => {};
  while (vrms.length < DANCERS) vrms.push(await openInThree(bytes));
  console.warn = warn;
  const hips = vrms.map(({ humanoid }) => humanoid.getRawBoneNode("hips") as Object3D);
  let time = 0;
  return () => {
    const sway = 0.1 * Math.sin(6 * (time += 1 / 60));
    vrms.forEach((vrm, index) => {
      hips[index].position.x = sway;
      vrm.springBoneManager!.update(1 / 60);
    });
  };
}

async function besideThree(lender: Model): Promise<string> {
  const files = new Map([["The sample avatar", await buildAvatarFile()]]);
  if (existsSync(GODETTE)) files.set("Godette", new Uint8Array(await readFile(GODETTE)));
  const rows = [
    ["ms", "Joints", "Posing", "Rig3D's springs", "three-vrm's springs", "Times as fast"],
  ];
  for (const [name, bytes] of files) {
    const read = await readModel({ bytes });
    const model: Model = { ...read, clips: [retargetClip(lender.clips[0], lender, read).clip] };
    const { swinging, rigid, three } = interleave({
      swinging: crowdOf(model, DANCERS),
      rigid: crowdOf({ ...model, avatar: { ...model.avatar!, springs: [] } }, DANCERS),
      three: await threeFrame(bytes),
    });
    const joints = model.avatar!.springs.flatMap((spring) => spring.joints).length;
    const springs = swinging - rigid;
    rows.push([name, ...[joints, rigid, springs, three, three / springs].map(formatNumber)]);
  }
  return markdownTable(`Springs of ${DANCERS} dancers`, rows);
}

function whenIdle(model: Model): string {
  const swing = (skeleton: SkeletonInstance): void =>
    skeleton.modifier(SpringBones).set(skeleton.rig.findNode("Scarf"), 0.5);
  const swingThen = (then: (skeleton: SkeletonInstance) => void): (() => void) =>
    crowdOf(model, DANCERS, {
      setUp(skeleton) {
        swing(skeleton);
        then(skeleton);
      },
    });
  const times = Object.entries(
    interleave({
      "With no spring": crowdOf(model, DANCERS),
      "With a scarf that swings": crowdOf(model, DANCERS, { setUp: swing }),
      "After its release": swingThen((skeleton) => skeleton.releaseNode(-1)),
      "With the scarf, standing still": swingThen(({ animator }) =>
        animator.stop(animator.main, false),
      ),
      "With the scarf, unseen": crowdOf(model, DANCERS, { setUp: swing, isSeen: false }),
    }),
  );
  return markdownTable(`${DANCERS} heroes`, [
    ["", "ms", "Times the first"],
    ...times.map(([name, time]) => [name, ...[time, time / times[0][1]].map(formatNumber)]),
  ]);
}

export async function springs(): Promise<string> {
  await startKernels();
  const read = await readModel({ bytes: await writeGlb("hero", hero({ Dance: dance })) });
  const dancer = { ...read, clips: read.clips.filter(({ name }) => name === "Dance") };
  return [await besideThree(dancer), whenIdle(dancer)].join("\n");
}
