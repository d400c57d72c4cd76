import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { importFiles } from "../../../../src/assets/import/import-files.ts";
import { storedSize } from "../../../../src/assets/store/sharing.ts";
import * as stores from "../../../../src/assets/store/store.ts";
import { dataUrl, glbToGltf } from "../../../support/gltf-builder.ts";
import { projectJson } from "../../cli/fixtures.ts";
import { asBytes, compileStored, type Files, largePng, piece, storeOf, treeOf } from "../kit.ts";

const { bytesOf, fileNamed, fileOf, putFiles, readStore, removeFile, renameFile, savedStore } =
  stores;

const SIZE = 400_001;
const picture = largePng(SIZE);
const textOf = (store) => JSON.stringify(savedStore(store));
const reopened = (store) => readStore(JSON.parse(textOf(store)));
const copiesIn = (store) => Math.floor((textOf(store).length * 0.75) / SIZE);
const holds = (store, name, bytes) =>
  Buffer.from(bytesOf(fileNamed(store, name)!)).equals(asBytes(bytes));

function fbxWith(name: string) {
  const length = Buffer.alloc(4);
  length.writeUInt32LE(SIZE);
  return Buffer.concat(
    [`Kaydara FBX Binary  ${name}\x07ContentR`, length, picture, name].map((part) =>
      Buffer.from(part),
    ),
  );
}

describe("120 pieces take the room of one picture", () => {
  it.each<[string, Uint8Array | string, Files]>([
    ["beside them", "../atlas.png", { "kit/atlas.png": picture }],
    ["inside each", picture, {}],
  ])("that is %s", async (_where, source, others) => {
    const files = Object.fromEntries(
      Array.from({ length: 120 }, (_, at) => [
        `kit/models/${at}.glb`,
        piece("x".repeat(at), source),
      ]),
    );
    const { groups } = await importFiles(treeOf({ ...files, ...others }), () => {});
    const store = reopened(putFiles(readStore(undefined), groups.flat()));
    expect(store.files).toHaveLength(120);
    expect(copiesIn(store)).toBe(1);
    expect(storedSize(store.files)).toBeLessThan(
      SIZE + 120 * piece("x".repeat(120), new Uint8Array(100)).length,
    );
    for (const at of [0, 1, 2, 119]) {
      expect(holds(store, `${at}.glb`, files[`kit/models/${at}.glb`])).toBe(true);
      const { images } = await compileStored(store, `${at}.glb`);
      expect(Buffer.from(images[0].bytes).equals(picture)).toBe(true);
    }
  });
});

it.each<[string, (name: string) => Uint8Array | string, number]>([
  ["a .gltf", (name) => glbToGltf(piece(name, dataUrl(picture, "image/png"))), 4 / 3],
  ["a binary FBX", fbxWith, 1],
  [
    "an ASCII FBX",
    (name) => `; FBX ${name}\nContent: ,\n "${Buffer.from(picture).toString("base64")}"\n`,
    4 / 3,
  ],
])("a picture inside %s is shared", (_format, make, growth) => {
  const files = { a: make("a"), b: make("bb"), c: make("ccc") };
  const store = reopened(storeOf(files));
  expect(storedSize(store.files)).toBeLessThan(SIZE * growth + 10_000);
  for (const [name, bytes] of Object.entries(files)) expect(holds(store, name, bytes)).toBe(true);
});

it("sharing follows adding, renaming, replacing and deleting", () => {
  const [a, b, other] = [piece("a", picture), piece("bb", picture), piece("a", largePng(SIZE))];
  const put = (store, name, bytes) => reopened(putFiles(store, [fileOf(name, bytes)]));
  let store = put(put(reopened(storeOf({ a })), "b", b), "atlas.png", picture);
  expect([store.version, copiesIn(store)]).toEqual([2, 1]);
  expect(stores.kindOf(fileNamed(store, "atlas.png")!)).toBe("image");
  store = put(reopened(renameFile(store, "b", "c")), "a", other);
  expect(copiesIn(store)).toBe(2);
  expect([holds(store, "a", other), holds(store, "c", b)]).toEqual([true, true]);
  // Once nothing is shared, every release can read the store again.
  expect(savedStore(removeFile(store, "atlas.png"))).toEqual({
    version: 1,
    files: [fileOf("a", other), fileOf("c", b)],
  });
});

it("the first release's store is saved as it was, and opens whole after it gains a kit", async () => {
  const sb3 = readFileSync("test/fixtures/release-1/stored-model.sb3");
  const released = projectJson(sb3).extensionStorage.rig3d;
  expect(JSON.stringify(savedStore(putFiles(readStore(released), [])))).toBe(
    JSON.stringify(released),
  );
  const [first] = released.files;
  const kit = [
    { ...first, name: "copy.glb" },
    ...["a", "bb"].map((name) => fileOf(name, piece(name, picture))),
  ];
  const store = reopened(putFiles(readStore(released), kit));
  expect(store.version).toBe(2);
  for (const { name, data } of released.files)
    expect(holds(store, name, Buffer.from(data, "base64"))).toBe(true);
  expect(await compileStored(store, first.name)).toEqual(
    await compileStored(readStore(released), first.name),
  );
});

it("version 2 is read as the manual describes it, and keeps unknown keys", () => {
  const files = [
    { name: "a", data: ["YQ==", 1, 0], kind: "later", sideFiles: [{ name: "b", data: [1] }] },
  ];
  const store = readStore({ version: 2, files, shared: ["ZA==", "YmM="], note: 1 });
  expect(savedStore(store)).toEqual({
    version: 1,
    files: [
      { name: "a", data: btoa("abcd"), kind: "later", sideFiles: [{ name: "b", data: "YmM=" }] },
    ],
    note: 1,
  });
});

it.each([[[1]], [[-1]], [[0.5]], [[]], [[[0]]], [[null]], [0]])(
  "the data %j is malformed",
  (data) => {
    const files = [{ name: "a", data }];
    expect(() => readStore({ version: 2, files, shared: ["AAAA"] })).toThrow("store-malformed");
  },
);

it("a part that is named many times cannot ask for a huge file", () => {
  const files = [{ name: "a", data: new Array(1000).fill(0) }];
  const store = readStore({ version: 2, files, shared: ["A".repeat(1e6)] });
  expect(() => bytesOf(store.files[0])).toThrow("limit-bytes");
});
