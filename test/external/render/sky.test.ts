import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { SHARED_MODELS } from "../../../tools/harness/folders.ts";
import { colorComparison, materialSpheres } from "../../browser/render/webgl/three-comparison.ts";
import { sharedModel } from "../../support/shared-models.ts";
import { describeUnless } from "../../support/skips.ts";

const VENICE = join(SHARED_MODELS, "../assets/sky/venice_sunset_1k.hdr");

describeUnless(!existsSync(VENICE) && `there is no ${VENICE}.`)(
  "a real sky lights as it does in three.js",
  () => {
    const expectAlike = colorComparison("sky-beside-three");
    const underVenice = (model) =>
      expectAlike(model, 0, { name: "venice", bytes: readFileSync(VENICE) });
    test("spheres from mirror to matt", () => underVenice(materialSpheres()));
    test.each(["Fox", "KayKit-Knight"])("%s", (name) => underVenice(sharedModel(name)));
  },
);
