import { expect, test } from "vitest";
import { buildModel } from "../../../../src/model/build-model.ts";
import { draftNode, emptyDraft } from "../../../../src/model/draft.ts";
import { DEFAULT_MATERIAL, DEFAULT_TEXTURE } from "../../../../src/model/material.ts";
import { castRay, pick } from "../../../../src/world/queries/picking.ts";
import { Scene } from "../../../../src/world/scene.ts";
import { rayOf } from "./random-scenes.ts";

/** Its alpha is 0, 0.4, 0.8 and 1 along the top row, and 1 below. Its blue is 0.2. */
const readChannel = (_, channel) =>
  channel === 3
    ? { width: 4, height: 2, values: Uint8Array.of(0, 102, 204, 255, 255, 255, 255, 255) }
    : { width: 1, height: 1, values: Uint8Array.of(channel === 2 ? 51 : 255) };

/** A strip from x 0 to 8 along which u goes from 0 to 2, so that each texel is 1 wide. */
function strip({ texture = {}, material = {}, primitive = {}, clips = [] }) {
  const baseColorTexture = { ...DEFAULT_TEXTURE, image: 0, filter: "nearest", ...texture };
  const shape = {
    mode: "triangles",
    material: 0,
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
    positions: Float32Array.of(0, 0, 0, 8, 0, 0, 8, 1, 0, 0, 1, 0),
    uvs: [Float32Array.of(0, 1, 2, 1, 2, 0, 0, 0), Float32Array.of(2, 1, 0, 1, 0, 0, 2, 0)],
    targets: [],
    ...primitive,
  };
  const scene = new Scene();
  const model = buildModel({
    ...emptyDraft(),
    nodes: [draftNode({ mesh: 0 })],
    meshes: [{ name: "", morphNames: [], primitives: [shape] }],
    materials: [{ ...DEFAULT_MATERIAL, alphaMode: "MASK", baseColorTexture, ...material }],
    images: [{ name: "", uri: "", mimeType: "image/png", bytes: new Uint8Array() }],
    clips,
  });
  scene.addModel("strip", model);
  if (clips.length > 0) scene.actorList[0].skeleton!.animator.play(model.clips[0]);
  scene.advance(0.5);
  return scene;
}

const rayAt = (x) => rayOf([x, 0.75, 5], [0, 0, -1]);

/** What the mouse finds along the top row, a little right of each texel's middle. */
const row = (scene, read = readChannel) =>
  Array.from({ length: 8 }, (_, x) => (pick(scene, rayAt(x + 0.6), read) ? "#" : ".")).join("");

const slide = {
  name: "Slide",
  start: 0,
  end: 1,
  markers: [],
  channels: [],
  propertyChannels: [
    {
      target: 0,
      path: "baseColorTexture.offset",
      interpolation: "LINEAR",
      times: Float32Array.of(0, 1),
      values: Float32Array.of(0, 0, 0.5, 0),
    },
  ],
};
const fading = Float32Array.of(1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 1);
const uvMaskTexture = { ...DEFAULT_TEXTURE, image: 0 };

test.each([
  ["a mask", "..##..##", {}],
  ["a low cutoff", ".###.###", { material: { alphaCutoff: 0.4 } }],
  ["a cutoff of 0", "########", { material: { alphaCutoff: 0 } }],
  ["a cutoff of 1", "...#...#", { material: { alphaCutoff: 1 } }],
  ["the colour's alpha", "...#...#", { material: { baseColor: [1, 1, 1, 0.6] } }],
  ["vertex colours", "..##....", { primitive: { colors: fading } }],
  ["an opaque material", "########", { material: { alphaMode: "OPAQUE" } }],
  ["a blended material", ".###.###", { material: { alphaMode: "BLEND" } }],
  ["clamping", "..######", { texture: { wrapU: "clamp" } }],
  ["mirroring", "..####..", { texture: { wrapU: "mirror" } }],
  ["filtering", ".###.###", { texture: { filter: "linear" }, material: { alphaCutoff: 0.42 } }],
  ["the second UV set", "##..##..", { texture: { uvSet: 1 } }],
  ["an offset", "#..##..#", { texture: { offset: [-0.25, 0] } }],
  ["a scale", "....####", { texture: { scale: [0.5, 1] } }],
  ["a rotation", "##..##..", { texture: { rotation: Math.PI / 2, scale: [1, 0.1] } }],
  ["a clip that moves the texture", ".##..##.", { clips: [slide] }],
  ["MToon's scrolling", ".##..##.", { material: { mtoon: true, uvScrollX: 0.5 } }],
  ["MToon's mask", "##..##..", { material: { mtoon: true, uvScrollX: 5, uvMaskTexture } }],
])("the mouse finds what is drawn with %s", (_, expected, parts) => {
  expect(row(strip(parts))).toBe(expected);
});

test("a picture that could not be decoded has no holes", () => {
  expect(row(strip({}), () => undefined)).toBe("########");
});

test("the mouse finds what is behind a hole, and a ray does not pass", () => {
  const scene = strip({});
  scene.createActor("behind", scene.models.get("strip")!).position.set([-2, 0, -1]);
  expect(pick(scene, rayAt(0.5), readChannel)).toMatchObject({ actor: "behind", distance: 6 });
  expect(castRay(scene, rayAt(0.5))).toMatchObject({ actor: "strip", distance: 5 });
});
