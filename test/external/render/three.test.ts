import { describe, test } from "vitest";
import { matrixTests, outlineTests } from "../../browser/render/three-comparison.ts";
import { colorComparison } from "../../browser/render/webgl/three-comparison.ts";
import { generatedModelsForThree } from "../../support/generated-models.ts";
import { describeWithSharedModels, sharedModels } from "../../support/shared-models.ts";
import { describeWithSimple3D } from "../../support/skips.ts";

/** three.js ignores the first one's second joint set, and the second is invalid on purpose. */
const BEYOND_THREE = ["Animation_Skin_12_Joints1", "Animation_Skin_06"];
/** Points and lines have no fixed width. */
const NO_OUTLINE = ["MeshPrimitiveModes"];
const judged = sharedModels.filter(({ name }) => !BEYOND_THREE.includes(name));
const outlined = judged.filter(({ name }) => !NO_OUTLINE.includes(name));

describeWithSharedModels("node matrices agree with three.js within 0.2%", () =>
  matrixTests(judged),
);

describeWithSharedModels("outlines differ from three.js's by under 2%", () => {
  describe("built-in renderer", () => outlineTests(outlined, "builtin", "contact-sheet"));
  describeWithSimple3D("Simple3D renderer", () =>
    outlineTests(outlined, "simple3d", "contact-sheet"),
  );
});

describeWithSimple3D(
  "generated models' outlines in Simple3D differ from three.js's by under 2%",
  () => outlineTests(generatedModelsForThree, "simple3d", "generated-models"),
);

describeWithSharedModels("textured models have three.js's colours", () => {
  const expectAlike = colorComparison("real-colors-beside-three");
  // three.js throws on the frog's texture, which has no image.
  const textured = sharedModels.filter(
    ({ name, counts }) => counts.images > 0 && name !== "Blockbench-Frog",
  );
  test.each(textured)("$name", (model) => expectAlike(model));
});
