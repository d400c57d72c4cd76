import { copyFileSync, renameSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { compile } from "../../../src/assets/compile.ts";
import { webAsset } from "../../../src/assets/io/web-asset.ts";
import { pageOf } from "../../../src/cli/serve/page.ts";
import { SERVED_FILES } from "../../../src/cli/serve/routes.ts";
import { png, puppet, splitPuppet } from "./fixtures.ts";
import { patchOf, Workspace } from "./workspace.ts";

async function statusesOf(url: string, paths: string[]) {
  const statuses = await Promise.all(
    paths.map(async (path) => (await fetch(`${url}models/${path}`, { method: "HEAD" })).status),
  );
  return Object.fromEntries(paths.map((path, at) => [path, statuses[at]]));
}
const all = (paths: string[], status: number) =>
  Object.fromEntries(paths.map((path) => [path, status]));

test("serves the built files, the models and what they name, and nothing else", async () => {
  const { gltf, binary, image } = splitPuppet("a.bin", "maps/a%20b.png");
  const space = new Workspace({
    "art/cast/a.gltf": gltf,
    "art/cast/a.bin": binary,
    "art/cast/maps/a b.png": image,
    "art/cast/a.gltf.patch.json": {
      ...patchOf({ op: "borrow", file: "moves.bin" }),
      include: ["common.json"],
    },
    "art/cast/common.json": patchOf({ op: "texture", image: "blue.png" }),
    "art/cast/blue.png": await png(8),
    "art/cast/moves.bin": puppet(),
    "art/cast/moves.bin.patch.json": patchOf(),
    "art/flat.json": { skeletons: [] },
    "art/secrets.json": { token: 1 },
    "art/cast/photo.png": image,
    "art/orphan.glb.patch.json": patchOf(),
    "art/.old/a.glb": puppet(),
    "art/node_modules/a.glb": puppet(),
    "above.glb": puppet(),
  });
  symlinkSync(space.path("above.glb"), space.path("art/link.glb"));
  const { url, result } = await space.serve("@art");
  expect(result.out).toContain(`${url}models/cast/a.gltf\n`);
  for (const file of SERVED_FILES)
    expect(await (await fetch(url + file)).text()).toBe(`// ${file}`);
  const named = [
    "a.gltf",
    "a.bin",
    "maps/a%20b.png",
    "a.gltf.patch.json",
    "common.json",
    "blue.png",
    "moves.bin",
    "moves.bin.patch.json",
  ];
  const served = ["flat.json", ...named.map((name) => `cast/${name}`)];
  const kept = [
    "secrets.json",
    "cast/photo.png",
    "orphan.glb.patch.json",
    ".old/a.glb",
    "node_modules/a.glb",
    "link.glb",
    "..%2Fabove.glb",
    "cast/",
    "",
  ];
  expect(await statusesOf(url, [...served, ...kept])).toEqual({
    ...all(served, 200),
    ...all(kept, 404),
  });
  expect(new Uint8Array(await (await fetch(`${url}models/cast/a.bin`)).arrayBuffer())).toEqual(
    new Uint8Array(binary),
  );
  expect((await fetch(`${url}models/cast/moves.bin`)).headers.get("X-Rig3D-Patch")).toBe(
    "moves.bin.patch.json",
  );
});

test("a model gets files outside its own folder served only with --allow", async () => {
  const space = new Workspace({
    "art/in/a.gltf": splitPuppet("../beside.bin", "../../above.png").gltf,
    "art/beside.bin": "x",
    "above.png": "x",
  });
  const paths = ["beside.bin", "..%2Fabove.png"];
  const strict = await space.serve("@art");
  expect(await statusesOf(strict.url, paths)).toEqual(all(paths, 404));
  expect(strict.result.err.match(/asks for "\.\.\/beside.bin"/g)).toHaveLength(1);
  const { url } = await space.serve("@art", "--allow", "@.");
  expect(Object.values(await statusesOf(url, paths))).toEqual([200, 404]);
});

test("a page or a script that a model names is not served as one", async () => {
  const space = new Workspace({
    "a.gltf": splitPuppet("x.js", "x.html").gltf,
    "x.js": "1",
    "x.html": "<p>",
  });
  const { url } = await space.serve("@.");
  for (const name of ["x.js", "x.html"])
    expect((await fetch(`${url}models/${name}`)).headers.get("Content-Type")).toBe(
      "application/octet-stream",
    );
});

test("the page lists models made after the start, with their names as text", async () => {
  const space = new Workspace();
  const { url } = await space.serve("@.");
  expect(await (await fetch(url)).text()).toContain("There are none yet");
  space.write("<b>猫 #1.glb", puppet());
  const page = await (await fetch(url)).text();
  expect(page).not.toContain("<b>");
  expect(page).toContain('<a href="/rig3d.js" download>');
  expect(page.split("<details>")[0]).toContain('<a href="/rig3d-physics.js" download>');
  const address = /<code>([^<]*\.glb)</.exec(page)![1];
  expect(new Uint8Array(await (await fetch(address)).arrayBuffer())).toEqual(puppet());
});

test("the page is in the language that the address or the browser asks for", async () => {
  const { url } = await new Workspace().serve("@.");
  const languageOf = async (query: string, accepted: string) => {
    const response = await fetch(url + query, { headers: { "Accept-Language": accepted } });
    return /<html lang="(.*?)">[^]*?<h2>(.*?)</.exec(await response.text())!.slice(1);
  };
  expect(await languageOf("", "fr, zh-TW;q=0.9, en;q=0.8")).toEqual(["zh-CN", "扩展"]);
  expect(await languageOf("?lang=en", "zh-CN")).toEqual(["en", "Extensions"]);
  expect(await languageOf("?lang=<b>", "fr")).toEqual(["en", "Extensions"]);
});

test.each([
  ["localhost:8000", ["http://localhost:8000/rig3d.js"]],
  ["127.0.0.1:8000", ["http://localhost:8000/rig3d.js"]],
  ["localhost:8001", null],
])("the page at %s offers only a URL that TurboWarp trusts", (host, offered) => {
  const page = pageOf({ host, extensions: ["rig3d.js"], models: [], tools: [] }, "en");
  expect(page.match(/http:[^<]*rig3d\.js/g)).toEqual(offered);
  expect(page).toContain("Safari blocks");
});

test("TurboWarp can read where a model's patch and its changes are", async () => {
  const space = new Workspace({
    "猫.glb": puppet(),
    "猫.glb.patch.json": patchOf({ op: "transform", scale: 2 }),
    "b.glb": puppet(),
  });
  const { url } = await space.serve("@.");
  const headersOf = async (name: string) =>
    (await fetch(`${url}models/${name}`, { headers: { Origin: "https://turbowarp.org" } })).headers;
  expect(Object.fromEntries(await headersOf("猫.glb"))).toMatchObject({
    "x-rig3d-patch": "%E7%8C%AB.glb.patch.json",
    "x-rig3d-watch": "/changes",
    "access-control-allow-origin": "https://turbowarp.org",
    "access-control-expose-headers": "X-Rig3D-Patch, X-Rig3D-Watch",
  });
  expect((await headersOf("b.glb")).has("X-Rig3D-Patch")).toBe(false);
  await space.succeeds("pack", "@猫.glb", "-o", "@packed.glb");
  copyFileSync(space.path("packed.glb"), space.path("猫.glb"));
  const { nodes, warnings } = await compile(await webAsset(`${url}models/猫.glb`, { fetch }));
  expect(nodes.names).toEqual((await space.model("packed.glb")).nodes.names);
  expect(warnings.map(({ code }) => code)).toEqual(["patch-already-packed"]);
});

test("a browser shows the page and the refusals, and does not download them", async () => {
  const { url } = await new Workspace().serve("@.");
  const typeOf = async (path: string) => (await fetch(url + path)).headers.get("Content-Type");
  expect(await typeOf("")).toBe("text/html; charset=utf-8");
  expect(await typeOf("models/missing.glb")).toBe("text/plain; charset=utf-8");
});

test("each save is one message: in place, by renaming, or of a new patch", async () => {
  const { gltf, binary, image } = splitPuppet("a.bin", "a.png");
  const space = new Workspace({ "a.gltf": gltf, "a.bin": binary, "a.png": image });
  const { url } = await space.serve("@.");
  await (await fetch(`${url}models/a.gltf`)).text();
  const events = (await fetch(`${url}changes`))
    .body!.pipeThrough(new TextDecoderStream())
    .getReader();
  expect((await events.read()).value).toBe("retry: 1000\n\n");
  const saves = [
    () => ["a.bin", "a.png", "a.bin"].forEach((name) => space.write(name, "changed")),
    () => {
      space.write("a.gltf@", gltf);
      renameSync(space.path("a.gltf@"), space.path("a.gltf"));
    },
    () => space.write("a.gltf.patch.json", patchOf()),
  ];
  for (const save of saves) {
    save();
    expect((await events.read()).value).toBe("data: changed\n\n");
  }
  space.write("notes.txt", "not served");
  const silence = new Promise((resolve) => setTimeout(resolve, 700, "silence"));
  expect(await Promise.race([events.read(), silence])).toBe("silence");
  await events.cancel();
});

test("refuses a missing folder and a port in use", async () => {
  const space = new Workspace({ "a.glb": puppet() });
  await space.refuses(["serve", "@gone", "--port", "0"], /no folder/);
  await space.refuses(["serve", "@a.glb", "--port", "0"], /no folder/);
  const { port } = new URL((await space.serve("@.")).url);
  await space.refuses(["serve", "@.", "--port", port], /is in use/);
});
