import { describe, expect, test, vi } from "vitest";
import { compile } from "../../../../src/assets/compile.ts";
import { folderAsset } from "../../../../src/assets/io/folder-asset.ts";
import { patchMessages } from "../../../../src/assets/patch/problems.ts";
import { describeProblem, translatorFor } from "../../../../src/core/wording.ts";
import { Scene } from "../../../../src/world/scene.ts";
import { GltfBuilder, glbToGltf } from "../../../support/gltf-builder.ts";
import { read, warningsOf } from "../../formats/reading.ts";

/** As Blender exports objects: a clip for each, which rises by 2. "Late" also holds A still. */
function perObject() {
  const file = new GltfBuilder();
  const [a, b] = ["A", "B"].map((name) => file.node({ name }));
  const rise = (node, times) =>
    ({ node, path: "translation", times, values: [0, 0, 0, 0, 2, 0] }) as const;
  file.clip("Early", [rise(a, [0, 1])]);
  file.clip("Late", [rise(b, [1, 3]), { ...rise(a, [1, 3]), values: Array(6).fill(0) }]);
  return file.glb();
}

const textOf = (...edits) => JSON.stringify({ version: 1, edits });

async function patched(patch: string | Uint8Array, more = {}) {
  const files = { "a.glb": perObject(), "a.glb.patch.json": Buffer.from(patch), ...more };
  return compile(await folderAsset("a.glb", async (path) => files[path]));
}

const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const spansOf = ({ clips }) => clips.map(({ name, start, end }) => `${name} ${start}-${end}`);

function heights(scene, clip, time) {
  const { skeleton } = scene.actors.get("a");
  skeleton.animator.play(skeleton.rig.findClip(clip), "hold");
  skeleton.animator.setTime(time);
  return [skeleton.matrices[13], skeleton.matrices[29]];
}

describe("joining", () => {
  test("plays each clip at its own times, with its markers, and a still channel gives way", async () => {
    const model = await patched(
      textOf(
        { op: "marker", clip: "Late", name: "top", time: 3 },
        { op: "join", name: "All" },
        { op: "join", clips: ["Late"], name: "One" },
        { op: "join", clips: ["Lat"], name: "None" },
        { op: "join", name: "Early" },
      ),
    );
    expect(codesOf(model)).toEqual(["patch-no-match", "patch-name-taken"]);
    expect(spansOf(model).slice(2)).toEqual(["All 0-3", "One 1-3"]);
    expect(model.clips[2].markers).toEqual([{ name: "top", time: 3 }]);
    const scene = new Scene();
    scene.addModel("a", model);
    expect([heights(scene, "All", 0.5), heights(scene, "All", 2)]).toEqual([
      [1, 0],
      [2, 1],
    ]);
  });

  test("by a block is safe to repeat, keeps the file's clips, and outlasts a reload", async () => {
    const scene = new Scene();
    const { library } = scene.addModel("a", await read(perObject())).rig;
    expect([library.join("all", []), library.join("all", [])]).toEqual([true, false]);
    expect(library.join("all", [library.clipNamed("all"), library.clips[0]])).toBe(false);
    expect(() => library.join("Early", [])).toThrow(
      expect.objectContaining({ code: "join-name-taken" }),
    );
    scene.addModel("a", await read(perObject()));
    expect(heights(scene, "all", 2)).toEqual([2, 1]);
  });
});

test("a clip starts at its first key, unless the patch keeps its lead-in", async () => {
  expect(spansOf(await patched(textOf()))).toEqual(["Early 0-1", "Late 1-3"]);
  for (const edit of [{ op: "keepLeadIn" }, { op: "keepLeadIn", clip: "Late" }])
    expect(spansOf(await patched(textOf(edit)))).toEqual(["Early 0-1", "Late 0-3"]);
  expect(spansOf(await patched(textOf({ op: "keepLeadIn", clip: "Early" })))[1]).toBe("Late 1-3");
});

test("an edit does not read the channels of the clips that earlier edits made", async () => {
  const reads = async (count) => {
    const cuts = Array.from({ length: count }, (_, at) => ({
      op: "cut",
      clip: "Early",
      name: `c${at}`,
      from: 0,
      to: 1,
    }));
    const length = vi.spyOn(Object.getPrototypeOf(Float32Array.prototype), "length", "get");
    await patched(textOf(...cuts));
    const { calls } = length.mock;
    length.mockRestore();
    return calls.length;
  };
  expect(await reads(400)).toBeLessThan(4 * (await reads(100)));
});

describe("a file that is not UTF-8", () => {
  const rename = textOf({ op: "rename", clip: "Early", to: "NAME" });
  const saved = (name) => Buffer.from(rename.replace("NAME", name), "latin1");

  test.for([
    ["Windows-1252", "Saut\xe9"],
    ["GBK", "\xc5\xdc\xb2\xbd"],
  ])("is warned of, in %s, also where it is included", async ([, name]) => {
    const [warning] = (await patched(saved(name))).warnings;
    expect(describeProblem(warning, patchMessages, translatorFor("en"))).toMatch(
      /"a.glb.patch.json".*save it with the encoding UTF-8/,
    );
    const including = await patched('{"version":1,"include":["b.json"]}', {
      "b.json": saved(name),
    });
    expect(including.warnings).toEqual([{ code: "patch-not-utf8", values: { patch: "b.json" } }]);
  });

  test("is named as the cause where half of a character breaks the JSON", async () => {
    await expect(patched(saved("\x95\x5c"))).rejects.toMatchObject({ code: "patch-not-utf8" });
  });

  test("is told from Unicode with the same names", async () => {
    const text = `\ufeff${rename.replace("NAME", "跑步\ufffd")}`;
    for (const encoding of ["utf8", "utf16le"] as const)
      expect(codesOf(await patched(Buffer.from(text, encoding)))).toEqual([]);
  });

  test("is warned of as a .gltf too", async () => {
    const text = glbToGltf(perObject()).replace("Early", "Saut\xe9");
    expect(warningsOf(await read(Buffer.from(text, "latin1")))).toEqual({
      "names-garbled": ["Saut\ufffd"],
    });
  });
});
