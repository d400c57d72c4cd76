import { mat4 } from "gl-matrix";
import { expect } from "vitest";
import { dataUrl, GltfBuilder, placement, turnAboutZ } from "../../../support/gltf-builder.ts";
import {
  type NodeExtension,
  openInNode,
  type ProjectBlock,
} from "../../../support/node-extension.ts";

export const I = "[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]";
export const N = "[0,0,0, 0,0,0,1, 1,1,1]";
export const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];

export const moved = (x: number, y: number, z = 0) => JSON.stringify(placement(x, y, z));

export function expectClose(actual: unknown, expected: ArrayLike<number>, digits = 4) {
  const numbers = typeof actual === "string" ? JSON.parse(actual) : actual;
  expect(numbers).toEqual(Array.from(expected, (value) => expect.closeTo(value, digits)));
}

/**
 * The file lists a child before its parent, and joints in another order than nodes:
 *
 *   node 0: Tip, 1 above Root, joint 1      node 2: Sword, 3 along X from Tip, rigid mesh 0
 *   node 1: unnamed, skinned mesh 1         node 3: unnamed root at x = 2, joint 2
 *   node 4: Spare, joint 0, which moves no vertex
 *
 * From 1 s to 2 s, "Lift" takes Tip from y = 2 to y = 4 and turns it a quarter about Z.
 */
export function armBuilder(): GltfBuilder {
  const gltf = new GltfBuilder();
  const blade = gltf.mesh({ attributes: { POSITION: TRIANGLE } }, { name: "Blade" });
  const body = gltf.mesh({
    attributes: {
      POSITION: [2, 0, 0, 3, 0, 0, 2, 1, 0],
      TEXCOORD_0: [0, 0, 1, 0, 0, 0.25],
      NORMAL: [0, 0, 1, 0, 0, 1, 0, 0, 1],
      JOINTS_0: [1, 0, 0, 0, 2, 1, 0, 0, 2, 1, 0, 0],
      WEIGHTS_0: [1, 0, 0, 0, 0.25, 0.25, 0, 0, 1, 0, 0, 0],
    },
    indices: [2, 0, 1],
  });
  gltf.node({ name: "Tip", translation: [0, 1, 0], children: [2] });
  gltf.node({ mesh: body, skin: 0 });
  gltf.node({ name: "Sword", translation: [3, 0, 0], mesh: blade });
  gltf.node({ translation: [2, 0, 0], children: [0] });
  gltf.node({ name: "Spare" });
  gltf.skin([4, 0, 3], [...placement(0, 0), ...placement(-2, -1), ...placement(-2, 0)]);
  gltf.clip("Lift", [
    { node: 0, path: "translation", times: [1, 2], values: [0, 2, 0, 0, 4, 0] },
    { node: 0, path: "rotation", times: [1, 2], values: [...turnAboutZ(0), ...turnAboutZ(90)] },
  ]);
  return gltf;
}

/** OmniGLB with one model, in a project that has these blocks. */
export async function omniWith(
  file: GltfBuilder | Uint8Array | string,
  ...project: ProjectBlock[]
) {
  const omni = await openInNode("omniglb");
  omni.openProject(...project);
  const bytes = file instanceof GltfBuilder ? file.glb() : file;
  await omni.run("parseScene", {
    STR: typeof bytes === "string" ? bytes : dataUrl(bytes),
    MID: "a",
  });
  expect(omni.run("lastError")).toBe("");
  return omni;
}

/** Gives a mesh's corners as Simple3D would place them now: by current × inverse(original). */
export function cornerSkinner({ numbers }: NodeExtension, MSI: number, INFO = "position") {
  const stream = (INFO: string) => numbers("getMeshInfo", { MI: 0, MSI, INFO });
  const matricesOf = (TYPE: string) => numbers("getSkinningMatrices", { MI: 0, MSI, TYPE });
  const [uploaded, indices, weights] = ["position", "bone_indices", "bone_weights"].map(stream);
  const original = matricesOf("初始");
  return (): number[] => {
    const positions = INFO === "position" ? uploaded : stream(INFO);
    const current = matricesOf("当前");
    const matrices = Array.from({ length: current.length / 16 }, (_, handle) => {
      const [from, to] = [original, current].map((all) => all.slice(handle * 16, handle * 16 + 16));
      return mat4.multiply([], to, mat4.invert([], from)!);
    });
    return positions.map((_, at) => {
      const row = at % 3;
      const first = at - row;
      let sum = 0;
      for (let slot = (first / 3) * 4; slot < (first / 3) * 4 + 4; slot++) {
        const matrix = matrices[indices[slot]];
        let moved = matrix[row + 12];
        for (let axis = 0; axis < 3; axis++)
          moved += matrix[row + axis * 4] * positions[first + axis];
        sum += weights[slot] * moved;
      }
      return sum;
    });
  };
}

export const skinnedCorners = (extension: NodeExtension, MSI: number) =>
  cornerSkinner(extension, MSI)();

const STYLES = {
  trs: ["getNodeCount", "getActiveAnimInfo", "setNodeTransform", "TRS"],
  nodeDeltas: ["getNodeCount", "getActiveAnimMatrix", "setNodePose", "MAT"],
  boneDeltas: ["getBoneCount", "getActiveAnimMatrix", "setBonePose", "MAT"],
};

/** What an engine project's "Play Animation" and "Update hierarchy" do. */
export function play(
  { run }: NodeExtension,
  NAME: string,
  TIME: number,
  style: keyof typeof STYLES = "trs",
) {
  const [count, sample, set, input] = STYLES[style];
  run("activateAnimation", { MI: 0, NAME });
  run("setAnimationTime", { MI: 0, TIME });
  for (let BI = 0; BI < Number(run(count, { MI: 0 })); BI++) {
    run(set, { MI: 0, BI, [input]: run(sample, { MI: 0, BI }) });
  }
  run("updateHierarchy", { MI: 0 });
}
