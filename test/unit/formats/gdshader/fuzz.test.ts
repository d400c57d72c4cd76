// RIG3D_FUZZ_CASES sets how many damaged shaders are tried. A case's number is its seed.
import { expect, test } from "vitest";
import { Failure } from "../../../../src/core/problem.ts";
import { shaderMessages } from "../../../../src/formats/gdshader/problems.ts";
import { shaderFromText } from "../../../../src/formats/gdshader/read-shader.ts";
import { damagedShader } from "./sources.ts";

const CASES = Number(process.env.RIG3D_FUZZ_CASES ?? 600);

test(
  "a damaged shader translates, or is refused with one of its own lines",
  { timeout: 30_000 + CASES * 20 },
  () => {
    let translated = 0;
    for (let seed = 0; seed < CASES; seed++) {
      const text = damagedShader(seed);
      let code: string;
      try {
        const { vertex, fragment } = shaderFromText(text);
        code = vertex.code + fragment.code;
      } catch (error) {
        if (!(error instanceof Failure)) throw new Error(`Case ${seed}`, { cause: error });
        const line = error.values.line as number;
        const isSound =
          error.code in shaderMessages && line >= 1 && line <= text.split(/\r\n?|\n/).length;
        expect(isSound, `case ${seed}: ${error.message}`).toBe(true);
        continue;
      }
      translated++;
      expect(code, `case ${seed}`).not.toMatch(/\b(undefined|NaN|Infinity)\b|[^\n -~]/);
    }
    expect(translated / CASES).toSatisfy((share) => share > 0.05 && share < 0.6);
  },
);
