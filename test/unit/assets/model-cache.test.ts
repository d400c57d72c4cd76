import { expect, it, vi } from "vitest";
import { compile } from "../../../src/assets/compile.ts";
import { sameContent } from "../../../src/assets/dependency-manifest.ts";
import { sourceAsset } from "../../../src/assets/io/source-asset.ts";
import { ModelCache } from "../../../src/assets/model-cache.ts";
import { editGlb } from "../../support/gltf-builder.ts";
import {
  asBytes,
  assetIn,
  type Files,
  gem,
  jpeg,
  patchText,
  png,
  splitInto,
  storeOf,
} from "./kit.ts";

function watchedCache() {
  const [compiled, freed] = [vi.fn(compile), vi.fn()];
  return { cache: new ModelCache(compiled, freed), compiled, freed };
}

const FILES: Files = {
  ...splitInto("", gem),
  "scene.gltf.patch.json": JSON.stringify({ version: 1, include: ["more.json", "later.json"] }),
  "more.json": patchText(
    { op: "texture", image: "skin.png" },
    { op: "borrow", file: "lender.glb", name: "Lent" },
  ),
  "skin.png": png,
  "lender.glb": gem,
};
const changedBin = asBytes(FILES["scene.bin"]);
changedBin[changedBin.length - 1] ^= 1;

it.each<[string, Files, boolean]>([
  ["nothing", {}, true],
  ["a file that it does not use", { "other.glb": gem }, true],
  ["the file", { "scene.gltf": `${FILES["scene.gltf"]} ` }, false],
  ["one bit of a side file", { "scene.bin": changedBin }, false],
  ["the patch", { "scene.gltf.patch.json": patchText() }, false],
  ["an included patch", { "more.json": patchText() }, false],
  ["an include that was missing", { "later.json": patchText() }, false],
  ["an image that a patch names", { "skin.png": jpeg }, false],
  ["a lender", { "lender.glb": editGlb(gem, (json) => (json.extras = 1)) }, false],
  ["a lender's patch", { "lender.glb.patch.json": patchText() }, false],
])("after a change of %s, the model is the same: %#", async (_what, change, same) => {
  const { cache } = watchedCache();
  const first = await cache.acquire(assetIn(storeOf(FILES), "scene.gltf"));
  const second = await cache.acquire(assetIn(storeOf({ ...FILES, ...change }), "scene.gltf"));
  expect(second === first).toBe(same);
});

it("compiles once for loads at the same time, and frees after the last user", async () => {
  const { cache, compiled, freed } = watchedCache();
  const store = storeOf({ a: gem, b: gem });
  const models = await Promise.all(
    ["a", "b", "a"].map((name) => cache.acquire(assetIn(store, name))),
  );
  expect(compiled).toHaveBeenCalledTimes(1);
  for (const model of models) {
    expect(freed).not.toHaveBeenCalled();
    cache.release(model);
  }
  expect(freed.mock.calls).toEqual([[models[0]]]);
  expect(await cache.acquire(assetIn(store, "a"))).not.toBe(models[0]);
});

it("does not decode text that it has seen, and does not remember a failure", async () => {
  const { cache, compiled } = watchedCache();
  const open = () => sourceAsset(Buffer.from(gem).toString("base64"), undefined, { fetch });
  compiled.mockRejectedValueOnce(new Error("once"));
  const [failed, model] = await Promise.allSettled(
    [await open(), await open()].map((asset) => cache.acquire(asset)),
  );
  expect(failed.status).toBe("rejected");
  const bytes = vi.fn();
  expect(await cache.acquire({ ...(await open()), bytes })).toBe(
    (model as { value: unknown }).value,
  );
  expect(bytes).not.toHaveBeenCalled();
});

it("notices a difference in any byte", () => {
  const bytes = new Uint8Array(12).subarray(1);
  expect(sameContent(bytes, bytes.slice())).toBe(true);
  for (const at of bytes.keys())
    expect(sameContent(bytes, bytes.slice().fill(1, at, at + 1))).toBe(false);
});

it("asks a server for a patch only when told of one, and for each file once", async () => {
  const site: Files = {
    ...FILES,
    "scene.gltf.patch.json": patchText({ op: "texture", image: "皮 #1.png" }),
    "皮 #1.png": png,
  };
  const asked: string[] = [];
  let headers = {};
  const fetch = async (url: string) => {
    const name = decodeURIComponent(new URL(url).pathname.slice(3));
    asked.push(name);
    return new Response(asBytes(site[name]), { headers: name === "scene.gltf" ? headers : {} });
  };
  const { cache } = watchedCache();
  const load = async () =>
    cache.acquire(await sourceAsset("https://example.test/m/scene.gltf", undefined, { fetch }));
  await load();
  expect(asked.splice(0)).toEqual(["scene.gltf", "scene.bin"]);
  headers = { "X-Rig3D-Patch": "scene.gltf.patch.json" };
  const patched = await load();
  expect(patched.images.map(({ uri }) => uri)).toEqual(["皮 #1.png"]);
  expect(asked.sort()).toEqual(["scene.bin", "scene.gltf", "scene.gltf.patch.json", "皮 #1.png"]);
  expect(await load()).toBe(patched);
});
