import { beforeAll, expect, test } from "vitest";
import { openStage, type Stage } from "../../../../../tools/harness/stage.ts";
import { dataUrl, editGlb, glbToGltf, unpackGlb } from "../../../../support/gltf-builder.ts";
import { traitModel } from "../../../../support/trait-models.ts";

let stage: Stage;
const requests: string[] = [];
const glb = await traitModel("armatureScale");
const base64 = Buffer.from(glb).toString("base64");

beforeAll(async () => {
  stage = await openStage({ width: 80, height: 60 });
  stage.page.on("request", (request) => requests.push(request.url()));
});

async function load(SOURCE: string, NAME: string) {
  await stage.run("loadModel", { SOURCE, NAME });
  const error = await stage.run("lastError");
  return { error, clips: await stage.run("modelInfo", { PROPERTY: "animations", NAME }) };
}

const LOADED = { error: "", clips: '["Lean"]' };

test.for(["draco", "meshopt"] as const)(
  "the built file unpacks %s without a network",
  async (trait) => {
    expect(await load(dataUrl(await traitModel(trait)), trait)).toEqual(LOADED);
    expect(requests.filter((url) => url.startsWith("http"))).toEqual([]);
    expect(stage.errors).toEqual([]);
  },
);

test.for(
  Object.entries({
    wrapped: ` ${base64.replace(/.{76}/g, "$&\r\n")} `,
    "URL-safe": Buffer.from(glb).toString("base64url"),
  }),
)("%s base64 loads", async ([name, source]) => {
  expect(await load(source, name)).toEqual(LOADED);
});

test("a .gltf gets its side file from beside it", async () => {
  stage.serve(unpackGlb(glb).binary, "side/hero.bin");
  expect(await load(stage.serve(glbToGltf(glb, "hero.bin"), "side/hero.gltf"), "side")).toEqual(
    LOADED,
  );
});

test("bad input gives a sentence, and the model that had the name stays", async () => {
  await load(base64, "kept");
  const bad: [string, RegExp][] = [
    [base64.slice(0, 1001), /cut short/],
    [btoa("Kaydara FBX Binary  \0"), /FBX/],
    [dataUrl(editGlb(glb, (json) => (json.accessors[1].count = 3e8))), /300000000 vertices/],
    [stage.serve(glbToGltf(glb, "lost.bin"), "side/lost.gltf"), /"lost\.bin"/],
  ];
  for (const [source, sentence] of bad) {
    expect(await load(source, "kept")).toEqual({
      ...LOADED,
      error: expect.stringMatching(sentence),
    });
  }
});
