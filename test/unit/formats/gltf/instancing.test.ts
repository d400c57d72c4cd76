import { expect, test } from "vitest";
import { skinPaletteOf } from "../../../../src/model/skin-palette.ts";
import { worldBounds } from "../../../../src/world/queries/bounds.ts";
import { pick } from "../../../../src/world/queries/picking.ts";
import { Ray } from "../../../../src/world/queries/ray.ts";
import { Scene } from "../../../../src/world/scene.ts";
import { instancedSquares } from "../../../support/pointer-models.ts";
import { failureOf, read, rounded, warningsOf } from "../reading.ts";

const attributesOf = (file) => file.json.nodes[0].extensions.EXT_mesh_gpu_instancing.attributes;

test("each copy is bounded and picked where it is drawn, and follows its node", async () => {
  const scene = new Scene();
  const { rig, model } = scene.addModel("a", await read(instancedSquares(5)));
  const actor = scene.actors.get("a");
  const hit = (x, y) => {
    const ray = Object.assign(new Ray(), { origin: [x, y, 5], direction: [0, 0, -1] });
    return pick(scene, ray, () => undefined)?.node;
  };
  expect(model).toMatchObject({ warnings: [], nodes: { count: 1 } });
  expect(rounded(worldBounds(actor), 3)).toEqual([-1.25, -0.25, 0, 1.354, 1.354, 0]);
  expect(rounded(actor.skeleton.bounds(new Float64Array(6)), 3)).toEqual(
    rounded(worldBounds(actor), 3),
  );
  expect([hit(-1, 1), hit(0, 1), hit(1.3, 1), hit(0, 0)]).toEqual(Array(4).fill("Squares"));
  expect([hit(0.5, 1), hit(1.24, 1.24), hit(1, 0)]).toEqual([undefined, undefined, undefined]);
  actor.skeleton.animator.play(rig.findClip("Sink"), "hold");
  actor.skeleton.animator.setTime(1);
  expect([hit(-1, 1), hit(-1, -1)]).toEqual([undefined, "Squares"]);
  expect([...skinPaletteOf(model).mirrored]).toEqual([0, 0, 0, 0, 1]);
});

test("attributes of different lengths give the shortest, and what is not drawn is named", async () => {
  const file = instancedSquares(5);
  attributesOf(file).SCALE = file.accessor([1, 1, 1, 2, 2, 2], "VEC3");
  attributesOf(file)._COLOR_0 = attributesOf(file).TRANSLATION;
  const model = await read(file);
  expect(skinPaletteOf(model).count).toBe(2);
  expect(warningsOf(model)).toEqual({
    "values-ignored": ["nodes[0].extensions.EXT_mesh_gpu_instancing.attributes"],
    "extension-ignored": ["EXT_mesh_gpu_instancing (_COLOR_0)"],
  });
});

test.for([
  ["limit-primitives", 3e8, 3],
  ["limit-drawnVertices", 60_000, 300],
] as const)("copies count towards %s", async ([code, copies, vertices]) => {
  const file = instancedSquares();
  const zeros = (count) => file.add("accessors", { componentType: 5126, type: "VEC3", count });
  file.json.nodes[0].extensions.EXT_mesh_gpu_instancing.attributes = { TRANSLATION: zeros(copies) };
  file.json.nodes[0].mesh = file.mesh({ attributes: { POSITION: zeros(vertices) } });
  expect(await failureOf(read(file))).toMatchObject({ code });
});
