// RIG3D_FUZZ_CASES sets how many damaged files are read.
import { expect, test } from "vitest";
import { Failure } from "../../../src/core/problem.ts";
import { readModel } from "../../../src/formats/read-model.ts";
import { levelJobsOf } from "../../../src/model/detail/level-job.ts";
import { combineLevels } from "../../../src/model/detail/levels.ts";
import { buildLevels } from "../../../src/model/detail/simplify.ts";
import { glbOf, onSphere, sheet } from "../../support/dense-models.ts";
import { editGlb } from "../../support/gltf-builder.ts";
import { checkInvariants } from "../formats/invariants.ts";
import { mutate, Random } from "../formats/mutations.ts";
import { validatorErrors } from "./comparing.ts";
import { Workspace } from "./workspace.ts";

const CASES = Number(process.env.RIG3D_FUZZ_CASES ?? 500);

/** A smooth ball inside a flat-shaded one. */
async function packed(...flags: string[]): Promise<Uint8Array> {
  const outer = (u, v) => ({ POSITION: onSphere(u, v).POSITION.map((value) => value * 2) });
  const space = new Workspace({ "a.glb": glbOf([sheet(16, onSphere), sheet(12, outer)]) });
  await space.succeeds("pack", "@a.glb", "-o", "@out.glb", ...flags);
  return space.read("out.glb");
}

const storedIn = ({ meshes }) => meshes[0].primitives.map(({ levels }) => levels);

test("pack stores the levels that would be built, in a valid file", async () => {
  const bytes = await packed();
  const model = await readModel({ bytes });
  // The encoding may turn a triangle's corners round.
  const summary = (levels) =>
    levels.map(({ error, area, indices }) => [error, area, indices.slice().sort()]);
  expect(model.warnings).toEqual([]);
  expect(storedIn(model).map(summary)).toEqual(
    (await buildLevels(levelJobsOf(model))).map(summary),
  );
  for (const levels of storedIn(model)) expect(levels.length).toBeGreaterThan(2);
  expect(await validatorErrors(bytes)).toEqual([]);
});

test("--no-levels leaves them out", async () => {
  const bytes = await packed("--no-levels");
  expect(storedIn(await readModel({ bytes }))).toEqual([undefined, undefined]);
  expect(bytes.length).toBeLessThan((await packed()).length);
});

test.each(
  Object.entries({
    "are not a list": (own) => (own.levels = 3),
    "are out of order": (own) => own.levels.reverse(),
    "have a negative error": (own) => (own.levels[0].error = -1),
    "have more than the whole area": (own) => (own.levels[0].area = 2),
    "name no accessor": (own) => (own.levels[0].indices = 999),
    "name another level's accessor": (own) => (own.levels[0].indices = own.levels[1].indices),
    "end within a triangle": (own, json) => json.accessors[own.levels[0].indices].count--,
    "have no checksum": (own) => delete own.checksum,
    "are for other vertices": (_, json) => {
      const { attributes } = json.meshes[0].primitives[0];
      attributes.POSITION = attributes.NORMAL;
    },
  }),
)("levels that %s are ignored, with a warning", async (_, damage) => {
  const bytes = editGlb(await packed(), (json) =>
    damage(json.meshes[0].primitives[0].extras.rig3d, json),
  );
  const model = await readModel({ bytes });
  expect(storedIn(model).map(Boolean)).toEqual([false, true]);
  expect(model.warnings.map(({ code }) => code)).toEqual(["levels-ignored"]);
});

test("a damaged file gives sound levels or none", { timeout: 60_000 + CASES * 20 }, async () => {
  const seed = await packed();
  let ignored = 0;
  for (let number = 0; number < CASES; number++) {
    const bytes = mutate(seed, "glb", new Random(number));
    const model = await readModel({ bytes }).catch((problem) => {
      if (!(problem instanceof Failure)) throw problem;
    });
    if (!model) continue;
    checkInvariants(model, bytes);
    ignored += Number(model.warnings.some(({ code }) => code === "levels-ignored"));
    const { errors, indices } = combineLevels(model, ({ levels }) => levels);
    for (const chain of indices.values()) expect(chain).toHaveLength(errors.length);
  }
  expect(ignored).toBeGreaterThan(CASES / 20);
});
