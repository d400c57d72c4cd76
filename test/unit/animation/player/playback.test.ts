import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { PlayMode } from "../../../../src/animation/player/play-clock.ts";
import { hero, keys, stand, withClip } from "../skeletons.ts";

const MARKERS = { start: 0, a: 0.25, b: 1.5, end: 2 };
const model = withClip(
  withClip(hero, "Pose", [keys(0, "translation", [0], [0, 1, 0])], 0),
  "Two",
  [keys(0, "translation", [0, 2], [0, 0, 0, 0, 2, 0])],
  2,
);

function playing(mode: PlayMode, speed = 1) {
  const actor = stand(model);
  for (const [name, time] of Object.entries(MARKERS).reverse()) {
    actor.rig.library.addMarker(actor.clip("Two"), name, time);
  }
  actor.animator.speed = speed;
  actor.animator.play(actor.clip("Two"), mode);
  return actor;
}

describe("modes", () => {
  it.each<[PlayMode, number, number[]]>([
    ["loop", 1, [0.75, 1.5, 0.25, 1, 1.75, 0.5]],
    ["loop", -1, [1.25, 0.5, 1.75, 1, 0.25, 1.5]],
    ["hold", 1, [0.75, 1.5, 2, 2, 2, 2]],
    ["once", -1, [1.25, 0.5, 0, 0, 0, 0]],
    ["pingpong", 1, [0.75, 1.5, 1.75, 1, 0.25, 0.5]],
    ["pingpong", 4, [1, 2, 1, 0, 1, 2]],
  ])("%s at speed %i", (mode, speed, times) => {
    const actor = playing(mode, speed);
    for (const time of times) {
      actor.advance(0.75);
      expect(actor.animator.time).toBe(time);
      expect(actor.skeleton.matrices[13]).toBeCloseTo(time);
    }
  });

  it.each([
    ["hold", 1],
    ["once", 3],
  ] as const)("%s, asked for every frame, finishes %i times", (mode, count) => {
    const actor = playing(mode);
    const events = Array.from({ length: 26 }, () => {
      actor.animator.play(actor.clip("Two"), mode, 0.2);
      return actor.advance(0.25);
    });
    expect(events.flat().filter((name) => name === "finished")).toHaveLength(count);
  });

  it("once goes back to the loop that it interrupted", () => {
    const { animator, clip, advance } = stand();
    animator.play(clip("Idle"));
    animator.play(clip("Jump"), "once", 0.2);
    expect(advance(2)).toEqual(["finished"]);
    expect([animator.clip!.name, animator.main.finished]).toEqual(["Idle", true]);
  });

  it("a held clip plays back when the speed turns, as a door closes", () => {
    const actor = playing("hold");
    actor.advance(5);
    actor.animator.speed = -1;
    expect(actor.advance(1)).toEqual(["b"]);
    expect(actor.animator.main.finished).toBe(false);
    expect(actor.advance(1)).toEqual(["a", "start", "finished"]);
  });

  it("a single pose finishes at once, and loops without a fuss", () => {
    const { animator, clip, advance } = stand(model);
    animator.play(clip("Pose"));
    expect(advance(1)).toEqual([]);
    animator.play(clip("Pose"), "hold");
    expect([advance(0.1), advance(0.1)]).toEqual([["finished"], []]);
  });
});

describe("markers", () => {
  /** Walks the unrolled timeline in quarters of a second. */
  function expected(mode: PlayMode, speed: number, quarters: number) {
    const at = (time: number) =>
      Object.entries(MARKERS).flatMap(([name, t]) => (t === time ? [name] : []));
    let way = speed / 4;
    let time = speed < 0 && mode === "hold" ? 2 : 0;
    const events = at(time);
    for (let step = 0; step < quarters; step++) {
      if (time + way < 0 || time + way > 2) {
        if (mode === "pingpong") way = -way;
        else events.push(...at((time = 2 - time)));
      }
      events.push(...at((time += way)));
      if (mode === "hold" && time === (way > 0 ? 2 : 0)) return [...events, "finished"];
    }
    return mode === "loop" && speed > 0 && time === 2 ? [...events, "start"] : events;
  }

  it("come once each and in order, however time is cut into steps", () => {
    const modes = fc.constantFrom<PlayMode>("loop", "hold", "pingpong");
    const steps = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 12 });
    fc.assert(
      fc.property(modes, fc.constantFrom(1, -1), steps, (mode, speed, quarters) => {
        const actor = playing(mode, speed);
        const total = quarters.reduce((sum, each) => sum + each);
        expect(quarters.flatMap((each) => actor.advance(each / 4))).toEqual(
          expected(mode, speed, total),
        );
      }),
      { seed: 4, numRuns: 150 },
    );
  });

  it.each(["loop", "pingpong"] as const)("are bounded for an absurd step of a %s", (mode) => {
    const actor = playing(mode);
    expect(actor.advance(1e12 + 2.5).length).toBeLessThan(1100);
    expect(actor.animator.time).toBe(mode === "loop" ? 0.5 : 1.5);
    actor.animator.speed = 1e12;
    actor.advance(1e12);
    expect(actor.skeleton.matrices.every(Number.isFinite)).toBe(true);
  });

  it("can be added twice, and while the clip plays", () => {
    const actor = playing("loop");
    actor.advance(0.5);
    for (let times = 0; times < 2; times++)
      actor.rig.library.addMarker(actor.clip("Two"), "new", 0.6);
    expect([actor.advance(0.5), actor.animator.time]).toEqual([["new"], 1]);
    expect(() => actor.rig.library.addMarker(actor.clip("Two"), "late", 3)).toThrow(
      "marker-outside-clip",
    );
  });

  it("of the file outlive a reset, and those of blocks do not", () => {
    const clips = [{ ...model.clips.at(-1)!, markers: [{ name: "own", time: 1 }] }];
    const { rig, animator, advance } = stand({ ...model, clips });
    rig.library.addMarker(clips[0], "added", 0.5);
    animator.play(clips[0]);
    expect(advance(2)).toEqual(["added", "own"]);
    rig.library.reset();
    expect(advance(2)).toEqual(["own"]);
  });

  it("are silent in a clip that is fading out", () => {
    const actor = playing("once");
    actor.advance(0.1);
    actor.animator.play(actor.clip("Idle"), "loop", 5);
    expect(actor.advance(3)).toEqual([]);
  });
});

it("a time of the clip's rounded duration is its last frame, even in a loop", () => {
  const slide = keys(0, "translation", [0, 0.7], [0, 0, 0, 5, 0, 0]);
  const { animator, clip, position } = stand(withClip(hero, "Slide", [slide], Math.fround(0.7)));
  animator.play(clip("Slide"));
  animator.setTime(0.7);
  expect(position(hero.nodes.names[0])).toEqual([5, 0, 0]);
});
