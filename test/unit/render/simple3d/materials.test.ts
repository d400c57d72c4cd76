import { expect, test } from "vitest";
import { MatrixOverrides } from "../../../../src/animation/modifiers/matrix-overrides.ts";
import { DEFAULT_TEXTURE } from "../../../../src/model/material.ts";
import {
  axisFor,
  bakeWrapping,
  placeOnAxis,
  plainAxis,
} from "../../../../src/render/simple3d/material/wrapping.ts";
import { restyle, restyleFile, setUp } from "./set-up.ts";

const LIT = { unlit: false, baseColor: [0.5, 0.5, 0.5, 1] } as const;

test("untextured materials merge, and linear 0.5 becomes 188", async () => {
  const draws = (await setUp("linearColors")).frame();
  expect(draws).toHaveLength(1);
  expect(new Set(draws[0].corners.map(({ color }) => color.join()))).toEqual(
    new Set(["188,188,188,255"]),
  );
});

test("the light stays where the sun is when an actor turns, and follows the sun's colour", async () => {
  const { actor, scene, frame } = await setUp("png");
  const color = () => frame()[0].corners[0].color;
  restyleFile(actor, () => LIT);
  Object.assign(scene.environment, {
    sunDirection: [0, 0, 1],
    sun: [0.8, 0.8, 0.8],
    ambient: [0.2, 0.2, 0.2],
  });
  expect(color()).toEqual([188, 188, 188, 255]);
  scene.environment.sun = [0.8, 0, 0];
  expect(color()).toEqual([188, 89, 89, 255]);
  actor.rotation.set([0, 1, 0, 0]);
  actor.moved();
  expect(color()).toEqual([89, 89, 89, 255]);
});

test("emitted light is baked in, or added by a second call if it has its own pattern", async () => {
  const { actor, frame } = await setUp("png");
  restyleFile(actor, ({ baseColorTexture }) => ({
    unlit: false,
    baseColor: [0, 0, 0, 1],
    emissive: [0.25, 0, 0],
    emissiveStrength: 2,
    emissiveTexture: baseColorTexture,
  }));
  expect(frame().map(({ corners }) => corners[0].color)).toEqual([[188, 0, 0, 255]]);
  restyle(actor, () => ({ emissiveTexture: undefined }));
  const [base, glow] = frame();
  expect(base.corners[0].color).toEqual([0, 0, 0, 255]);
  expect(glow.corners[0].color).toEqual([188, 0, 0, 255]);
  expect([glow.mesh.BLENDING, glow.state.depth.TEST]).toEqual(["additive", "same"]);
});

test("what shows through is drawn last, from far to near, without writing depth", async () => {
  const { crowd, frame } = await setUp("linearColors");
  const actors = crowd(4);
  [3, -2, 1].forEach((z, index) => {
    actors[index].position[2] = z;
    restyle(actors[index], () => ({ alphaMode: "BLEND", baseColor: [1, 1, 1, 0.5] }));
  });
  expect(frame().map(({ corners, state }) => [corners[0].at[2], state.depth.WRITE])).toEqual([
    [0, true],
    ...[-2, -2, 1, 1, 3, 3].map((z) => [z, false]),
  ]);
});

test("mirroring an actor or the camera swaps the culled side, and a mirrored node culls none", async () => {
  const { fake, actor, scene, renderer, frame } = await setUp("png");
  expect(frame()[0].mesh.CULLING).toBe("back faces");
  actor.scale[0] = -1;
  actor.moved();
  expect(frame()[0].mesh.CULLING).toBe("front faces");

  renderer.beginFrame(scene.viewFor(1), true);
  const mirror = [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -200, 1];
  fake.project("matSelect", { TRANSFORM: "worldToView" });
  fake.project("matStartWithSavedIn", {}, mirror);
  renderer.draw(actor, scene);
  expect(fake.draws[0].mesh.CULLING).toBe("back faces");
  actor.skeleton!.modifier(MatrixOverrides).set(0, mirror);
  expect(frame()[0].mesh.CULLING).toBe("nothing");
});

test("an image is uploaded once for all who wear it, and without alpha where that is ignored", async () => {
  const { fake, crowd, frame } = await setUp("alphaModes");
  crowd(10).forEach((actor) => restyle(actor, () => ({})));
  const alphas = frame().flatMap(({ mesh }) => mesh.TEXTURE?.split(",")[3] ?? []);
  expect(fake.count("setMeshTexture")).toBe(2);
  expect(new Set(alphas)).toEqual(new Set(["255", "9"]));
});

test("new materials in every frame upload no geometry, and meshes do not pile up", async () => {
  const { fake, actor, frame } = await setUp("png");
  const meshCounts = Array.from({ length: 60 }, (_, step) => {
    restyle(actor, () => ({
      baseColorTexture: { ...DEFAULT_TEXTURE, image: 0, offset: [step, 0] },
    }));
    expect(frame()[0].mesh["UV texture coordinates"][0]).toBe(step);
    return fake.meshes.size;
  });
  expect(meshCounts[59]).toBe(meshCounts[20]);
  expect([fake.count("setMeshIndices"), fake.count("setMeshTexture")]).toEqual([1, 1]);
});

test.each([
  ["mirror", [-0.9, -0.1, 0.1, 0.9, 1.1, 1.9, 2.1], [4, 1, 1, 4, 4, 1, 1]],
  ["clamp", [-0.9, -0.1, 0.1, 0.6, 0.9, 1.9, 2.1], [1, 1, 1, 3, 4, 4, 4]],
  ["repeat", [-0.9, -0.1, 0.1, 0.9, 1.1, 1.9, 2.1], [1, 4, 1, 4, 1, 4, 1]],
] as const)("%s is baked into a picture that repeats", (wrap, coordinates, expected) => {
  const row = { width: 4, height: 1, data: new Uint8Array(Uint32Array.of(1, 2, 3, 4).buffer) };
  const axis = axisFor(wrap, 4, -0.9, 2.1);
  const { width, data } = bakeWrapping(row, axis, plainAxis(1), 64);
  const sample = (place: number) => data[Math.floor((place - Math.floor(place)) * width) * 4];
  expect(coordinates.map((coordinate) => sample(placeOnAxis(axis, coordinate)))).toEqual(expected);
  expect(bakeWrapping(row, axis, plainAxis(1), 4).width).toBe(4);
});
