// RIG3D_FUZZ_CASES sets how many damaged files of each form are read, and RIG3D_FUZZ_FROM the first.
import { expect, test } from "vitest";
import { Failure } from "../../../src/core/problem.ts";
import { formatMessages } from "../../../src/formats/problems.ts";
import { readModel } from "../../../src/formats/read-model.ts";
import { GltfBuilder, placement, repeated } from "../../support/gltf-builder.ts";
import { instancedSquares, pointerBoard } from "../../support/pointer-models.ts";
import { everyShading } from "../../support/shading-models.ts";
import { traitModel, TRAITS } from "../../support/trait-models.ts";
import { checkInvariants } from "./invariants.ts";
import { mutate, Random } from "./mutations.ts";
import { checkPosing } from "./posing.ts";
import { TRIANGLE } from "./reading.ts";

const CASES = Number(process.env.RIG3D_FUZZ_CASES ?? 2000);
const FIRST = Number(process.env.RIG3D_FUZZ_FROM ?? 0);
const HANG_MILLISECONDS = 20_000;

/** What no trait model has: a matrix, sparse, strided and shared data, a strip and cubic keys. */
function rarities(): Uint8Array {
  const file = new GltfBuilder();
  const sparse = {
    count: 1,
    indices: { bufferView: file.view(new Uint16Array([2])), componentType: 5123 },
    values: { bufferView: file.view(new Float32Array([7, 8, 9])) },
  };
  const bufferView = file.view(new Uint8Array(repeated([255, 51, 0, 0], 3)), { byteStride: 4 });
  const attributes = {
    POSITION: file.accessor(TRIANGLE, "VEC3", { sparse }),
    COLOR_0: file.add("accessors", {
      bufferView,
      componentType: 5121,
      normalized: true,
      count: 3,
      type: "VEC3",
    }),
  };
  const targets = [
    { POSITION: file.add("accessors", { componentType: 5126, count: 3, type: "VEC3", sparse }) },
  ];
  const strip = { attributes, targets, mode: 5 };
  const shapes = [strip, { ...strip, mode: 1, indices: [2, 1] }];
  const node = file.node({ mesh: file.mesh(shapes, { weights: [0.5] }) });
  file.node({ matrix: placement(1, 2, 3, -2), children: [node] });
  const cubic = { node, times: [0, 1], interpolation: "CUBICSPLINE" };
  file.clip("Cubic", [
    { ...cubic, path: "rotation", values: repeated([0, 0, 0, 1], 6) },
    { ...cubic, path: "weights", values: [0, 1, 0, 0, 0, 0] },
  ]);
  return file.glb();
}

const traits = TRAITS.filter((trait) => trait !== "manyJoints");
const small = [
  rarities(),
  instancedSquares(5).glb(),
  (await pointerBoard()).glb(),
  await everyShading(),
];
const seeds = [...(await Promise.all(traits.map(traitModel))), ...small, ...small];

test.for(["glb", "gltf"] as const)(
  "a damaged %s gives a sound model or a worded failure",
  { timeout: 60_000 + CASES * 20 },
  async (form) => {
    const outcomes: Record<string, number> = { loaded: 0 };
    const faults: string[] = [];
    let slowest = 0;
    for (let number = FIRST; number < FIRST + CASES && faults.length < 20; number++) {
      const random = new Random(number * 2 + Number(form === "glb"));
      const bytes = mutate(random.pick(seeds), form, random);
      const before = Buffer.from(bytes);
      const start = performance.now();
      try {
        const model = await readModel({ bytes }).finally(() => {
          slowest = Math.max(slowest, performance.now() - start);
        });
        checkInvariants(model, bytes);
        checkPosing(model);
        outcomes.loaded++;
      } catch (error) {
        if (error instanceof Failure && error.code in formatMessages) {
          outcomes[error.code] = (outcomes[error.code] ?? 0) + 1;
        } else faults.push(`case ${number}: ${(error as Error).stack?.split("\n", 3).join("")}`);
      }
      if (!before.equals(bytes)) faults.push(`case ${number}: the file was written into`);
    }
    if (process.env.RIG3D_FUZZ_CASES)
      console.log(form, outcomes, `slowest: ${Math.round(slowest)} ms`);
    expect(faults).toEqual([]);
    expect(slowest).toBeLessThan(HANG_MILLISECONDS);
    // Mutations that always or never broke the file would test little.
    expect(outcomes.loaded / CASES).toBeGreaterThan(0.15);
    expect(outcomes.loaded / CASES).toBeLessThan(0.85);
  },
);
