import { describe, expect, it } from "vitest";
import { isFlat } from "../../../../src/formats/flat/flat-file.ts";
import { readFlat } from "../../../../src/formats/flat/read-flat.ts";
import { readModel } from "../../../../src/formats/read-model.ts";
import { aboutZ, flatArm, flatMesh, flatSkeleton } from "../../../support/flat-builder.ts";
import { posedCorners } from "./posed-corners.ts";

const near = (values: ArrayLike<number>) => Array.from(values, (value) => expect.closeTo(value, 4));
const swung = (json: unknown, time: number) => posedCorners(readFlat(json), "Swing", time)[0];

const AT_REST = near([0, 1, 0, 1, 1, 0, 0, 2, 0]);
const SWUNG = near([0, 3, 0, 0, 4, 0, -1, 3, 0]);

describe("playing flat JSON", () => {
  it("applies a track to the rest pose, in the bone's own frame", () => {
    expect(posedCorners(readFlat(flatArm()))[0]).toEqual(AT_REST);
    expect(swung(flatArm(), 0)).toEqual(AT_REST);
    expect(swung(flatArm(), 1)).toEqual(SWUNG);
    const half = Math.SQRT1_2;
    expect(swung(flatArm(), 0.5)).toEqual(near([0, 2, 0, half, 2 + half, 0, -half, 2 + half, 0]));
  });

  it("takes a child before its parent", () => {
    const json = flatArm();
    json.skeletons = flatSkeleton([
      { name: "Tip", parent: 1, at: [1, 0, 0] },
      { name: "Root", turn: aboutZ(90) },
    ]);
    json.meshes[0].handles = [0];
    json.animations.Swing.tracks[0].b_idx = 0;
    expect(swung(json, 1)).toEqual(SWUNG);
    const { names, inFileOrder } = readFlat(json).nodes;
    expect([...inFileOrder].map((node) => names[node])).toEqual(["Tip", "Root", "Flag"]);
  });

  it("scales after turning", () => {
    const json = flatArm();
    json.animations.Swing.tracks[0].s = [1, 1, 1, 2, 3, 1];
    expect(swung(json, 1)).toEqual(near([0, 3, 0, 0, 6, 0, -2, 3, 0]));
  });

  it("follows a rest matrix that scales and mirrors", () => {
    const json = flatArm();
    json.skeletons.all_bind_matrices.splice(16, 12, -2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0);
    expect(swung(json, 0)).toEqual(AT_REST);
    expect(swung(json, 1)).toEqual(near([0, -3, 0, 0, -4, 0, 1, -3, 0]));
  });

  it("holds a STEP key", () => {
    const json = flatArm();
    json.animations.Swing.tracks[0].interpolation = "STEP";
    expect(swung(json, 0.9)).toEqual(AT_REST);
  });

  it("holds the one key of a clip without duration", () => {
    const json = flatArm();
    const tracks = [{ b_idx: 1, t: [2, 0, 0], r: aboutZ(90), times: [0] }];
    json.animations.Swing = { duration: 0, tracks };
    for (const time of [0, 3, -1]) expect(swung(json, time)).toEqual(SWUNG);
  });

  it("uses a bone's first track, and skips a track without keys", () => {
    const json = flatArm();
    json.animations.Swing.tracks.push(
      { b_idx: 1, t: [9, 9, 9], times: [0] },
      { b_idx: 0, times: [] },
    );
    expect(swung(json, 1)).toEqual(SWUNG);
  });

  it("shows a file without bones", () => {
    const model = readFlat({
      ...flatArm(),
      skeletons: flatSkeleton([]),
      animations: undefined,
      meshes: [flatMesh("Flag", flatArm().meshes[0].v)],
    });
    expect(model.skins).toEqual([]);
    expect(posedCorners(model)[0]).toEqual(AT_REST);
  });

  it("normalises weights", () => {
    const json = flatArm();
    json.meshes[0].b_wt = [3, 1, 0, 0, 0, 0, 0, 0, 0.5, -1, 0, 0];
    const { weights } = readFlat(json).meshes[0].primitives[0];
    expect([...weights!]).toEqual([0.75, 0.25, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]);
  });

  it("morphs only the listed corners", () => {
    const json = flatArm();
    json.meshes[0].morphs = [{ name: "Stretch", weight: 0.5, corners: [1], v: [2, 0, 0] }];
    json.animations.Swing = { morph_tracks: [{ mesh: 0, times: [0, 2], weights: [0, 2] }] };
    expect(posedCorners(readFlat(json))[0]).toEqual(near([0, 1, 0, 2, 1, 0, 0, 2, 0]));
    expect(swung(json, 2)).toEqual(near([0, 1, 0, 5, 1, 0, 0, 2, 0]));
  });
});

describe("a file without normals", () => {
  /** Two squares that meet along the Y axis, the second folded back by an angle. */
  function folded(degrees: number) {
    const [x, z] = [Math.cos((degrees * Math.PI) / 180), -Math.sin((degrees * Math.PI) / 180)];
    const left = [-1, 0, 0, 0, 0, 0, 0, 1, 0, -1, 0, 0, 0, 1, 0, -1, 1, 0];
    const right = [0, 0, 0, x, 0, z, x, 1, z, 0, 0, 0, x, 1, z, 0, 1, 0];
    const json = { ...flatArm(), meshes: [flatMesh("Sheet", [...left, ...right])] };
    return readFlat(json).meshes[0].primitives[0];
  }

  it("is smooth over a gentle fold", () => {
    const { positions, normals, indices } = folded(30);
    expect([indices.length, positions.length / 3]).toEqual([12, 6]);
    const half = (15 * Math.PI) / 180;
    expect([...normals!.subarray(3, 6)]).toEqual(near([Math.sin(half), 0, Math.cos(half)]));
  });

  it("keeps a sharp edge", () => {
    const { positions, normals } = folded(90);
    expect(positions.length / 3).toBe(8);
    expect([...normals!.subarray(3, 6)]).toEqual(near([0, 0, 1]));
  });
});

describe("names", () => {
  it("lets a mesh share a bone's name without a warning", () => {
    const json = flatArm();
    json.meshes[0].name = "Tip";
    const model = readFlat(json);
    expect([model.nodes.names, model.warnings]).toEqual([["Root", "Tip", "Tip_2"], []]);
  });

  it("gives meshes that name one material the same one", () => {
    const json = flatArm();
    json.meshes = ["Skin", "__proto__", "Skin"].map((mat, at) => ({
      ...json.meshes[0],
      name: `m${at}`,
      mat,
    }));
    const { meshes, materials } = readFlat(json);
    expect(materials.map(({ name }) => name)).toEqual(["Skin", "__proto__"]);
    expect(meshes.map(({ primitives }) => primitives[0].material)).toEqual([0, 1, 0]);
  });
});

describe("recognising flat JSON", () => {
  it("goes by content", () => {
    const { meshes } = flatArm();
    expect([flatArm(), { meshes }].map(isFlat)).toEqual([true, true]);
    const others = [{ asset: {}, meshes }, { meshes: [{ primitives: [] }] }, [], null, "text"];
    expect(others.filter(isFlat)).toEqual([]);
  });

  it.each([
    ["compact", JSON.stringify(flatArm())],
    ["with a byte order mark", `\ufeff${JSON.stringify(flatArm())}`],
    ["pretty-printed", `${JSON.stringify(flatArm(), null, "\t").replaceAll("\n", "\r\n")}\r\n`],
  ])("reads it %s", async (_, text) => {
    expect(await readModel({ bytes: new TextEncoder().encode(text) })).toEqual(readFlat(flatArm()));
  });
});
