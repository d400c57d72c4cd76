import { realpathSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { expect, test, vi } from "vitest";
import { Catalog } from "../../../src/cli/serve/catalog.ts";
import { puppet, splitPuppet } from "./fixtures.ts";
import { Workspace } from "./workspace.ts";

vi.mock("node:fs/promises", { spy: true });

test("a model, its side files and a missing file are found without listing the folder", async () => {
  const { gltf, binary, image } = splitPuppet("a.bin", "a.png");
  const space = new Workspace({ "kit/a.gltf": gltf, "kit/a.bin": binary, "kit/a.png": image });
  const catalog = new Catalog(realpathSync(space.root), undefined, () => {});
  const found = async (path: string) => (await catalog.find(path)) !== undefined;
  for (const path of ["kit/a.gltf", "kit/a.bin", "kit/a.png"]) expect(await found(path)).toBe(true);
  expect(await found("kit/b.glb")).toBe(false);
  space.write("kit/b.glb", puppet());
  expect(await found("kit/b.glb")).toBe(true);
  expect(readdir).not.toHaveBeenCalled();

  space.write("kit/a.gltf", splitPuppet("a.bin", "other.png").gltf);
  expect(await found("kit/a.png")).toBe(false);
  expect(readdir).toHaveBeenCalled();
});
