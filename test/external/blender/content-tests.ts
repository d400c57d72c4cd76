import { vec3 } from "gl-matrix";
import { PNG } from "pngjs";
import { describe, expect, it } from "vitest";
import type { FlatJson } from "../../support/flat-builder.ts";
import { type Exports, SCENES } from "./exports.ts";

const named = (items: FlatJson[], name: string) => items.find((item) => item.name === name)!;
const pixelsOf = (file: FlatJson, name: string) => [
  ...PNG.sync.read(Buffer.from(named(file.images, name).data, "base64")).data,
];
const bonesOf = (file: FlatJson, mesh: string) =>
  named(file.meshes, mesh).handles.map((bone: number) => file.skeletons.bone_names[bone]);

/** What the files hold, beyond where their vertices go. */
export function contentTests(exports: () => Exports): void {
  const file = (scene: string) => exports().file(scene);

  describe("meshes", () => {
    it("keep whole names, and get UVs where they have none", () => {
      const { meshes, skeletons, model_id } = file("no_uvs_and_no_bones");
      expect(meshes).toMatchObject([
        { name: "Cube.001", mat: "Default", tex: "None", handles: [0], uv: Array(144).fill(0) },
        { name: "Cube.002" },
      ]);
      expect([skeletons.bone_count, model_id]).toEqual([0, "no_uvs_and_no_bones"]);
    });

    it("face outwards, even when mirrored", () => {
      const { v, n } = named(file("no_uvs_and_no_bones").meshes, "Cube.002");
      for (let at = 0; at < v.length; at += 9) {
        const [a, b, c] = [0, 3, 6].map((from) => v.slice(at + from, at + from + 3));
        const face = vec3.cross([], vec3.subtract([], b, a), vec3.subtract([], c, a));
        expect(vec3.angle(face, n.slice(at, at + 3))).toBeLessThan(0.001);
        expect(vec3.dot(face, vec3.subtract([], a, [2, 0, -1]))).toBeGreaterThan(0);
      }
    });

    it("follow only bones that deform, heaviest first", () => {
      const json = file("groups_that_are_not_bones");
      expect(bonesOf(json, "Body")).toEqual(["Root", "Arm", "Hand"]);
      const { b_wt } = json.meshes[0];
      for (let at = 0; at < b_wt.length; at += 4) {
        const weights: number[] = b_wt.slice(at, at + 4);
        expect(weights).toEqual([...weights].sort((a, b) => b - a));
        expect(weights.reduce((a, b) => a + b)).toBeCloseTo(1, 5);
      }
    });

    it("follow their parent bone, their object or nothing where they have no weights", () => {
      const json = file("attachments");
      expect(["Body", "Sword", "Gem", "Rock"].map((mesh) => bonesOf(json, mesh))).toEqual([
        ["Root", "Arm", "Hand", "Rig"],
        ["Hand"],
        ["Hand"],
        ["Static"],
      ]);
    });

    it("can have their shape keys frozen", () => {
      const { meshes, animations } = file("frozen");
      expect([meshes[0].morphs, Object.keys(animations)]).toEqual([undefined, ["Hop"]]);
      const heights = meshes[0].v.filter((_: number, at: number) => at % 3 === 1);
      expect(Math.min(...heights)).toBeCloseTo(-0.3, 5);
    });

    it("keep a shape key's value unless an action keys it", () => {
      expect(file("shape_keys").meshes[0].morphs).toMatchObject([
        { name: "Bulge", weight: 0 },
        { name: "Fixed", weight: 0.5 },
        { name: "Driven", weight: 0 },
      ]);
    });
  });

  describe("materials", () => {
    it("split a mesh, and name the base colour's picture", () => {
      const json = file("several_materials");
      expect(json.meshes).toMatchObject([
        { name: "Body_Painted", mat: "Painted", tex: "Stripes", material: 0, v: { length: 540 } },
        { name: "Body_Plain", mat: "Plain", tex: "None", material: 1, v: { length: 108 } },
      ]);
      expect(json.materials).toMatchObject([
        { color: [1, 1, 1, 1], color_texture: { image: 0, filter: "nearest", wrap: "repeat" } },
        { color: [0, 1, 0, 1] },
      ]);
      // Pictures and V both count from the top, where the tube is blue.
      expect(pixelsOf(json, "Stripes").slice(4, 12)).toEqual([0, 0, 255, 255, 255, 0, 0, 255]);
      const { v, uv } = json.meshes[0];
      for (let at = 0; at < v.length / 3; at++)
        expect(uv[at * 2 + 1]).toBeCloseTo(1 - v[at * 3 + 1] / 3, 5);
    });

    it("carry pictures, transparency, glow and vertex colours", () => {
      const json = file("material_kinds");
      expect(json.materials).toMatchObject([
        { name: "Packed", color_texture: { image: 0 }, double_sided: true },
        { name: "Lost" },
        { name: "Unlit", unlit: true, color_texture: { image: 1 } },
        { name: "Glass", alpha_mode: "BLEND", color: [0.8, 0.8, 0.8, 0.25], double_sided: false },
        { name: "Colored", color: [1, 1, 1, 1] },
        { name: "Glowing", emissive: [1, 0, 0], emissive_strength: 2 },
      ]);
      expect(pixelsOf(json, "Packed").slice(4, 12)).toEqual([255, 0, 0, 255, 0, 255, 0, 255]);
      expect(Math.abs(pixelsOf(json, "Grey")[0] - 127.5)).toBeLessThan(1);
      expect(Math.max(...named(json.meshes, "Packed").uv)).toBe(3);
      expect(named(json.meshes, "Colored").col.slice(0, 4)).toEqual([0.25, 0.5, 1, 1]);
    });
  });

  describe("bones", () => {
    it("rest where Blender has them, with only the root turned to Y up", () => {
      const { all_bind_matrices: matrices, parent_indices } = file("several_actions").skeletons;
      expect(parent_indices).toEqual([-1, 0, 1]);
      const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 3));
      expect(matrices.slice(4, 7)).toEqual(near(0, 0.995, -0.0995));
      expect(matrices.slice(28, 31)).toEqual(near(0, 1.005, 0));
    });

    it("keep any name, in ASCII text", () => {
      expect(file("chinese_names").skeletons.bone_names).toEqual(["根", '手臂 "左"', "__proto__"]);
      expect(exports().text("chinese_names.json")).toMatch(/^[ -~]+$/);
    });

    it("of two armatures make one skeleton", () => {
      expect(file("two_armatures").skeletons).toMatchObject({
        bone_names: ["Root", "Arm", "Hand", "Pet/Root", "Pet/Arm", "Pet/Hand"],
        parent_indices: [-1, 0, 1, 1, 3, 4],
      });
    });

    it("can be limited to those that deform", () => {
      expect(file("deform_bones_only").skeletons.bone_names).toEqual(["Root", "Hand"]);
    });
  });

  describe("animations", () => {
    it("are timed by the whole frame rate, and a single pose lasts a frame", () => {
      expect(file("ntsc").animations.Bend.duration).toBeCloseTo(30.5 / 29.97, 5);
      expect(file("several_actions").animations.Pose).toMatchObject({
        duration: 0.041667,
        tracks: [{ b_idx: 2, times: [0, 0.041667] }],
      });
    });

    it("have no keys that change nothing", () => {
      const { tracks } = file("several_actions").animations.Wait;
      expect(tracks).toMatchObject([{ b_idx: 2, times: [0, 0.375, 0.416667, 0.791667] }]);
      expect(tracks[0].s).toBeUndefined();
    });

    it("cost one evaluation a frame, and one to go back", () => {
      const { framesEvaluated, clips } = exports().report.scenes.scale_inheritance;
      expect(framesEvaluated).toBe(clips.flatMap((clip) => clip.poses).length + 1);
    });

    it("carry pose markers", () => {
      expect(file("several_actions").animations.Bend.markers).toEqual([
        { name: "Hit", time: 0.25 },
      ]);
    });
  });

  describe("mistakes", () => {
    it("are explained, and leave an earlier file alone", () => {
      expect(exports().report.mistakes).toMatchObject({
        empty: expect.stringContaining("nothing to export"),
        noFolder: expect.stringMatching(/Could not write .*model\.json/),
        diskFull: expect.stringContaining("No space left"),
        tooLong: expect.stringContaining("Bend needs 499999 samples"),
        notFinite: expect.stringContaining("not a finite number"),
      });
      expect(exports().report.mistakes.left).toEqual({ "earlier.json": "earlier" });
    });

    it("get a warning where the file can only come close", () => {
      const { mistakes, scenes } = exports().report;
      expect(mistakes.approximate).toMatch(/Preserve Volume.*more than 4 bones.*moves apart/);
      expect(SCENES.flatMap((scene) => scenes[scene].warnings)).toEqual([
        expect.stringContaining("picture Lost could not be read"),
      ]);
    });
  });
}
