import { AnimationMixer, AnimationUtils } from "three";
import { describe, expect, it, onTestFinished } from "vitest";
import { BoneOffsets } from "../../../../src/animation/modifiers/bone-offsets.ts";
import { IkConstraints } from "../../../../src/animation/modifiers/ik-constraints.ts";
import { MatrixOverrides } from "../../../../src/animation/modifiers/matrix-overrides.ts";
import { MorphOverrides } from "../../../../src/animation/modifiers/morph-overrides.ts";
import { SkeletonInstance } from "../../../../src/animation/skeleton-instance.ts";
import { loadPlayer } from "../../sample-projects/models/player.ts";
import { frame, gap, hero, keys, stand, withClip } from "../skeletons.ts";

const BONES = ["Hips", "Head", "LeftHand", "RightHand", "LeftFoot", "RightFoot"];

const player = await loadPlayer("hero");

function three() {
  const mixer = new AnimationMixer(player.scene);
  onTestFinished(() => void mixer.stopAllAction());
  return {
    mixer,
    clip: player.clip,
    action: (name: string) => mixer.clipAction(player.clip(name)),
    expectSame(actor: ReturnType<typeof stand>) {
      player.scene.updateMatrixWorld(true);
      for (const bone of BONES) {
        const { elements } = player.scene.getObjectByName(bone)!.matrixWorld;
        expect(gap(actor.matrix(bone), elements), bone).toBeLessThan(1e-3);
      }
    },
  };
}

function walker() {
  const actor = stand();
  const library = actor.rig.library;
  for (const [name, at] of [
    ["Run", 4],
    ["Idle", 0],
    ["Walk", 1],
  ] as const) {
    library.putInBlend("move", actor.clip(name), at);
  }
  const blendAt = (value: number, seconds = 0) =>
    actor.animator.playBlend(library.blends.get("move")!, value, seconds);
  return { ...actor, blendAt };
}

describe("cross-fades", () => {
  it("match three.js at every step, when asked for at every step", () => {
    const [actor, peer] = [stand(), three()];
    actor.animator.play(actor.clip("Walk"));
    actor.advance(0.2);
    peer.action("Walk").play();
    peer.mixer.update(0.2);
    peer.action("Wave").play().crossFadeFrom(peer.action("Walk"), 0.5, false);
    for (let step = 0; step < 9; step++) {
      actor.animator.play(actor.clip("Wave"), "loop", 0.5);
      actor.advance(0.07);
      peer.mixer.update(0.07);
      peer.expectSame(actor);
    }
    expect(actor.animator.main.playbacks).toHaveLength(1);
  });

  it("do not jump when one interrupts another", () => {
    const actor = stand();
    actor.animator.play(actor.clip("Run"));
    for (const name of ["Cheer", "Fall", "Run", "Wave", "Cheer"]) {
      const before = actor.skeleton.matrices.slice();
      actor.animator.play(actor.clip(name), "loop", 0.4);
      actor.advance(1e-5);
      expect(gap(actor.skeleton.matrices, before), name).toBeLessThan(2e-3);
      actor.advance(0.15);
      expect(gap(actor.skeleton.matrices, before), name).toBeGreaterThan(0.05);
    }
  });

  it("stay few and whole when a script changes its mind every frame", () => {
    const actor = stand();
    for (let step = 0; step < 500; step++) {
      actor.animator.play(hero.clips[step % hero.clips.length], "hold", 1 + (step % 3) * 100);
      if (step % 4 > 0) actor.advance(1 / 60);
      expect(actor.animator.main.playbacks.length).toBeLessThanOrEqual(8);
      expect(actor.animator.main.coverage).toBeCloseTo(1, 9);
    }
  });

  it("do not start from the default pose", () => {
    const actor = stand();
    actor.animator.play(actor.clip("Run"), "loop", 1);
    expect(gap(actor.skeleton.matrices, frame("Run", 0).skeleton.matrices)).toBe(0);
  });
});

describe("layers", () => {
  it("override one bone and all below it, and leave the rest exactly", () => {
    const actor = frame("Run", 0);
    actor.playOnLayer("Attack", "once", "Spine");
    actor.advance(0.25);
    const [run, attack] = [frame("Run", 0.25), frame("Attack", 0.25)];
    for (const bone of ["Hips", "LeftUpperLeg", "RightLowerLeg"]) {
      expect(actor.local(bone)).toEqual(run.local(bone));
    }
    for (const bone of ["Spine", "RightUpperArm", "LeftLowerArm"]) {
      expect(gap(actor.local(bone), attack.local(bone))).toBeLessThan(1e-5);
      expect(gap(actor.local(bone), run.local(bone))).toBeGreaterThan(0.01);
    }
  });

  it("mix by weight as three.js does", () => {
    const [actor, peer] = [frame("Run", 0), three()];
    actor.animator.setLayer(actor.playOnLayer("Wave", "loop"), "weight", 0.3);
    peer.action("Run").setEffectiveWeight(0.7).play();
    peer.action("Wave").setEffectiveWeight(0.3).play();
    actor.advance(0.4);
    peer.mixer.update(0.4);
    peer.expectSame(actor);
  });

  it.each([1, 0.4])("add at weight %f as three.js does", (weight) => {
    const [actor, peer] = [frame("Run", 0), three()];
    const layer = actor.playOnLayer("Fall", "hold");
    actor.animator.setLayer(layer, "additive", true);
    actor.animator.setLayer(layer, "weight", weight);
    peer.action("Run").play();
    const additive = AnimationUtils.makeClipAdditive(peer.clip("Fall").clone());
    peer.mixer.clipAction(additive).setEffectiveWeight(weight).play();
    for (let step = 0; step < 3; step++) {
      actor.advance(0.17);
      peer.mixer.update(0.17);
      peer.expectSame(actor);
    }
    expect(actor.skeleton.staysInBounds).toBe(false);
  });

  it("fade a once-clip in and out, and can play it again", () => {
    const actor = frame("Idle", 0);
    const layer = actor.playOnLayer("Attack", "once", "Spine", 0.1);
    const coverages = [0.05, 0.45, 0.1, 0.1].map((seconds) => {
      actor.advance(seconds);
      return Number(layer.coverage.toFixed(4));
    });
    expect(coverages).toEqual([0.5, 1, 0.5, 0]);
    expect(gap(actor.skeleton.matrices, frame("Idle", 0.7).skeleton.matrices)).toBeLessThan(1e-5);
    actor.playOnLayer("Attack", "once", "Spine", 0.1);
    expect(actor.advance(1)).toEqual(["finished"]);
  });

  it("let a clip of morphs alone leave the bones, and one of bones leave the morphs", () => {
    const face = hero.nodes.names.indexOf("Face");
    const model = withClip(hero, "Grin", [keys(face, "weights", [0, 1], [0, 0, 1, 0])], 1);
    const smile = hero.morphs[0].weights[0] - hero.nodes.count * 12;
    const over = frame("Run", 0, model);
    over.playOnLayer("Grin", "hold");
    over.advance(0.5);
    expect(gap(over.skeleton.matrices, frame("Run", 0.5).skeleton.matrices)).toBeLessThan(1e-5);
    expect(over.skeleton.morphWeights[smile]).toBeCloseTo(0.5);

    const bones = hero.clips[0].channels.filter(({ path }) => path !== "weights");
    const under = frame("Grin", 0.5, withClip(model, "Bones", bones, 1));
    under.playOnLayer("Bones", "hold");
    expect(under.skeleton.morphWeights[smile]).toBeCloseTo(0.5);
  });
});

describe("blends", () => {
  it("keep the two cycles in step, as three.js does when told their times", () => {
    const [actor, peer] = [walker(), three()];
    const cycle = actor.duration("Walk") * 0.75 + actor.duration("Run") * 0.25;
    for (let step = 1; step <= 6; step++) {
      actor.blendAt(1.75);
      actor.advance(0.3);
      for (const [name, weight] of [
        ["Walk", 0.75],
        ["Run", 0.25],
      ] as const) {
        const action = peer.action(name).setEffectiveWeight(weight).play();
        action.time = (((step * 0.3) / cycle) % 1) * actor.duration(name);
      }
      peer.mixer.update(0);
      peer.expectSame(actor);
    }
  });

  it("are the end clip beyond their ends, and glide to a new number", () => {
    const actor = walker();
    actor.blendAt(99, 0.4);
    actor.advance(0.2);
    expect(gap(actor.skeleton.matrices, frame("Run", 0.2).skeleton.matrices)).toBeLessThan(1e-5);
    actor.blendAt(1, 0.4);
    actor.advance(0.1);
    expect(actor.animator.main.current!.samplers.map(({ weight }) => weight)).toEqual([
      0, 0.25, 0.75,
    ]);
  });
});

describe("a still actor is not posed again", () => {
  type Actor = ReturnType<typeof walker>;
  const ways: Record<string, (actor: Actor) => void> = {
    paused({ animator, clip }) {
      animator.play(clip("Run"), "loop", 0.2);
      animator.paused = true;
    },
    "held at its end": ({ animator, clip }) => animator.play(clip("Fall"), "hold", 0.2),
    "at speed 0, and set to the same values"({
      animator,
      skeleton,
      setTarget,
      node,
      blendAt,
      playOnLayer,
    }) {
      animator.speed = 0;
      animator.rootMotion = "move";
      blendAt(2, 0.2);
      animator.setTime(0.1);
      animator.setLayer(playOnLayer("Wave", "loop", "Spine", 0.1), "weight", 0.5);
      skeleton.modifier(BoneOffsets).set(node("Head"), "turn", [10.1, 0, 0]);
      skeleton.modifier(MorphOverrides).set(hero.morphs[0], [0.3]);
      setTarget(node("LeftHand"), "reach", null, [0.1, 1, 0.3]);
      skeleton.modifier(IkConstraints).tune(node("LeftHand"), "weight", 0.3);
      skeleton
        .modifier(MatrixOverrides)
        .set(node("Neck"), [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0.1, 0, 1]);
      skeleton.releaseNode(node("Hips"));
    },
  };
  it.each(Object.keys(ways))("%s", (way) => {
    const actor = walker();
    const counts = Array.from({ length: 8 }, () => {
      ways[way](actor);
      actor.advance(1);
      void actor.skeleton.palette;
      return actor.skeleton.timesPosed;
    });
    expect(counts[7]).toBe(counts[2]);
  });
});

it("a copy has all of the state, on the same rig or a new one, and a clock of its own", () => {
  const actor = walker();
  const { animator, skeleton, node } = actor;
  actor.blendAt(0.5);
  actor.advance(0.3);
  actor.blendAt(3, 1);
  actor.advance(0.1);
  animator.play(actor.clip("Jump"), "once", 0.3);
  animator.speed = 1.5;
  animator.rootMotion = "inPlace";
  animator.setLayer(actor.playOnLayer("Wave", "loop", "Chest", 0.5), "weight", 0.6);
  skeleton.modifier(BoneOffsets).set(node("Head"), "scale", [2, 2, 2]);
  skeleton.modifier(MorphOverrides).set(hero.morphs[1], [0.3]);
  actor.setTarget(node("LeftFoot"), "reach", null, [0.2, 0.3, 0.2]);
  skeleton.modifier(IkConstraints).tune(node("LeftFoot"), "weight", 0.7);
  actor.advance(0.1);

  const reloaded = stand(structuredClone(hero));
  reloaded.rig.library.inherit(actor.rig.library);
  const copies = [new SkeletonInstance(actor.rig), reloaded.skeleton];
  for (const copy of copies) copy.copyFrom(skeleton);
  for (let step = 0; step < 12; step++) {
    actor.advance(0.1);
    for (const copy of copies) {
      expect(gap(copy.palette, skeleton.palette)).toBeGreaterThan(1e-3);
      copy.animator.advance({ seconds: 0.1 });
      expect(copy.palette).toEqual(skeleton.palette);
      expect(copy.morphWeights).toEqual(skeleton.morphWeights);
    }
  }
});
