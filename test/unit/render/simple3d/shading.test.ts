import { expect, test } from "vitest";
import { DEFAULT_MATERIAL, DEFAULT_TEXTURE } from "../../../../src/model/material.ts";
import {
  addSpecular,
  specularOf,
} from "../../../../src/render/simple3d/material/specular-baking.ts";
import { GltfBuilder, type Json, rectangle } from "../../../support/gltf-builder.ts";
import { glass, mtoon, shapePrimitive } from "../../../support/shading-models.ts";
import { setUp } from "./set-up.ts";

const WHITE = [1, 1, 1, 1];

/** Squares of these materials, at these depths. */
function squares(...layers: [Json, number][]) {
  const file = new GltfBuilder();
  for (const [each, z] of layers)
    file.node({
      mesh: file.mesh(rectangle([-1, -1, 1, 1], z, { material: file.add("materials", each) })),
    });
  return setUp(file.glb());
}

test("glass is drawn last, and mostly clear", async () => {
  const { frame } = await squares([glass(WHITE), 1], [{}, 0]);
  expect(frame().map(({ corners }) => corners[0].color[3])).toEqual([255, 38]);
});

test("MToon has its shade colour away from the sun, and velvet is not black", async () => {
  const sheen = { KHR_materials_sheen: { sheenColorFactor: [0, 0, 1] } };
  const { frame, scene } = await squares(
    [mtoon([0, 0.5, 0, 1], { shadeColorFactor: [0.5, 0, 0] }), 0],
    [{ pbrMetallicRoughness: { baseColorFactor: [0, 0, 0, 1] }, extensions: sheen }, 1],
  );
  const colors = (z: number) => {
    Object.assign(scene.environment, {
      sunDirection: [0, 0, z],
      sun: [1, 1, 1],
      ambient: [0, 0, 0],
    });
    return [...new Set(frame()[0].corners.map(({ color }) => color.slice(0, 3).join()))];
  };
  expect(colors(1)).toEqual(["0,188,0", "0,0,149"]);
  expect(colors(-1)).toEqual(["188,0,0", "0,0,0"]);
});

test("MToon's render queue comes before distance", async () => {
  const layer = (alpha: number, renderQueueOffsetNumber: number) =>
    mtoon([1, 1, 1, alpha], { renderQueueOffsetNumber }, { alphaMode: "BLEND" });
  const { frame } = await squares([layer(0.2, 0), 0], [layer(0.4, -1), 1], [layer(0.6, 0), 2]);
  expect(frame().map(({ corners }) => corners[0].color[3])).toEqual([102, 51, 153]);
});

test("a see-through, double-sided box has its far faces drawn first", async () => {
  const file = new GltfBuilder();
  const material = file.add("materials", {
    pbrMetallicRoughness: { baseColorFactor: [1, 1, 1, 0.5] },
    alphaMode: "BLEND",
    doubleSided: true,
  });
  file.node({ mesh: file.mesh(shapePrimitive("box", material)) });
  const { frame } = await setUp(file.glb());
  expect(frame().map(({ mesh }) => mesh.CULLING)).toEqual(["front faces", "back faces"]);
});

test("a pixelated texture is read inside its triangles", async () => {
  expect((await setUp("png")).frame()[0].mesh.MODE).toBe("once at midpoint of covered samples");
});

test("a specular picture colours the metal of a diffuse one, and leaves the rest", () => {
  const row = (...levels: number[]) => ({
    width: levels.length / 4,
    height: 1,
    data: Uint8Array.from(levels),
  });
  const diffuse = row(0, 0, 0, 255, 10, 120, 30, 7);
  addSpecular(diffuse, [1, 1, 1], row(255, 200, 0, 0, 9, 9, 9, 9, 56, 56, 56, 0, 9, 9, 9, 9));
  expect([...diffuse.data]).toEqual([250, 194, 0, 255, 10, 120, 30, 7]);
});

test("models that share a diffuse picture keep their own specular ones", () => {
  const material = {
    ...DEFAULT_MATERIAL,
    specularGlossinessTexture: { ...DEFAULT_TEXTURE, image: 0 },
  };
  const [gold, iron] = [{ name: "gold" }, { name: "iron" }];
  const keys = [gold, iron, gold].map((image) => specularOf(material, [image]).key);
  expect([keys[0] === keys[1], keys[0] === keys[2]]).toEqual([false, true]);
});
