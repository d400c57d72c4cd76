import { expect, it } from "vitest";
import { Failure } from "../../../../src/core/problem.ts";
import { describeProblem, translatorFor } from "../../../../src/core/wording.ts";
import { flatMessages } from "../../../../src/formats/flat/problems.ts";
import { readFlat } from "../../../../src/formats/flat/read-flat.ts";
import { LIMITS } from "../../../../src/formats/limits.ts";
import { flatArm, type FlatJson } from "../../../support/flat-builder.ts";

function failureOf(damage: (json: FlatJson) => unknown): Failure {
  const json = flatArm();
  damage(json);
  try {
    readFlat(json);
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
  throw new Error("The file was accepted.");
}

const SWING = 'animations["Swing"]';
const track = (json: FlatJson) => json.animations.Swing.tracks[0];

it.each<[string, string, (json: FlatJson) => unknown]>([
  ["meshes", "not-list", (json) => delete json.meshes],
  ["skeletons", "not-object", (json) => delete json.skeletons],
  ["skeletons", "not-object", (json) => (json.skeletons = [json.skeletons])],
  ["model_id", "not-text", (json) => (json.model_id = {})],
  ["meshes[1]", "not-object", (json) => json.meshes.push(null)],
  ["meshes[0].v", "wrong-multiple", (json) => json.meshes[0].v.pop()],
  ["meshes[0].v[4]", "not-number", (json) => (json.meshes[0].v[4] = "1")],
  ["meshes[0].v[4]", "not-number", (json) => (json.meshes[0].v[4] = 1e300)],
  ["meshes[0].b_wt", "wrong-length", (json) => json.meshes[0].b_wt.pop()],
  ["meshes[0].b_wt", "wrong-length", (json) => delete json.meshes[0].b_wt],
  ["meshes[0].b_idx", "wrong-length", (json) => delete json.meshes[0].b_idx],
  ["meshes[0].b_idx[4]", "not-index", (json) => (json.meshes[0].b_idx[4] = 1)],
  ["meshes[0].handles[0]", "not-index", (json) => (json.meshes[0].handles = [2])],
  ["meshes[0].material", "not-index", (json) => (json.meshes[0].material = 0)],
  [
    "meshes[0].morphs[0].corners[0]",
    "not-index",
    (json) => (json.meshes[0].morphs = [{ corners: [3] }]),
  ],
  ["skeletons.bone_names", "wrong-length", (json) => (json.skeletons.bone_count = 1e9)],
  ["skeletons.parent_indices[0]", "parent-loop", (json) => (json.skeletons.parent_indices[0] = 1)],
  [
    "skeletons.all_bind_matrices[16]",
    "bad-matrix",
    (json) => json.skeletons.all_bind_matrices.fill(0, 16),
  ],
  [`${SWING}.duration`, "time-goes-back", (json) => (json.animations.Swing.duration = -1)],
  [`${SWING}.tracks[0].times[1]`, "time-goes-back", (json) => track(json).times.reverse()],
  [`${SWING}.tracks[0].b_idx`, "not-index", (json) => (track(json).b_idx = 0.5)],
  [`${SWING}.tracks[0].r`, "wrong-length", (json) => track(json).r.pop()],
  [`${SWING}.tracks[0].interpolation`, "not-choice", (json) => (track(json).interpolation = "X")],
  ["materials[0].unlit", "not-boolean", (json) => (json.materials = [{ unlit: "yes" }])],
  ["images[0].data", "not-picture", (json) => (json.images = [{ data: "AAAA" }])],
])("names %s when it is %s", (key, code, damage) => {
  const failure = failureOf(damage);
  expect([failure.code, failure.values.key]).toEqual([`flat-${code}`, key]);
  for (const language of ["en", "zh"] as const) {
    const sentence = describeProblem(failure, flatMessages, translatorFor(language));
    expect(sentence).toContain(key);
    expect(sentence).not.toMatch(/[{}]/);
  }
});

it("refuses a newer version before anything else", () => {
  const failure = failureOf((json) => Object.assign(json, { version: 3, meshes: "changed" }));
  expect(failure).toMatchObject({ code: "flat-newer-version", values: { version: 3, newest: 2 } });
});

it("refuses a small file whose morphs would unpack into too much", () => {
  const failure = failureOf((json) => {
    const morphs = new Array(LIMITS.morphTargets).fill({ corners: [0], v: [1, 1, 1] });
    json.meshes = [{ v: new Array(9 * 6000).fill(0), morphs }];
  });
  expect(failure.code).toBe("limit-morphVertices");
});

it("refuses a picture that is too large to decode", () => {
  const header = Buffer.from("89504e470d0a1a0a0000000d494844520001000000010000", "hex");
  const failure = failureOf((json) => (json.images = [{ data: header.toString("base64") }]));
  expect(failure.code).toBe("limit-textureSize");
});
