import fc from "fast-check";
import { expect, test } from "vitest";
import {
  boneStream,
  colorStream,
  directionStream,
  weightStream,
} from "../../../../src/render/webgl/resources/vertex-streams.ts";

test("packed weights add up to exactly 1, and stay near the file's", () => {
  const shares = fc.array(fc.integer({ min: 1, max: 1000 }), { minLength: 4, maxLength: 4 });
  fc.assert(
    fc.property(shares, (numbers) => {
      const total = numbers.reduce((a, b) => a + b);
      const weights = Float32Array.from(
        numbers.sort((a, b) => b - a),
        (each) => each / total,
      );
      const packed = [...weightStream(weights)!.data];
      expect(packed.reduce((a, b) => a + b)).toBe(65_535);
      packed.forEach((each, slot) => expect(each / 65_535).toBeCloseTo(weights[slot], 4));
    }),
  );
});

test("a mesh whose vertices each follow one bone has no weights", () => {
  expect(weightStream(Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0))).toBeUndefined();
  expect(weightStream(Float32Array.of(1, 0, 0, 0, 0.999, 0.001, 0, 0))).toBeDefined();
});

test("unit directions become shorts, and a tangent keeps its sign", () => {
  expect(directionStream(Float32Array.of(0, 1.0001, 0, 0, 0, 0), 3)!.data).toEqual(
    Int16Array.of(0, 32_767, 0, 0, 0, 0, 0, 0),
  );
  expect(directionStream(Float32Array.of(0.6, 0, -0.8, -1), 4)!.data).toEqual(
    Int16Array.of(19_660, 0, -26_214, -32_767),
  );
});

test("what a small type cannot hold stays as it is", () => {
  for (const normals of [Float32Array.of(0, 3, 4), Float32Array.of(0, 1e-6, 0)])
    expect(directionStream(normals, 3)).toEqual({ data: normals, width: 3 });
  const bright = Float32Array.of(2, 1, 1, 1);
  expect(colorStream(bright)!.data).toBe(bright);
  expect([...boneStream(Uint16Array.of(256, 0, 0, 0), 257).data]).toEqual([256, 0, 0, 0]);
  expect(boneStream(Uint16Array.of(255, 0, 0, 0), 256).data).toEqual(Uint8Array.of(255, 0, 0, 0));
});
