import { join } from "node:path";
import { vec3 } from "gl-matrix";
import { expect, it } from "vitest";
import { openModel } from "../../../src/cli/disk/open-model.ts";
import { boundsOf, posed, type Posed } from "../../unit/formats/fbx/posed.ts";
import type { Exports, Vertices } from "./exports.ts";

const MAX_ERROR = 0.001;

/** The furthest that a vertex of either is from one of the other, as a share of the longest side. */
function distanceBetween(actual: Posed["vertices"], truth: Vertices): number {
  const ours = Object.values(actual).flat();
  const numbers = Object.values(truth).flat();
  const theirs = numbers.flatMap((_, at) => (at % 3 ? [] : [numbers.slice(at, at + 3)]));
  const furthest = (from: number[][], to: number[][]) =>
    Math.max(...from.map((point) => Math.min(...to.map((other) => vec3.distance(point, other)))));
  const box = boundsOf(theirs);
  const size = Math.max(...[0, 1, 2].map((axis) => box[axis + 3] - box[axis]));
  return Math.max(furthest(ours, theirs), furthest(theirs, ours)) / size;
}

/** What Blender's own FBX and OBJ exporters write must look as it does in Blender. */
export function fbxTests(exports: () => Exports): void {
  it.for([".fbx", ".obj"])("Blender's own %s files agree with it", async (ending) => {
    const scenes = Object.entries(exports().report.otherFormats);
    expect(scenes.length).toBeGreaterThan(0);
    for (const [name, poses] of scenes) {
      const { model } = await openModel(join(exports().folder, name + ending), {});
      // An OBJ file holds only the last of the poses.
      for (const { time, vertices } of ending === ".obj" ? poses.slice(-1) : poses) {
        const actual = posed(model, model.clips[0]?.fileName, time).vertices;
        expect
          .soft(distanceBetween(actual, vertices), `${name} at ${time}`)
          .toBeLessThan(MAX_ERROR);
      }
    }
  });
}
