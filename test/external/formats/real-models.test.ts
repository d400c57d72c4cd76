import { readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { folderAsset } from "../../../src/assets/io/folder-asset.ts";
import { readModel } from "../../../src/formats/read-model.ts";
import {
  describeWithSharedModels,
  sharedModel,
  sharedModels,
} from "../../support/shared-models.ts";
import { expectAgreement, io } from "../../unit/formats/gltf/gltf-transform-comparison.ts";
import { checkInvariants } from "../../unit/formats/invariants.ts";

async function load(name: string) {
  const { path } = sharedModel(name);
  const bytes = await readFile(path);
  const { follow } = await folderAsset(basename(path), (file) =>
    readFile(join(dirname(path), file)),
  );
  return { bytes, model: await readModel({ bytes, follow }) };
}

describeWithSharedModels("real models", () => {
  test.for(sharedModels.map(({ name }) => name))("%s agrees with glTF Transform", async (name) => {
    const { bytes, model } = await load(name);
    checkInvariants(model, bytes);
    const { counts, path } = sharedModel(name);
    await expectAgreement(model, await io.readAsJSON(path), counts);
  });

  test("the frog's texture without a source is a warning", async () => {
    const { model } = await load("Blockbench-Frog");
    expect(model.warnings.map(({ code }) => code)).toContain("texture-without-image");
  });
});
