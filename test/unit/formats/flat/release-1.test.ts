import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { readModel } from "../../../../src/formats/read-model.ts";
import { posedCorners } from "./posed-corners.ts";

it("opens a file from the first release's exporter whole", async () => {
  const bytes = readFileSync(new URL("../../../fixtures/release-1/flat.json", import.meta.url));
  const model = await readModel({ bytes });
  const names = (items: readonly { name: string }[]) => items.map(({ name }) => name);
  expect(model.warnings).toEqual([]);
  expect(model.nodes.names.slice(0, 3)).toEqual(["Root", "Arm", "Hand"]);
  expect(names(model.meshes)).toEqual(["Body_Painted", "Body_Plain", "Hat"]);
  expect(names(model.morphs)).toEqual(["Bulge"]);
  expect(names(model.clips)).toEqual(["Bend", "Breathe", "Grow"]);
  expect(model.clips[0].markers).toEqual([{ name: "Hit", time: 0.25 }]);
  expect(model.materials).toMatchObject([
    { name: "Painted", baseColorTexture: { image: 0, filter: "nearest" } },
    { name: "Plain", baseColor: [0, 1, 0, 1] },
    { name: "Default" },
  ]);
  expect(model.images).toMatchObject([{ name: "Stripes", mimeType: "image/png" }]);
  expect([...model.meshes[2].primitives[0].colors!.subarray(0, 4)]).toEqual([1, 0.5, 0, 1]);

  const rest = posedCorners(model);
  expect(rest.map((corners) => corners.length / 9)).toEqual([60, 12, 24]);
  const furthestMove = (clip: string, mesh: number) => {
    const posed = posedCorners(model, clip, 0.083333)[mesh];
    return Math.max(...posed.map((value, at) => Math.abs(value - rest[mesh][at])));
  };
  expect(furthestMove("Breathe", 0)).toBeCloseTo(0.4, 4);
  expect(furthestMove("Grow", 2)).toBeGreaterThan(1);
  expect(furthestMove("Bend", 2)).toBeGreaterThan(0.5);
});
