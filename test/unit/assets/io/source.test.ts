import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import fc from "fast-check";
import { afterAll, describe, expect, test, vi } from "vitest";
import type { SourceIo } from "../../../../src/assets/io/download.ts";
import { openSource } from "../../../../src/assets/io/source.ts";
import { decodeBase64 } from "../../../../src/core/base64.ts";
import { LIMITS } from "../../../../src/formats/limits.ts";
import { readModel } from "../../../../src/formats/read-model.ts";
import { dataUrl, editGlb, glbToGltf, unpackGlb } from "../../../support/gltf-builder.ts";
import { quadrants } from "../../../support/trait-materials.ts";
import { traitModel } from "../../../support/trait-models.ts";
import { failureOf, read, warningsOf } from "../../formats/reading.ts";

const glb = editGlb(await traitModel("png"), (json) => (json.nodes[0].name = "英雄 100%"));
const expected = await read(glb);
const base64 = Buffer.from(glb).toString("base64");
const gltf = glbToGltf(glb);
const wrapped = (text: string) => text.replace(/.{76}/g, "$&\r\n");
const utf16 = (text: string) => Buffer.from(text, "utf16le");

const noNetwork = () => Promise.reject(new TypeError("offline"));
const load = async (source: string, io: SourceIo = { fetch: noNetwork }) =>
  readModel(await openSource(source, io));

describe("text", () => {
  test.for(
    Object.entries({
      "a data URL": dataUrl(glb),
      "a data URL of the wrong type": dataUrl(glb, "text/plain;charset=utf-8"),
      "a data URL of no type, in capitals": ` DATA:;BASE64,${wrapped(base64)}\n`,
      "a data URL with escaped base64": `data:;base64,${encodeURIComponent(base64)}`,
      "a data URL of escaped text": `data:model/gltf+json,${encodeURIComponent(gltf)}`,
      base64,
      "wrapped base64 with spaces around it": `\u3000 ${wrapped(base64)} \n`,
      "base64 whose line breaks became spaces": base64.replace(/.{76}/g, "$& "),
      "URL-safe base64 without padding": Buffer.from(glb).toString("base64url"),
      "base64 of a .gltf": Buffer.from(gltf).toString("base64"),
      "glTF text": `\ufeff\n ${gltf}\n`,
      "a .gltf with a byte order mark": dataUrl(Buffer.from(`\ufeff${gltf}`)),
      "a .gltf in UTF-16": dataUrl(utf16(`\ufeff${gltf}`)),
      "a .gltf in big-endian UTF-16": dataUrl(utf16(`\ufeff${gltf}`).swap16()),
      "a .gltf in UTF-16 without a mark": dataUrl(utf16(gltf)),
    }),
  )("%s gives the model", async ([, source]) => {
    expect(await load(source)).toEqual(expected);
  });

  test("flat JSON goes to its own reader", async () => {
    const flat = {
      model_id: "m",
      meshes: [{ name: "Leaf", v: [0, 0, 0, 1, 0, 0, 0, 1, 0] }],
      skeletons: {},
    };
    expect((await load(JSON.stringify(flat))).meshes[0].name).toBe("Leaf");
  });

  test.for([
    ["", "empty-source"],
    [" \n ", "empty-source"],
    ["hero", "not-a-model-source"],
    ["eyes", "not-a-model-source"],
    ["Windy day on the hill with a very big red dragon", "not-a-model-source"],
    ["glTF model", "not-a-model-source"],
    ["我的模型", "not-a-model-source"],
    ["C:\\models\\hero.glb", "not-a-model-source"],
    ["__proto__", "not-a-model-source"],
    ["{oops", "broken-json"],
    ["data:", "broken-base64"],
    ["data:;base64,", "empty-file"],
    ["data:;base64,@@", "broken-base64"],
    [`${base64.slice(0, 500)}…`, "broken-base64"],
    [base64.slice(0, 501), "file-cut-short"],
    [btoa("Kaydara FBX Binary  \0"), "fbx-cut-short"],
    ["mtllib cube.mtl\nv 0 0 0", "obj-no-shapes"],
    ["https://", "bad-url"],
  ])("%$ is refused", async ([source, code]) => {
    expect((await failureOf(load(source))).code).toBe(code);
  });

  test("base64 gives back any bytes", () => {
    const sameBytes = (bytes: Uint8Array) => {
      expect(decodeBase64(wrapped(Buffer.from(bytes).toString("base64")))).toEqual(bytes);
    };
    fc.assert(fc.property(fc.uint8Array({ maxLength: 300, size: "max" }), sameBytes), { seed: 1 });
  });
});

describe("URLs", async () => {
  const sideImage = editGlb(glb, (json) => (json.images[0] = { uri: "../贴图/skin.png" }));
  const sideFiles = (buffer: string) => (reply: ServerResponse) =>
    reply.end(glbToGltf(sideImage, buffer));
  const png = await quadrants("png");
  const routes: Record<string, (reply: ServerResponse) => unknown> = {
    "/hero.glb": (reply) => reply.end(glb),
    "/latest": (reply) => reply.writeHead(302, { location: "/a/b/hero.gltf?v=2" }).end(),
    "/a/b/hero.gltf": sideFiles("my%20hero.bin"),
    "/a/b/my hero.bin": (reply) => reply.end(unpackGlb(glb).binary),
    "/a/贴图/skin.png": (reply) => reply.end(png),
    "/no-texture.gltf": sideFiles("a/b/my hero.bin"),
    "/no-bin.gltf": sideFiles("lost.bin"),
    "/page-for-bin.gltf": sideFiles("page"),
    "/local-bin.gltf": sideFiles("file:///hero.bin"),
    "/page": (reply) => reply.end("<!doctype html><p>Not here"),
    "/silent": () => {},
    "/half": (reply) => reply.write(glb.subarray(0, 100)),
    "/dropped": (reply) => reply.write(glb.subarray(0, 100), () => reply.destroy()),
    "/huge": (reply) => reply.writeHead(200, { "content-length": LIMITS.bytes + 1 }).write("glTF"),
  };
  const server = createServer(({ url }, reply) => {
    const route = routes[decodeURIComponent(url!.split("?")[0])];
    return route ? route(reply) : reply.writeHead(404).end();
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  afterAll(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const loadPath = (path: string, more = {}) => load(origin + path, { fetch, ...more });
  const streamOf = (pull: UnderlyingDefaultSource["pull"]) => ({
    fetch: async () => new Response(new ReadableStream({ pull })),
  });

  test("a GLB", async () => {
    expect(await loadPath("/hero.glb")).toEqual(expected);
  });

  test("side files are found beside the address that a redirect ends at", async () => {
    const model = await loadPath("/latest");
    expect(model.meshes).toEqual(expected.meshes);
    expect(model.images).toEqual([{ ...expected.images[0], name: "", uri: "../贴图/skin.png" }]);
  });

  test("a missing texture is a warning that names it", async () => {
    expect(warningsOf(await loadPath("/no-texture.gltf"))).toEqual({
      "image-missing": ["../贴图/skin.png"],
    });
  });

  test.for<[string, RegExp]>([
    ["/nothing.glb", /nothing\.glb: the server answered with error 404/],
    ["/no-bin.gltf", /needs the file "lost\.bin", which is missing/],
    ["/page-for-bin.gltf", /needs the file "page", which is missing/],
    ["/page", /a web page/],
    ["/dropped", /Could not download .*dropped\. Check the URL/],
    ["/huge", /too large/],
  ])("%s says what went wrong", async ([path, sentence]) => {
    expect((await failureOf(loadPath(path))).sentence).toMatch(sentence);
  });

  test("only web addresses are fetched for side files", async () => {
    const spy = vi.fn(fetch);
    expect((await failureOf(loadPath("/local-bin.gltf", { fetch: spy }))).code).toBe(
      "side-file-missing",
    );
    expect(spy.mock.calls.filter(([url]) => !String(url).startsWith(origin))).toEqual([]);
  });

  test.for(["/silent", "/half"])("%s stalls", async (path) => {
    expect((await failureOf(loadPath(path, { stallSeconds: 0.1 }))).code).toBe("download-stalled");
  });

  test("waiting for permission is not a stall, and a refusal fetches nothing", async () => {
    const answer = (allowed: boolean) => ({
      fetch: vi.fn(async () => new Response(glb)),
      canFetch: () => new Promise((resolve) => setTimeout(resolve, 300, allowed)),
      stallSeconds: 0.1,
    });
    expect(await loadPath("/", answer(true))).toEqual(expected);
    const refusing = answer(false);
    expect((await failureOf(loadPath("/", refusing))).code).toBe("download-not-allowed");
    expect(refusing.fetch).not.toHaveBeenCalled();
  });

  test("a fetch that ignores its signal can still be cancelled", async () => {
    const controller = new AbortController();
    const loading = loadPath("/", {
      fetch: () => new Promise(() => {}),
      signal: controller.signal,
    });
    controller.abort();
    expect((await failureOf(loading)).code).toBe("download-cancelled");
  });

  test("a slow download that keeps moving does not stall", async () => {
    vi.useFakeTimers();
    let sent = 0;
    const slow = streamOf(async (stream) => {
      await new Promise((resolve) => setTimeout(resolve, 10_000));
      if (sent < glb.length) stream.enqueue(glb.slice(sent, (sent += 200)));
      else stream.close();
    });
    const loading = loadPath("/", slow);
    await vi.advanceTimersByTimeAsync(600_000).finally(vi.useRealTimers);
    expect(await loading).toEqual(expected);
  });

  test("ten downloads wait their turn in the browser's queue, and a silent server still stalls", async () => {
    vi.useFakeTimers();
    const lanes = Array.from({ length: 6 }, () => Promise.resolve());
    let sent = 0;
    const queued = async () => {
      const lane = sent++ % lanes.length;
      await (lanes[lane] = lanes[lane].then(() => new Promise((done) => setTimeout(done, 10_000))));
      return new Response(glb);
    };
    const loading = Promise.all(Array.from({ length: 10 }, () => loadPath("/", { fetch: queued })));
    const silent = failureOf(loadPath("/", { fetch: () => new Promise(() => {}) }));
    await vi.advanceTimersByTimeAsync(36_000).finally(vi.useRealTimers);
    expect(await loading).toEqual(Array(10).fill(expected));
    expect((await silent).code).toBe("download-stalled");
  });

  test("an endless download stops at the limit", async () => {
    const chunk = new Uint8Array(1_000_000);
    const endless = streamOf((stream) => stream.enqueue(chunk));
    expect(await failureOf(loadPath("/", endless))).toMatchObject({
      code: "limit-bytes",
      count: 257e6,
    });
  });

  test("a server that stalls on many textures is not waited on for each", async () => {
    const images = Array.from({ length: 100 }, (_, at) => ({ uri: `${at}.png` }));
    const main = editGlb(glb, (json) => (json.images = images));
    const spy = vi.fn(() => new Promise(() => {})).mockResolvedValueOnce(new Response(main));
    const model = await loadPath("/", { fetch: spy, stallSeconds: 0.1 });
    expect(warningsOf(model)).toEqual({ "image-missing": ["0.png"] });
    expect(spy.mock.calls.length).toBeLessThan(10);
  });
});
