import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";

let folder;
const at = (path) => join(folder, path);
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "rig3d-models-"));
  vi.stubEnv("RIG3D_MODELS", undefined);
  vi.resetModules();
  vi.doMock("../../../tools/build/paths.ts", () => ({ ROOT: at("clone") }));
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

const models = async () => (await import("../../support/shared-models.ts")).sharedModels;

function list(...names) {
  mkdirSync(at("shared/models/Fox"), { recursive: true });
  writeFileSync(at("shared/models/Fox/a.glb"), "");
  const index = names.map((name) => ({ name, main: "a.glb" }));
  writeFileSync(at("shared/models/index.json"), JSON.stringify(index));
}

test("without ../shared there are no real models, and no error", async () => {
  expect(await models()).toEqual([]);
});

test("with ../shared they are those of its index", async () => {
  list("Fox");
  expect(await models()).toMatchObject([{ path: at("shared/models/Fox/a.glb") }]);
});

test.each([
  ["no index", () => mkdirSync(at("shared")), /index\.json, is missing/],
  ["an empty index", () => list(), /lists no models/],
  ["a missing model", () => list("Fox", "Hen"), /Hen.a\.glb, which is missing/],
  ["a mistyped RIG3D_MODELS", () => vi.stubEnv("RIG3D_MODELS", "no/where"), /where.index\.json/],
])("%s is an error, not a skip", async (_, arrange, message) => {
  arrange();
  await expect(models()).rejects.toThrow(message);
});
