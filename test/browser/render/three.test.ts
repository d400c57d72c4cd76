import { describe } from "vitest";
import { generatedModelsForThree as models } from "../../support/generated-models.ts";
import { matrixTests, outlineTests } from "./three-comparison.ts";

describe("node matrices agree with three.js within 0.2%", () => matrixTests(models));

describe("the built-in renderer's outlines differ from three.js's by under 2%", () =>
  outlineTests(models, "builtin", "generated-models"));
