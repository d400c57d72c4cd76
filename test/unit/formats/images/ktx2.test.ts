// RIG3D_FUZZ_CASES sets how many damaged files are transcoded, and RIG3D_FUZZ_FROM the first.
import { expect, test } from "vitest";
import { Failure } from "../../../../src/core/problem.ts";
import { readImageHeader, readTextureHeader } from "../../../../src/formats/images/image-header.ts";
import { readKtx2Header } from "../../../../src/formats/images/ktx2-header.ts";
import { Ktx2Transcoder, TARGET } from "../../../../src/formats/images/ktx2-transcoder.ts";
import { readModel } from "../../../../src/formats/read-model.ts";
import { editGlb } from "../../../support/gltf-builder.ts";
import { KTX2_COLORS, ktx2Quarters, pictureSquare } from "../../../support/ktx2.ts";
import { quadrants } from "../../../support/trait-materials.ts";
import { Random } from "../mutations.ts";

const CASES = Number(process.env.RIG3D_FUZZ_CASES ?? 500);
const FIRST = Number(process.env.RIG3D_FUZZ_FROM ?? 0);
const HANG_MILLISECONDS = 5000;

const etc1s = await ktx2Quarters({ cutOut: true });
const uastc = await ktx2Quarters({ width: 30, height: 14, isUastc: true });

function withField(bytes, at, value) {
  const copy = bytes.slice();
  new DataView(copy.buffer).setUint32(at, value, true);
  return copy;
}

test("the header gives the size, the kind and the levels", () => {
  expect(readImageHeader(uastc)).toEqual({ mimeType: "image/ktx2", width: 30, height: 14 });
  expect(readKtx2Header(uastc)).toMatchObject({ isUastc: true, levelCount: 5 });
  expect(readKtx2Header(etc1s)).toMatchObject({ isUastc: false, levelCount: 6 });
});

test.for([
  ["raw RGBA", withField(uastc, 12, 43)],
  ["a volume", withField(uastc, 28, 2)],
  ["an array", withField(uastc, 32, 2)],
  ["a cube", withField(uastc, 36, 6)],
  ["too many levels", withField(etc1s, 40, 7)],
  ["zlib", withField(uastc, 44, 3)],
  ["a level that unpacks to a gigabyte", withField(uastc, 96, 2 ** 30)],
  ["a cut file", etc1s.slice(0, -1)],
])("%s is left out with a warning", async ([, bytes]) => {
  const { images, warnings } = await readModel({ bytes: pictureSquare(bytes) });
  expect([images, warnings.map(({ code }) => code)]).toEqual([[], ["image-ktx2"]]);
});

test("KTX2 is preferred to its fallback, but not by a caller with no transcoder", async () => {
  const uri = `data:image/png;base64,${Buffer.from(await quadrants("png")).toString("base64")}`;
  const bytes = editGlb(pictureSquare(etc1s), (json) => {
    json.textures[0].source = json.images.push({ uri }) - 1;
  });
  for (const [withoutKtx2, mimeType] of [
    [false, "image/ktx2"],
    [true, "image/png"],
  ]) {
    expect(await readModel({ bytes, withoutKtx2 })).toMatchObject({
      images: [{ mimeType }],
      materials: [{ baseColorTexture: { image: 0 } }],
      warnings: [],
    });
  }
  const alone = await readModel({ bytes: pictureSquare(etc1s), withoutKtx2: true });
  expect(alone.images).toEqual([]);
});

test("a level becomes its colours, with straight alpha", async () => {
  const { width, data } = (await Ktx2Transcoder.start()).toRgba(etc1s, 0)!;
  const corners = [0, 31, 31 * width, 31 * width + 31].map((at) => data.slice(at * 4, at * 4 + 4));
  const expected = KTX2_COLORS.flatMap((color, at) => [...color, at === 1 ? 0 : 255]);
  const errors = corners.flatMap((pixel) => [...pixel]).map((level, at) => level - expected[at]);
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(8);
});

/** The same damage for the same number. */
function damaged(sound: Uint8Array, number: number): Uint8Array {
  const random = new Random(number);
  const below = (limit) => random.below(limit);
  let bytes = sound.slice();
  for (let edits = 1 + below(3); edits > 0; edits--) {
    const kind = below(10);
    const field = 12 + 4 * below(Math.min(100, (bytes.length - 16) >> 2));
    const extremes = [0, 1, 3, 255, 4096, 16384, 65535, 2 ** 31 - 1, 2 ** 32 - 1, bytes.length];
    if (kind < 3) bytes[below(bytes.length)] ^= 1 << below(8);
    else if (kind < 6) bytes[below(bytes.length)] = below(256);
    else if (kind < 9) bytes = withField(bytes, field, extremes[below(extremes.length)]);
    else if (edits === 1) bytes = bytes.slice(0, below(bytes.length));
  }
  return bytes;
}

test(
  "damaged files are transcoded or refused, in bounded time and memory",
  { timeout: CASES * 120 },
  async () => {
    const targets = Object.values(TARGET);
    const outcomes = { refused: 0, failed: 0, crashed: 0, transcoded: 0 };
    let transcoder = await Ktx2Transcoder.start();
    const sound = transcoder.toRgba(etc1s, 0);
    let [slowest, mostMemory] = [0, 0];
    for (let number = FIRST; number < FIRST + CASES; number++) {
      const bytes = damaged(number % 2 ? etc1s : uastc, number);
      const started = process.cpuUsage();
      let header;
      try {
        header = readTextureHeader(bytes);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
      }
      const target = targets[(number >> 1) % targets.length];
      const result = header && transcoder.transcode(bytes, [target, target], 0, 16);
      outcomes[
        !header ? "refused" : result ? "transcoded" : transcoder.crashed ? "crashed" : "failed"
      ]++;
      for (const { width, height, data } of result?.levels ?? []) {
        const blocks = Math.ceil(width / 4) * Math.ceil(height / 4);
        const blockBytes = target === TARGET.etc1 || target === TARGET.bc1 ? 8 : 16;
        const size = target === TARGET.rgba ? width * height * 4 : blocks * blockBytes;
        expect(data.length, `case ${number}`).toBe(size);
      }
      slowest = Math.max(slowest, process.cpuUsage(started).user / 1000);
      mostMemory = Math.max(mostMemory, transcoder.basis.HEAPU8.length);
      if (transcoder.crashed) transcoder = await Ktx2Transcoder.start();
    }
    if (process.env.RIG3D_FUZZ_CASES) console.log(outcomes, { slowest, mostMemory });
    expect(outcomes.transcoded).toBeGreaterThan(CASES / 10);
    expect(outcomes.failed).toBeGreaterThan(CASES / 20);
    expect(slowest).toBeLessThan(HANG_MILLISECONDS);
    expect(mostMemory).toBeLessThan(256_000_000);
    expect(transcoder.toRgba(etc1s, 0)).toEqual(sound);
  },
);
