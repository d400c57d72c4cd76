import { test } from "vitest";
import { readModel } from "../../../../src/formats/read-model.ts";
import { generatedModels } from "../../../support/generated-models.ts";
import { checkInvariants } from "../invariants.ts";
import { expectAgreement, io } from "./gltf-transform-comparison.ts";

// The reader drops a KTX2 image, which it cannot decode.
const models = generatedModels.filter(({ name }) => name !== "ktx2Only");

test.each(models)("$name agrees with glTF Transform", async ({ bytes, counts }) => {
  const model = await readModel({ bytes });
  checkInvariants(model, bytes);
  await expectAgreement(model, await io.binaryToJSON(bytes), counts);
});
