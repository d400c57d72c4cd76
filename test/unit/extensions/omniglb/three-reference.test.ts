import { describe, it } from "vitest";
import { generatedModelsForThree } from "../../../support/generated-models.ts";
import { expectSameCorners } from "./three-comparison.ts";

const skinned = generatedModelsForThree.filter(({ counts }) => counts.skins > 0);

describe("OmniGLB's streams, skinned by Simple3D's rule", () => {
  it.each(skinned)("put $name where three.js does", ({ bytes, counts }) =>
    expectSameCorners(bytes, bytes, counts),
  );
});
