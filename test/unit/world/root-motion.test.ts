import { vec3 } from "gl-matrix";
import { describe, expect, it } from "vitest";
import { worldHeading, worldPosition } from "../../../src/world/actor/transform.ts";
import { frame, gap, hero, keys, reexported, withClip } from "../animation/skeletons.ts";
import { Yard } from "../physics/yard.ts";

const hips = hero.nodes.names.indexOf("Hips");
const HALF = Math.SQRT1_2;
const path = (...places: number[][]) =>
  keys(
    hips,
    "translation",
    places.map((_, key) => key / (places.length - 1)),
    places.flat(),
  );
const leg = (name: string) =>
  keys(hero.nodes.names.indexOf(name), "rotation", [0, 1], [0, 0, 0, 1, -HALF, 0, 0, HALF]);

// prettier-ignore
const figure = Object.entries({
  // A quarter of a circle of radius 1, to the left.
  turn: [path([0, 1, 0], [1 - HALF, 1, HALF], [1, 1, 1]), keys(hips, "rotation", [0, 1], [0, 0, 0, 1, 0, HALF, 0, HALF])],
  climb: [path([0, 1, 0], [0, 1.6, 0], [0, 1.5, 0], [0, 2, 0])],
  sit: [path([0, 1, 0], [0, 0.6, 0]), leg("LeftUpperLeg"), leg("RightUpperLeg")],
}).reduce((model, [name, channels]) => withClip(model, name, channels, 1), hero);

describe.each([
  ["a plain rig", figure],
  ["a Z-up armature of scale 0.01", reexported(figure)],
])("root motion that turns and climbs, on %s", (_, model) => {
  function playing(clip: string, mode = "moveAndTurn") {
    const yard = new Yard();
    const { rig } = yard.scene.addModel("hero", model);
    const actor = yard.scene.actors.get("hero");
    const { animator } = actor.skeleton;
    animator.rootMotion = mode;
    animator.play(rig.findClip(clip));
    const bone = (name: string) => worldPosition([], actor, rig.findNode(name));
    return { yard, actor, animator, bone };
  }

  it("goes round a circle, and leaves each bone where the clip has it", () => {
    const { yard, actor, bone } = playing("turn");
    yard.run(1.4);
    const hand = frame("turn", 0.4, model).position("LeftHand");
    const expected = vec3.add([], vec3.rotateY([], hand, [0, 0, 0], Math.PI / 2), [1, 0, 1]);
    expect(gap(bone("LeftHand"), expected)).toBeLessThan(5e-3);
    yard.run(0.6);
    expect(gap(actor.position, [2, 0, 0])).toBeLessThan(1e-4);
    yard.run(2);
    expect(gap([...actor.position, worldHeading(actor)], [0, 0, 0, 0])).toBeLessThan(1e-3);
  });

  it("adds up in one huge step, backwards, and on a mirrored actor", () => {
    const { yard, actor, animator } = playing("turn");
    yard.world.advance(0.3);
    yard.world.advance(4000.7);
    expect(gap([...actor.position, worldHeading(actor) / 90], [1, 0, 1, 1])).toBeLessThan(1e-2);
    animator.speed = -1;
    yard.world.advance(1);
    expect(gap(actor.position, [0, 0, 0])).toBeLessThan(1e-2);
    animator.speed = 1;
    actor.scale.set([-2, 2, 2]);
    yard.run(1);
    expect(gap([...actor.position, worldHeading(actor) / 90], [-2, 0, 2, -1])).toBeLessThan(1e-2);
  });

  it("climbs without ever going down, but does not sink when sitting", () => {
    const { yard, actor, bone } = playing("climb");
    const heights = [];
    yard.run(2.5, () => heights.push(actor.position[1]));
    expect(heights).toEqual([...heights].sort((a, b) => a - b));
    expect(heights[60]).toBeCloseTo(2, 4);
    expect(bone("Hips")[1]).toBeCloseTo(3.55, 3);
    const sitting = playing("sit");
    sitting.yard.run(0.9);
    expect(sitting.actor.position[1]).toBe(0);
  });

  it("neither turns nor climbs with the mode move", () => {
    const { yard, actor } = playing("turn", "move");
    yard.run(2);
    expect(gap([...actor.position, worldHeading(actor)], [2, 0, 2, 0])).toBeLessThan(1e-4);
  });

  it("turns a character, and lifts it until the climb ends", () => {
    const { yard, actor, animator } = playing("turn");
    yard.floor();
    yard.make(actor, "character", { radius: 0.3 });
    yard.run(2);
    expect(gap(actor.position, [2, 0, 0])).toBeLessThan(0.08);
    expect(Math.abs(worldHeading(actor))).toBeCloseTo(180, 2);
    animator.play(actor.skeleton.rig.findClip("climb"));
    yard.run(3);
    expect(actor.position[1]).toBeCloseTo(3, 1);
    animator.play(actor.skeleton.rig.findClip("Idle"));
    yard.run(1.5);
    expect(actor.position[1]).toBeCloseTo(0, 1);
  });
});
