import { afterEach, beforeAll, expect, it } from "vitest";
import { changedPixels, type Picture } from "../../../../../tools/harness/pixels.ts";
import { openStage } from "../../../../../tools/harness/stage.ts";
import { dataUrl } from "../../../../support/gltf-builder.ts";
import { traitModel } from "../../../../support/trait-models.ts";

function watch() {
  const counts = (window["counts"] = { decoders: 0, opened: 0, written: 0 });
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = ((module, imports) => {
    // Draco's imports are under this name.
    if (imports?.a) counts.decoders++;
    return instantiate(module, imports);
  }) as never;
  const { open } = IDBFactory.prototype;
  IDBFactory.prototype.open = function (...values) {
    counts.opened++;
    return open.apply(this, values);
  };
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...values) {
    counts.written++;
    if (window["full"] === "throws") throw new DOMException("Full", "QuotaExceededError");
    if (window["full"] === "aborts") queueMicrotask(() => this.transaction.abort());
    return put.apply(this, values);
  };
  const answer = (request): Promise<never> =>
    new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  /** Runs `change` on the store and on its first key and record. Gives the keys that are left. */
  window["edit"] = async (change = (..._values) => {}) => {
    const database: IDBDatabase = await answer(open.call(indexedDB, "rig3d-cache"));
    const store = database.transaction("results", "readwrite").objectStore("results");
    database.close();
    const [key]: string[] = await answer(store.getAllKeys());
    const save = (record, at = key) => put.call(store, record, at);
    change({ store, save, record: key && (await answer(store.get(key))) });
    return answer(store.getAllKeys());
  };
}

const SIZE = { width: 96, height: 72, steppedClock: true };
const host = await openStage({ ...SIZE, initScript: watch });
const { page } = host;
const draco = dataUrl(await traitModel("draco"));
const eventually = (read: () => unknown) => expect.poll(read, { timeout: 60_000 });
const counts = () => page.evaluate<Record<string, number>>("counts");
const edit = (change = "") =>
  page.evaluate<string[]>(`edit(({ store, save, record }) => {${change}})`);
const written = () => page.waitForFunction("counts.written > 0");
let expected: Picture;

async function show(SOURCE = draco): Promise<Picture> {
  await host.loadProject();
  await page.evaluate("for (const key in counts) counts[key] = 0");
  await host.runAll([
    ["loadModel", { SOURCE, NAME: "a" }],
    ["draw", { NAME: "a" }],
  ]);
  await host.step();
  expect(await host.run("lastError")).toBe("");
  return host.pixels();
}

/** Checks the picture, and gives the number of decoders that were started for it. */
async function decoders(): Promise<number> {
  expect(changedPixels(await show(), expected)).toBe(0);
  return (await counts()).decoders;
}

/** A busy machine can run out of patience with a sound cache, so this may take several tries. */
async function expectHit(before = async () => {}): Promise<void> {
  const attempt = async () => {
    await before();
    const started = await decoders();
    // Otherwise this write could land in the next test.
    if (started > 0) await written();
    return started;
  };
  await eventually(attempt).toBe(0);
}

async function newPage(): Promise<void> {
  await page.reload();
  await host.module("tools/harness/stage-page.ts", "stagePage");
  const settings = JSON.stringify({ ...SIZE, locale: "en", compiled: true });
  await page.evaluate(
    `void (window.vm = (window.stage = new stagePage.PageStage(${settings})).vm)`,
  );
  await host.loadProject();
  await host.loadExtension(host.url("dist/rig3d.js"));
}

beforeAll(async () => {
  await host.step();
  const blank = await host.pixels();
  expected = await show();
  expect(changedPixels(blank, expected)).toBeGreaterThan(50);
  expect((await counts()).decoders).toBe(1);
  await written();
  expect(await edit()).toHaveLength(1);
});
afterEach(() => expect([...host.errors, ...host.outsideRequests]).toEqual([]));

it("a new page draws the same picture without starting the decoder", () => expectHit(newPage));

it("a model without Draco leaves IndexedDB alone", async () => {
  await show(dataUrl(await traitModel("meshopt")));
  expect((await counts()).opened).toBe(0);
});

it.each([
  ["a flipped bit", "record.bytes[record.bytes.length >> 1] ^= 1; save(record)"],
  ["its end cut off", "save({ ...record, bytes: record.bytes.slice(0, 40) })"],
  ["the wrong shape", "save({ bytes: 'text', stamp: 7 })"],
])("a record with %s is decoded again, and mended", async (_fault, change) => {
  await edit(change);
  expect(await decoders()).toBe(1);
  await written();
  await expectHit();
});

it("the oldest records make room, and so do those of no known size", async () => {
  const keys = await edit(`store.clear();
    save({ stamp: [1, 30e6] }, "old");
    save({ stamp: [2, 30e6] }, "newer");
    save({ stamp: [3, 30e6] }, "newest");
    save({ stamp: "?" }, "unsized");`);
  expect(keys).toHaveLength(4);
  expect(await decoders()).toBe(1);
  await written();
  await eventually(() => edit()).toEqual([expect.stringMatching(/^draco-\d/), "newer", "newest"]);
});

it.each(["throws", "aborts"])("a full cache that %s is only slower", async (how) => {
  await page.evaluate(`window.full = "${how}"`);
  await edit("store.clear()");
  expect(await decoders()).toBe(1);
  await written();
  expect(await edit()).toEqual([]);
});

it.each([
  ["missing", "return undefined"],
  ["forbidden", "throw new DOMException('No', 'SecurityError')"],
  ["hanging", "return { open: () => ({}) }"],
])("a cache that is %s is only slower", async (_fault, resource) => {
  await page.evaluate(
    `void Object.defineProperty(window, "indexedDB", { configurable: true, get() { ${resource} } })`,
  );
  expect(await decoders()).toBe(1);
  expect(await decoders()).toBe(1);
});
