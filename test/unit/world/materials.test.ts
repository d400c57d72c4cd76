import { expect, test } from "vitest";
import { stockShader } from "../../../src/formats/gdshader/stock-shaders.ts";
import { MaterialInstances } from "../../../src/world/materials/material-instances.ts";
import { Scene } from "../../../src/world/scene.ts";
import { ShapeModels } from "../../../src/world/shape-models.ts";

const image = { name: "", uri: "", mimeType: "image/png", bytes: new Uint8Array(1) };
const color = (color: string) => ({ change: { color } });

/** Each actor's material set after each of three rounds of its overrides. */
function setsAfterRounds(count: number, overridesOf: (index: number) => object[]) {
  const scene = new Scene();
  const [shapes, materials] = [new ShapeModels(scene), new MaterialInstances(scene)];
  const actors = Array.from({ length: count }, (_, index) =>
    shapes.createActor(String(index), "box", [1, 1, 1]),
  );
  return [1, 2, 3].map(() =>
    actors.map((actor, index) => {
      for (const each of overridesOf(index))
        materials.overrideActor(actor, { material: -1, ...each });
      return actor.materialSet;
    }),
  );
}

test.each([
  [
    "a picture and styles",
    [{ image }, { filter: "nearest" }, { repeat: [4, 4] }, { additive: true }],
  ],
  ["a shader and a colour", [{ shader: stockShader("water") }, color("#ff0000")]],
  ["one colour and then another", [color("#ff0000"), color("#0000ff")]],
])("a loop that sets %s keeps one material set, which actors share", (_, overrides) => {
  expect(new Set(setsAfterRounds(2, () => overrides).flat()).size).toBe(1);
});

test("so does each of more actors than are remembered, and each keeps its own colour", () => {
  const rounds = setsAfterRounds(100, (index) => [
    color(`#${100_000 + index}`),
    { filter: "nearest" },
  ]);
  expect([new Set(rounds[0]).size, new Set(rounds.flat()).size]).toEqual([100, 100]);
});
