import { describe, expect, it } from "vitest";
import { frame, gap, hero, keys, reexported, stand, withClip } from "../skeletons.ts";

const STRIDE = 0.96;
const hips = hero.nodes.names.indexOf("Hips");
const lunging = withClip(
  hero,
  "Lunge",
  [keys(hips, "translation", [0, 1, 2], [0, 1, 0, 0, 1, 0, 3, 1, 0])],
  2,
);

describe.each([
  ["a plain rig", lunging],
  ["a Z-up armature of scale 0.01", reexported(lunging)],
])("root motion on %s", (_, model) => {
  function mover(clip = "WalkForward") {
    const actor = stand(model);
    actor.animator.rootMotion = "move";
    actor.animator.play(actor.clip(clip));
    const go = (...steps: number[]) =>
      steps.reduce(
        (sum, seconds) => {
          actor.advance(seconds);
          return sum.map((value, axis) => value + actor.animator.travelled![axis]);
        },
        [0, 0, 0],
      );
    return { ...actor, go, cycle: actor.duration("WalkForward") };
  }

  it("leaves every bone where the clip has it in the world", () => {
    const actor = mover();
    const way = actor.go(0.1, 0.4);
    for (const bone of ["Hips", "LeftFoot"]) {
      const inWorld = actor.position(bone).map((value, axis) => value + way[axis]);
      expect(gap(inWorld, frame("WalkForward", 0.5, model).position(bone))).toBeLessThan(1e-4);
    }
    expect(actor.position("Hips")[2]).toBeCloseTo(frame("WalkForward", 0).position("Hips")[2], 4);
  });

  it("adds up across loops, forwards, backwards and in one huge step", () => {
    const { go, cycle, animator } = mover();
    expect(gap(go(cycle * 0.7, cycle * 2.6, cycle * 0.7), [0, 0, STRIDE * 4])).toBeLessThan(1e-4);
    expect(go(cycle * 5000)[2] / STRIDE).toBeCloseTo(5000, 1);
    animator.speed = -2;
    expect(go(cycle * 0.3, cycle * 0.7)[2]).toBeCloseTo(-STRIDE * 2, 4);
  });

  it("follows an uneven pace", () => {
    const { go } = mover("Lunge");
    expect(gap(go(1), [0, 0, 0])).toBeLessThan(1e-5);
    expect(gap(go(0.5), [1.5, 0, 0])).toBeLessThan(1e-4);
  });

  it.each([1, 8])("goes half as far during a fade to standing, in %i steps", (steps) => {
    const { go, cycle, animator, clip } = mover();
    animator.play(clip("Idle"), "loop", cycle);
    expect(go(...Array(steps).fill(cycle / steps))[2]).toBeCloseTo(STRIDE / 2, 3);
    expect(go(1)).toEqual([0, 0, 0]);
  });

  it("goes by the weights of a blend", () => {
    const { go, rig, animator, clip } = mover();
    const library = rig.library;
    library.putInBlend("go", clip("WalkForward"), 0);
    library.putInBlend("go", clip("Lunge"), 1);
    animator.playBlend(library.blends.get("go")!, 0.25, 0);
    const way = go(animator.main.current!.clock.duration);
    expect(gap(way, [3 * 0.25, 0, STRIDE * 0.75])).toBeLessThan(1e-4);
  });

  it("is kept under a layer on the arms, and halted by one on the whole body", () => {
    const { go, cycle, playOnLayer } = mover();
    playOnLayer("Lunge", "loop", "Spine");
    expect(gap(go(cycle * 2), [0, 0, STRIDE * 2])).toBeLessThan(1e-4);
    playOnLayer("Wave", "loop");
    expect(go(cycle)).toEqual([0, 0, 0]);
  });

  it("in place, changes nothing in a clip that goes nowhere", () => {
    const actor = frame("Jump", 0.4, model);
    actor.animator.rootMotion = "inPlace";
    expect(actor.skeleton.matrices).toEqual(frame("Jump", 0.4, model).skeleton.matrices);
    expect(actor.animator.travelled).toBeNull();
  });
});
