import { expect, test } from "vitest";
import { compileSample } from "../../../sample-projects/samples.ts";
import { changedPixels } from "../../../tools/harness/pixels.ts";
import { openStage } from "../../../tools/harness/stage.ts";

test("the shader sample gives each actor its shader, and they show", async () => {
  const stage = await openStage({ width: 240, height: 180, steppedClock: true });
  await stage.loadProject(await compileSample("shaders"));
  await stage.greenFlag();
  // The first picture has them all.
  const hasDrawn = () => stage.engine(({ display }) => display.activeRenderer?.list.draws > 0);
  for (let step = 0; step < 12 && !(await hasDrawn()); step++) await stage.step();
  const shaded = await stage.save("sample-shaders");
  const shaders = await stage.engine(({ scene }) =>
    scene.actorList.flatMap(
      ({ materialSet }) => materialSet.materials[0].shader?.shader.files ?? [],
    ),
  );
  expect(shaders).toEqual([
    "rim light",
    "hologram",
    "dissolve",
    "wind",
    "water",
    "stripes.gdshader",
  ]);
  await stage.run("resetMaterials", { SCOPE: "actor", NAME: "pond" });
  await stage.step();
  expect(changedPixels(shaded, await stage.pixels(), 60)).toBeGreaterThan(1000);
  expect([await stage.run("lastError"), stage.errors]).toEqual(["", []]);
});
