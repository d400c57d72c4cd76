import { describe, expect, it } from "vitest";
import { buildModel } from "../../../../src/model/build-model.ts";
import { draftNode, draftOf } from "../../../../src/model/draft.ts";
import type { Model } from "../../../../src/model/model.ts";
import { setAngles } from "../../../../src/world/actor/transform.ts";
import { isAirborne } from "../../../../src/world/components/locomotion.ts";
import { put, Yard } from "../../physics/yard.ts";
import { hero, keys, reexported, withClip } from "../skeletons.ts";
import { slideMeter, walker } from "./walker.ts";

const STILL = [0, 0, 0];
const WALK = [0, 0, 1];
const RUN = [0, 0, 4];
/** The hero is about 1.5 high. */
const REACH = 0.01;

const clipOf = (name: string) => hero.clips.find((clip) => clip.name === name);

/** The hero with only these clips, each given as its new name and its old. */
const withNames = (names: Record<string, string>): Model => ({
  ...hero,
  clips: Object.entries(names).map(([name, old]) => ({ ...clipOf(old), name })),
});

function facingAway(): Model {
  const draft = draftOf(hero);
  const { nodes } = draft;
  const hung = nodes.map((node) => (node.parent < 0 ? { ...node, parent: nodes.length } : node));
  return buildModel({ ...draft, nodes: [...hung, draftNode({ rotation: [0, 1, 0, 0] })] });
}

/** The hero with a walk to his left, whose cycle starts elsewhere: his hips are turned that way. */
function withSideStep(): Model {
  const hips = hero.nodes.names.indexOf("Hips");
  const { channels, end } = clipOf("Walk");
  const mirrored = (node: number) =>
    hero.nodes.names.indexOf(
      hero.nodes.names[node].replace(/Left|Right/, (side) => (side === "Left" ? "Right" : "Left")),
    );
  const half = Math.SQRT1_2;
  const turned = channels.flatMap((channel) => {
    const values = channel.values.slice();
    const { node, path } = channel;
    for (let at = 0; path === "rotation" && at < values.length; at += 4) {
      const [x, y, z, w] = [values[at], -values[at + 1], -values[at + 2], values[at + 3]];
      const aside = [half * (x + z), half * (y + w), half * (z - x), half * (w - y)];
      values.set(node === hips ? aside : [x, y, z, w], at);
    }
    for (let at = 0; path === "translation" && at < values.length; at += 3)
      values.set([values[at + 2], values[at + 1], values[at]], at);
    return { ...channel, node: mirrored(node), values };
  });
  return withClip(hero, "Walk_Left", turned, end);
}

describe("strides", () => {
  it("are measured as the clips were made, by the feet or by the root", () => {
    const { locomotion } = walker(hero);
    expect(locomotion.moves.speedOf("walk")).toBeCloseTo(0.96 / 0.8, 1);
    expect(locomotion.moves.speedOf("run") / (2.4 / 0.6)).toBeCloseTo(1, 1);
    locomotion.choose("walk", "WalkForward");
    expect(locomotion.moves.speedOf("walk")).toBeCloseTo(0.96 / 0.8, 3);
  });

  it("keep a planted foot still from a slow walk to a run", () => {
    const slide = slideMeter(walker(hero), REACH, true);
    for (const speed of [0.3, 1.2, 2, 2.6, 4, 6])
      expect(slide([0, 0, speed], 1.2), `at ${speed}`).toBeLessThan(0.1);
  });

  it("slide by the difference in speed when a block plays the clip", () => {
    const walking = walker(hero);
    const slide = slideMeter(walking, REACH);
    walking.locomotion.stop();
    walking.animator.play(walking.rig.findClip("Walk"));
    expect(slide([0, 0, 2], 0.8)).toBeCloseTo((2 - 1.2) / 2, 1);
  });

  it("follow the actor's size and heading, and a model that faces -Z", () => {
    const walking = walker(facingAway());
    walking.actor.scale.fill(3);
    setAngles(walking.actor, 0, 90, 0);
    expect(slideMeter(walking, REACH * 3)([-4, 0, 0], 1)).toBeLessThan(0.1);
    expect(walking.animator.clip.name).toBe("Walk");
    expect(walking.animator.main.current.clock.direction).toBeGreaterThan(0);
  });

  it("go backwards by playing the walk backwards", () => {
    expect(slideMeter(walker(hero), REACH)([0, 0, -1], 1)).toBeLessThan(0.1);
  });

  it("go any other way by turning the body, while the head faces ahead", () => {
    const walking = walker(hero);
    const { actor, rig, go, locomotion } = walking;
    const slide = slideMeter(walking, REACH);
    const headingOf = (name: string, { skeleton } = actor) => {
      const at = rig.findNode(name) * 16;
      return (Math.atan2(skeleton.matrices[at + 8], skeleton.matrices[at + 10]) * 180) / Math.PI;
    };
    // Beyond a right angle he walks backwards.
    for (const [heading, turn] of [
      [-45, -45],
      [85, 85],
      [140, -40],
    ]) {
      const way = [Math.sin, () => 0, Math.cos].map((part) => part((heading * Math.PI) / 180));
      expect(slide(way, 0.8), `at ${heading}`).toBeLessThan(0.1);
      expect(Math.abs(headingOf("Hips") - turn)).toBeLessThan(10);
      expect(Math.abs(headingOf("Head"))).toBeLessThan(10);
    }
    expect(headingOf("Hips", walking.world.scene.copyActor(actor, "twin"))).toBe(headingOf("Hips"));
    // The turn fades with the gait.
    const before = headingOf("Hips");
    locomotion.stop();
    expect(headingOf("Hips")).toBe(before);
    go(STILL, 0.3);
    expect(Math.abs(headingOf("Hips"))).toBeLessThan(5);
  });

  it("go sideways with a clip for that, and mix it in step for a diagonal", () => {
    const walking = walker(withSideStep());
    const slide = slideMeter(walking, REACH);
    for (const x of [1, -1]) {
      expect(slide([x, 0, 0], 1)).toBeLessThan(0.1);
      expect(walking.animator.clip.name).toBe("Walk_Left");
    }
    expect(slide([0.7, 0, 0.7], 1)).toBeLessThan(0.15);
    const [first, second] = walking.animator.main.playbacks;
    expect(first.share).toBeCloseTo(0.5, 1);
    expect(Math.abs(first.clock.progress - second.clock.progress)).toBeCloseTo(0.5, 1);
  });

  it.each(["off", "move"])("of a clip that travels stay in place, with root motion %s", (mode) => {
    const walking = walker(withNames({ 待机: "Idle", 走路: "WalkForward" }));
    walking.animator.rootMotion = mode;
    expect(slideMeter(walking, REACH)(WALK, 1.2)).toBeLessThan(0.1);
    expect(walking.actor.position[2]).toBeCloseTo(2, 6);
    expect(walking.go(STILL, 0.5)).toEqual(["走路", "待机"]);
  });

  it("of a model with no feet keep their own speed", () => {
    const bounce = keys(0, "translation", [0, 0.5, 1], [0, 1, 0, 0, 1.3, 0, 0, 1, 0]);
    const { go, animator } = walker(withClip({ ...hero, clips: [] }, "move", [bounce], 1));
    go([0, 0, 9], 0.5);
    const { time } = animator;
    go([0, 0, 9], 0.1);
    expect(animator.time - time).toBeCloseTo(0.1, 6);
  });
});

describe("moved by blocks", () => {
  it("it stands, walks, runs and stands", () => {
    const { go, animator } = walker(hero);
    expect(animator.clip.name).toBe("Idle");
    expect(go(WALK, 1)).toEqual(["Idle", "Walk"]);
    expect(go(RUN, 1)).toEqual(["Walk", "Run"]);
    expect(go(STILL, 0.2)).toEqual(["Run", "Idle"]);
  });

  it("a teleport is no sprint and no jump", () => {
    const { go, shift } = walker(hero);
    for (const way of [0.3, 50]) {
      shift([way, way, 0]);
      expect(go(STILL, 0.5)).toEqual(["Idle"]);
    }
    go(WALK, 0.5);
    for (const way of [1, 50, 50]) {
      shift([0, 0, way]);
      expect(go(WALK, 1 / 30)).toEqual(["Walk"]);
    }
    expect(go(WALK, 0.5)).toEqual(["Walk"]);
  });

  it("the clock may take several steps for each move", () => {
    const { world, shift, animator, go } = walker(hero);
    const rates = [];
    for (let step = 0; step < 240; step++) {
      if (step % 8 === 0) shift([0, 0, 1.2 / 15]);
      world.advance(1 / 120);
      if (step >= 48)
        rates.push(animator.clip.name === "Walk" ? animator.main.current.clock.direction : NaN);
    }
    expect(rates.reduce((sum, rate) => sum + rate) / rates.length).toBeCloseTo(1, 1);
    expect(go(STILL, 0.3).at(-1)).toBe("Idle");
  });

  it("it jumps, without the clip's crouch, and lands with the clip's end", () => {
    const { go, animator } = walker(hero);
    expect(go([0, 3, 0], 0.1)).toEqual(["Idle", "Jump"]);
    expect(animator.time).toBeGreaterThan(0.19);
    // His "Fall" is falling over, so the jump is held.
    expect([go([0, 3, 0], 0.4), go(STILL, 0.1), go([0, -1.5, 0], 1)].flat()).not.toContain("Fall");
    expect(animator.time).toBeLessThan(0.6);
    expect(go(STILL, 0.1)).toEqual(["Jump"]);
    expect(animator.time).toBeGreaterThan(0.64);
    expect(go(STILL, 0.5)).toEqual(["Jump", "Idle"]);
  });

  it("it lands without a step if it stops as it comes down, and runs on if it does not", () => {
    const { go } = walker(hero);
    const leap = () => [go([0, 3, 4], 0.3), go([0, -3, 4], 0.3)];
    leap();
    expect(go(STILL, 1)).toEqual(["Jump", "Idle"]);
    leap();
    expect(go(RUN, 0.1)).toEqual(["Jump", "Run"]);
  });

  it("it is in the air only between leaving the ground and landing", () => {
    const { go, actor } = walker(hero);
    const states = [WALK, [0, 3, 1], [0, -3, 1], WALK].map((velocity) => {
      go(velocity, 0.3);
      return isAirborne(actor, null);
    });
    expect(states).toEqual([undefined, true, true, undefined]);
  });

  it("it stands on a lift, whether attached or moved with it, and walks up a slope", () => {
    const { world, actor, go } = walker(hero);
    const lift = put(world.shapes.createActor("lift", "box", [2, 1, 2]), 0, 0, 0);
    const top = lift.skeleton.bounds(new Float64Array(6))[4];
    const rise = () => put(lift, 0, actor.position[1] - top, 0);
    rise();
    expect(go([0, 2, 0], 1, rise)).toEqual(["Idle"]);
    world.scene.attach(actor, lift, -1);
    expect(go(STILL, 1, () => put(lift, lift.position[0] + 0.1, 0, 0))).toEqual(["Idle"]);
    expect(go([0, 0.3, 1], 1)).toEqual(["Idle", "Walk"]);
  });
});

describe("moved by physics", () => {
  function character(fps = 30) {
    const yard = new Yard(fps);
    const floor = yard.floor();
    const names = { Idle: "Idle", Walk: "Walk", Run: "Run", Jump: "Jump" };
    const walking = walker(withNames({ ...names, Air: "Wave", Land: "Flinch" }), yard.world);
    yard.make(walking.actor, "character", { radius: 0.3 });
    walking.go(STILL, 0.2);
    return { yard, floor, ...walking };
  }

  it("it walks at the pace of its clip, and stands at a wall", () => {
    const walking = character();
    const { yard, actor, go, animator } = walking;
    yard.box("wall", "solid", [5, 3, 1], [0, 0, 4]);
    yard.walk(actor, 0, 1.2);
    go(STILL, 0.4);
    const { time } = animator;
    expect(go(STILL, 0.8)).toEqual(["Walk"]);
    expect(Math.abs(animator.time - time)).toBeLessThan(0.04);
    expect(go(STILL, 2)).toEqual(["Walk", "Idle"]);
  });

  it.each([1, 4])("a planted foot slides by under a tenth at speed %i", (speed) => {
    const walking = character();
    const slide = slideMeter(walking, REACH);
    walking.yard.walk(walking.actor, 0, speed);
    expect(slide(STILL, 1, 30)).toBeLessThan(0.1);
  });

  it("it jumps, falls and lands", () => {
    const { yard, actor, go } = character();
    yard.body(actor).jumpHeight = 1;
    expect(go(STILL, 2)).toEqual(["Idle", "Jump", "Air", "Land", "Idle"]);
  });

  it.each([30, 144])("it stands on a lift that goes to and fro, at %i frames a second", (fps) => {
    const { actor, floor, go } = character(fps);
    let time = 0;
    const sway = () => {
      time += 1 / fps;
      const way = 1 - Math.cos(time * 2);
      put(floor, way, way - 1, 0);
    };
    expect(go(STILL, 1.5, sway, fps)).toEqual(["Idle"]);
    expect(actor.position[0]).toBeGreaterThan(1.8);
  });

  it("blocks may steer it", () => {
    expect(character().go(WALK, 1)).toEqual(["Idle", "Walk"]);
  });
});

describe("with other blocks", () => {
  it("a one-off action plays to its end, and a layer plays over it", () => {
    const { go, animator, rig } = walker(hero);
    animator.play(rig.findClip("Attack"), "once", 0.1);
    expect(go(WALK, 0.5)).toEqual(["Attack"]);
    expect(go(WALK, 0.3).at(-1)).toBe("Walk");
    animator.playThrough(rig.findClip("Attack"), 0.1);
    expect(go(RUN, 1)).toEqual(["Attack", "Run"]);
    animator.playOn(animator.layer("arms"), rig.findClip("Wave"), "loop");
    expect(go(STILL, 0.5)).toEqual(["Run", "Idle"]);
    expect(animator.isPlaying(rig.findClip("Wave"))).toBe(true);
  });

  it("a loop lasts until it sets off, and a held clip until it is stopped", () => {
    const { go, animator, rig, locomotion } = walker(hero);
    animator.play(rig.findClip("Cheer"), "loop", 0.1);
    expect(go(STILL, 2, () => locomotion.start())).toEqual(["Cheer"]);
    expect(go(WALK, 0.5)).toEqual(["Cheer", "Walk"]);
    animator.play(rig.findClip("Fall"), "hold", 0.1);
    expect([go(STILL, 2), go(WALK, 0.5)]).toEqual([["Fall"], ["Fall"]]);
    animator.stop(animator.main, false);
    expect(go(WALK, 0.1)).toEqual(["Walk"]);
  });

  it("a choice can be changed, and goes to copies and to a reloaded model", () => {
    const { go, world, actor, locomotion } = walker(hero);
    locomotion.choose("idle", "Cheer");
    locomotion.choose("run", "");
    expect(go(RUN, 0.5)).toEqual(["Cheer", "Walk"]);
    const twin = world.scene.copyActor(actor, "twin");
    world.scene.addModel("hero", reexported(hero));
    expect(go(RUN, 0.5)).toEqual(["Walk"]);
    expect(twin.skeleton.animator.clip.name).toBe("Cheer");
    expect(actor.skeleton.animator.main.playbacks).toHaveLength(1);
  });

  it("it can be turned off, and needs a gait to be turned on", () => {
    const { go, locomotion } = walker(hero);
    go(WALK, 0.5);
    locomotion.stop();
    expect(go(WALK, 0.5)).toEqual(["Idle"]);
    expect(() => walker(withNames({ Idle: "Idle" }))).toThrow("no-gait");
  });
});
