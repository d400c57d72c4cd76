import { FloatType } from "three";
import { HDRLoader } from "three/examples/jsm/loaders/HDRLoader.js";
import { expect, test } from "vitest";
import { importFiles } from "../../../../src/assets/import/import-files.ts";
import { kindOf } from "../../../../src/assets/store/store.ts";
import { Failure } from "../../../../src/core/problem.ts";
import { readHdr } from "../../../../src/formats/images/hdr.ts";
import { shrunkTo, unpackLight } from "../../../../src/model/hdr-image.ts";
import { hdrFile } from "../../../support/hdr.ts";

const ramp = (u, v) => [2 ** (20 * u - 8), v, 0.25];
const lightOf = (texel) => [0, 1, 2].map((channel) => unpackLight(texel, channel));
const read = (bytes) => readHdr(bytes, "sky.hdr");

test.each([true, false])("agrees with three.js, with runs: %s", (runs) => {
  const bytes = hdrFile(20, 6, ramp, { runs });
  const { data } = new HDRLoader().setDataType(FloatType).parse(bytes.buffer);
  const { width, height, texels } = read(bytes);
  expect([width, height]).toEqual([20, 6]);
  // three.js divides a mantissa by 255, where Radiance divides it by 256.
  const theirs = [...data].filter((_, at) => at % 4 < 3).map((light) => (light * 255) / 256);
  [...texels].flatMap(lightOf).forEach((light, at) => expect(light).toBeCloseTo(theirs[at], 3));
});

test("rows may run upwards", () => {
  const { texels } = read(hdrFile(1, 2, (_, v) => [v, 0, 0], { runs: false, sign: "+" }));
  expect([...texels].map((texel) => lightOf(texel)[0])).toEqual([0.75, 0.25]);
});

test("light beyond a GPU's range keeps its hue, and black is black", () => {
  const { texels } = read(hdrFile(8, 1, (u) => (u < 0.5 ? [2 ** 30, 2 ** 29, 0] : [0, 0, 0])));
  expect([lightOf(texels[0]), lightOf(texels[7])]).toEqual([
    [65408, 32768, 0],
    [0, 0, 0],
  ]);
});

test("shrinking keeps the light of a small sun", () => {
  const image = read(hdrFile(16, 8, (u, v) => [u < 1 / 16 && v < 1 / 8 ? 1024 : 0, 0, 0]));
  const { width, height, texels } = shrunkTo(image, 4);
  expect([width, height, lightOf(texels[0])[0]]).toEqual([4, 2, 64]);
});

test("a file that is cut short anywhere, in XYZ or too large is refused", () => {
  for (const runs of [true, false]) {
    const bytes = hdrFile(9, 2, ramp, { runs });
    for (let length = 0; length < bytes.length; length++)
      expect(() => read(bytes.subarray(0, length))).toThrow(/hdr-unreadable/);
  }
  const text = (lines) => () => read(new TextEncoder().encode(lines));
  expect(text("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\nabcd")).toThrow(/hdr-unreadable/);
  expect(text("#?RADIANCE\n\n-Y 8192 +X 16384\n")).toThrow(/hdr-too-large/);
});

test("any changed, lost or added byte gives a picture or a clear error", () => {
  const bytes = hdrFile(9, 2, ramp);
  for (let at = 0; at < bytes.length; at++) {
    const [head, tail] = [bytes.subarray(0, at), bytes.subarray(at)];
    const damaged = [0, 1, 2, 10, 57, 127, 128, 129, 255].flatMap((value) => [
      bytes.with(at, value),
      Uint8Array.of(...head, value, ...tail),
    ]);
    for (const file of [...damaged, Uint8Array.of(...head, ...tail.subarray(1))]) {
      try {
        read(file);
      } catch (error) {
        expect(error).toBeInstanceOf(Failure);
      }
    }
  }
});

test("a header alone allocates no picture", () => {
  const before = process.memoryUsage().arrayBuffers;
  const bytes = new TextEncoder().encode("#?RADIANCE\n\n-Y 4096 +X 8192\n");
  expect(() => read(bytes)).toThrow(/hdr-unreadable/);
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(1e6);
});

test("rows of the longest runs are read", () => {
  const row = [2, 2, 0, 127, 255, 128, 255, 64, 255, 0, 255, 129];
  const header = Buffer.from("#?RADIANCE\n\n-Y 2 +X 127\n");
  expect(lightOf(read(Uint8Array.of(...header, ...row, ...row)).texels.at(-1))).toEqual([
    1, 0.5, 0,
  ]);
});

test("dropped files are stored as skies, and a damaged one is refused", async () => {
  const bytes = hdrFile(8, 4, ramp);
  const tree = new Map([
    ["dusk.HDR", new Blob([bytes])],
    ["broken.hdr", new Blob([bytes.subarray(0, 60)])],
  ]);
  const { groups, refused } = await importFiles(tree, () => {});
  expect(groups.flat().map((file) => [file.name, kindOf(file)])).toEqual([["dusk.HDR", "sky"]]);
  expect(refused).toMatchObject([{ name: "broken.hdr", error: { code: "hdr-unreadable" } }]);
});
