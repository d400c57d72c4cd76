import { describe, expect, it } from "vitest";
import { stand } from "../skeletons.ts";

/** A blend with clips at these places, and the weights that it gives them, in the same order. */
function blendOf(places: number[][], clips = places.map(() => "Walk")) {
  const actor = stand();
  const { library } = actor.rig;
  places.forEach(([x, y], index) => library.putInBlend("go", actor.clip(clips[index]), x, y));
  const blend = library.blends.get("go")!;
  const sampler = ([x, y]: number[]) =>
    actor.animator.main.current!.samplers[
      blend.points.findIndex((point) => point.x === x && point.y === y)
    ];
  const weights = () => places.map((place) => Math.round(sampler(place).weight * 1e6) / 1e6);
  const at = (x: number, y: number) => (actor.animator.playBlend(blend, x, 0, y), weights());
  return { ...actor, blend, sampler, weights, at };
}

// prettier-ignore
const CROSS = [[0, 0], [0, 2], [1, 0], [0, -1], [-1, 0]];

describe("a 2D blend", () => {
  it.each([
    [0, 0, [1, 0, 0, 0, 0]],
    [0, 1, [0.5, 0.5, 0, 0, 0]],
    [0.25, 0.5, [0.5, 0.25, 0.25, 0, 0]],
    [-0.2, -0.7, [0.1, 0, 0, 0.7, 0.2]],
    // Outside, the nearest place on the edge counts: 0.5, -0.5 and 0.4, 1.2.
    [3, -3, [0, 0, 0.5, 0.5, 0]],
    [2.4, 2.2, [0, 0.6, 0.4, 0, 0]],
    [0, 1e300, [0, 1, 0, 0, 0]],
  ])("weighs the clips around %d, %d", (x, y, weights) => {
    expect(blendOf(CROSS).at(x, y)).toEqual(weights);
  });

  it("joins near points, and not those across a thin diamond", () => {
    // prettier-ignore
    expect(blendOf([[-4, 0], [4, 0], [0, 1], [0, -1]]).at(1, 0)).toEqual([0, 0.25, 0.375, 0.375]);
  });

  it("works with points on a line, and with one point", () => {
    // prettier-ignore
    expect(blendOf([[0, 3], [0, 1], [0, 0]]).at(5, 1.5)).toEqual([0.25, 0.75, 0]);
    expect(blendOf([[1, 1]]).at(5, -2)).toEqual([1]);
  });

  it("has no jumps on a grid, and its weights give back the place", () => {
    const grid = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y]));
    const { at } = blendOf(grid);
    let last = at(0, 0);
    for (let turn = 0; turn < 20; turn += 0.01) {
      const place = [Math.sin(turn) * turn * 0.05, Math.cos(turn) * turn * 0.05];
      const weights = at(place[0], place[1]);
      for (const axis of [0, 1]) {
        const mean = weights.reduce((sum, weight, index) => sum + weight * grid[index][axis], 0);
        expect(mean).toBeCloseTo(place[axis], 4);
      }
      expect(Math.max(...weights.map((each, i) => Math.abs(each - last[i])))).toBeLessThan(0.02);
      last = weights;
    }
  });

  it("keeps its cycles in step, and glides in a straight line", () => {
    const names = ["Idle", "Run", "Walk", "Walk", "Walk"];
    const { at, advance, duration, sampler, animator, blend, weights } = blendOf(CROSS, names);
    at(0.5, 1);
    advance(((duration("Run") + duration("Walk")) / 2) * 1.25);
    expect(sampler(CROSS[1]).cursor.time).toBeCloseTo(duration("Run") / 4, 5);
    expect(sampler(CROSS[2]).cursor.time).toBeCloseTo(duration("Walk") / 4, 5);
    animator.playBlend(blend, -0.5, 1, 0);
    advance(0.5);
    expect(weights()).toEqual([0.75, 0.25, 0, 0, 0]);
  });

  it("refuses a place too many or too far, and stays as it was", () => {
    const { rig, clip, blend } = blendOf(Array.from({ length: 32 }, (_, x) => [x, x % 3]));
    const put = (name: string, y: number) => () => rig.library.putInBlend(name, clip("Run"), 0, y);
    expect(put("go", 9)).toThrow("blend-too-large");
    expect(put("far", 1e200)).toThrow("blend-too-large");
    expect([...rig.library.blends.values()]).toEqual([blend]);
  });

  it("starts at a phase", () => {
    const { animator, blend, duration, advance, sampler } = blendOf(CROSS);
    animator.start(blend, "loop", 0, 0.25);
    animator.speed = 2;
    advance(duration("Walk") / 4);
    expect(sampler(CROSS[0]).cursor.time).toBeCloseTo(duration("Walk") * 0.75, 6);
  });
});
