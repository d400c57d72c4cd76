import { randomBytes } from "node:crypto";
import sharp from "sharp";
import { expect, test, vi } from "vitest";
import { compile } from "../../../src/assets/compile.ts";
import { ImageCache } from "../../../src/assets/image-cache.ts";
import { folderAsset } from "../../../src/assets/io/folder-asset.ts";
import { ModelCache } from "../../../src/assets/model-cache.ts";
import { SplitBytes } from "../../../src/assets/split-bytes.ts";
import { pictureSquare } from "../../support/ktx2.ts";

const imageOf = (bytes, more = {}) => ({
  name: "",
  uri: "",
  bytes: Uint8Array.from(bytes),
  ...more,
});

function watchedCache() {
  const [decode, free] = [vi.fn(async () => true), vi.fn()];
  return { cache: new ImageCache(decode, free), decode, free };
}

test("equal pictures are decoded once, and freed after their last user", () => {
  const { cache, decode, free } = watchedCache();
  const { image } = cache.acquire(imageOf([1, 2, 3], { name: "first" }));
  expect(cache.acquire(imageOf([1, 2, 3], { name: "second" })).image).toBe(image);
  expect(cache.acquire(imageOf([1, 2, 4])).image).not.toBe(image);
  expect(decode).toHaveBeenCalledTimes(2);
  cache.release(image);
  expect(free).not.toHaveBeenCalled();
  cache.release(image);
  expect(free.mock.calls).toEqual([[image]]);
  expect(cache.acquire(imageOf([1, 2, 3])).image).not.toBe(image);
});

test("another largest size is another texture, of the same bytes", () => {
  const { cache } = watchedCache();
  const whole = cache.acquire(imageOf([1, 2, 3])).image;
  const small = cache.acquire(imageOf([1, 2, 3], { largestSize: 4 })).image;
  expect(small).toMatchObject({ largestSize: 4 });
  expect(small.bytes).toBe(whole.bytes);
  expect(cache.acquire(imageOf([1, 2, 3], { largestSize: 4 })).image).toBe(small);
});

test("split bytes equal the whole, and nothing that differs in one byte or in length", () => {
  const whole = Uint8Array.from({ length: 100 }, (_, at) => at);
  const [early, overlapping, late] = [
    [10, 30],
    [20, 40],
    [80, 100],
  ].map((ends) => whole.slice(...ends));
  const split = SplitBytes.around(whole, [late, overlapping, early, new Uint8Array(200)])!;
  expect(split.equals(whole)).toBe(true);
  for (const at of whole.keys()) expect(split.equals(whole.with(at, 255))).toBe(false);
  expect(split.equals(Uint8Array.of(...whole, 0))).toBe(false);
  expect(SplitBytes.around(whole, [early.with(10, 0)])).toBeUndefined();
});

/** The memory under all the byte arrays that can be reached from a value. */
function heldBytes(value, seen = new Set()): number {
  if (ArrayBuffer.isView(value)) return heldBytes(value.buffer, seen);
  if (!value || typeof value !== "object" || seen.has(value)) return 0;
  seen.add(value);
  if (value instanceof ArrayBuffer) return value.byteLength;
  const items = value instanceof Set ? [...value] : Object.values(value);
  return items.reduce((sum, item) => sum + heldBytes(item, seen), 0);
}

test.for(["embedded", "a side file"])(
  "downloaded pieces do not each keep %s picture",
  async (kind) => {
    const raw = { width: 256, height: 256, channels: 3 };
    const png = new Uint8Array(
      await sharp(randomBytes(256 * 256 * 3), { raw })
        .png()
        .toBuffer(),
    );
    const images = watchedCache().cache;
    const models = new ModelCache(async (asset) => {
      const model = await compile(asset);
      return { ...model, images: model.images.map((image) => images.acquire(image).image) };
    }, vi.fn());
    const load = async (name, picture = png) => {
      const glb = pictureSquare(kind === "embedded" ? picture : "atlas.png", {}, name);
      const files = { "piece.glb": glb, "atlas.png": picture };
      return models.acquire(await folderAsset("piece.glb", async (path) => files[path]?.slice()));
    };
    const pieces = await Promise.all(Array.from({ length: 20 }, (_, at) => load(`piece${at}`)));
    expect(heldBytes(models) / png.length).toBeGreaterThan(1);
    expect(heldBytes(models) / png.length).toBeLessThan(2.5);
    expect(await load("piece19")).toBe(pieces[19]);
    expect(await load("piece19", png.with(9000, png[9000] ^ 1))).not.toBe(pieces[19]);
  },
);
