// RIG3D_FUZZ_CASES sets how many damaged files of each kind are read, and RIG3D_FUZZ_FROM the first.
import { expect, test } from "vitest";
import { Rig } from "../../../../src/animation/rig.ts";
import { SkeletonInstance } from "../../../../src/animation/skeleton-instance.ts";
import { Failure } from "../../../../src/core/problem.ts";
import { readModel } from "../../../../src/formats/read-model.ts";
import type { Model } from "../../../../src/model/model.ts";
import { vrm0, vrm1, vrma } from "../../../support/vrm-builder.ts";
import { checkInvariants } from "../invariants.ts";
import { mutate, Random } from "../mutations.ts";
import { borrowing } from "./borrowing.ts";
import { checkAvatar } from "./invariants.ts";

const CASES = Number(process.env.RIG3D_FUZZ_CASES ?? 150);
const FIRST = Number(process.env.RIG3D_FUZZ_FROM ?? 0);
const HANG_SECONDS = 20;
const MAX_BYTES = 1e9;

const SEEDS = {
  "VRM 0": [vrm0(), vrm0("BlendShape")],
  "VRM 1": [vrm1(), vrm1("expression")],
  VRMA: [vrma(0.02)],
};
const dance = await readModel({ bytes: SEEDS.VRMA[0] });
const dancers = await Promise.all(
  [vrm0(), vrm1("expression")].map((bytes) => readModel({ bytes })),
);

/** Gives whether the poses are free of NaN. */
function pose(model: Model, lender?: Model): boolean {
  const skeletons = [new SkeletonInstance(new Rig(model))];
  if (lender?.clips.length) {
    const { skeleton, clip } = borrowing(model, lender);
    skeleton.animator.setTime(clip.start * 0.3 + clip.end * 0.7);
    skeletons.push(skeleton);
  }
  return !skeletons.some(({ matrices, palette, morphWeights }) =>
    [matrices, palette, morphWeights].some((numbers) => numbers.some(Number.isNaN)),
  );
}

test.for(Object.keys(SEEDS))(
  "a damaged %s gives a sound avatar and pose, or a failure",
  { timeout: 60_000 + CASES * 100 },
  async (kind) => {
    const outcomes = { posed: 0, repaired: 0, refused: 0, seconds: 0, bytes: 0 };
    const bytesBefore = process.memoryUsage.rss();
    const faults: string[] = [];
    for (let number = FIRST; number < FIRST + CASES && faults.length < 20; number++) {
      const random = new Random(number);
      const bytes = mutate(random.pick(SEEDS[kind]), "glb", random);
      const start = performance.now();
      try {
        const model = await readModel({ bytes });
        checkInvariants(model, bytes);
        checkAvatar(model);
        if (model.warnings.some(({ code }) => code === "vrm-data-ignored")) outcomes.repaired++;
        // Borrowing costs ten times as much as the rest, so a long run does it in every tenth case.
        const borrows = number < 1000 || number % 10 === 0;
        const pair = kind === "VRMA" ? [random.pick(dancers), model] : [model, dance];
        if (borrows ? pose(...pair) : pose(model)) outcomes.posed++;
        else throw new Error("The pose has NaN.");
      } catch (error) {
        if (error instanceof Failure) outcomes.refused++;
        else faults.push(`case ${number}: ${(error as Error).stack?.split("\n", 3).join("")}`);
      }
      outcomes.seconds = Math.max(outcomes.seconds, (performance.now() - start) / 1000);
      if (number % 20 === 0)
        outcomes.bytes = Math.max(outcomes.bytes, process.memoryUsage.rss() - bytesBefore);
    }
    if (process.env.RIG3D_FUZZ_CASES) console.log(kind, outcomes);
    expect(faults).toEqual([]);
    expect(outcomes.seconds).toBeLessThan(HANG_SECONDS);
    expect(outcomes.bytes).toBeLessThan(MAX_BYTES);
    // Mutations that never reached the VRM data, or always broke the file, would test little.
    expect(outcomes.repaired / CASES).toBeGreaterThan(0.01);
    expect(outcomes.posed / CASES).toBeGreaterThan(0.3);
  },
);
