import { expect, test } from "vitest";
import { restOf } from "../../../src/animation/model-space.ts";
import { readModel } from "../../../src/formats/read-model.ts";

test("transforms whose product would overflow are brought into range, with a warning", async () => {
  const nodes = [{ scale: [3e38, 1, 1], children: [1] }, { translation: [-3e38, 2, 0] }];
  const bytes = new TextEncoder().encode(JSON.stringify({ asset: { version: "2.0" }, nodes }));
  const model = await readModel({ bytes });
  expect([...restOf(model).position(1)]).toEqual([Math.fround(-1e18), 2, 0]);
  expect(model.warnings.map(({ code }) => code)).toContain("numbers-too-large");
});
