import fc from "fast-check";
import { quat, vec3 } from "gl-matrix";
import { describe, expect, it } from "vitest";
import { BoneOffsets } from "../../../../src/animation/modifiers/bone-offsets.ts";
import { IkConstraints } from "../../../../src/animation/modifiers/ik-constraints.ts";
import { buildModel } from "../../../../src/model/build-model.ts";
import { draftOf } from "../../../../src/model/draft.ts";
import { setIkTarget } from "../../../../src/world/components/ik-targets.ts";
import { Scene } from "../../../../src/world/scene.ts";
import {
  degreesBetween,
  direction,
  frame,
  gap,
  hero,
  positionIn,
  reexported,
  stand,
  turned,
} from "../skeletons.ts";

const mirrored = draftOf(reexported(hero));
mirrored.nodes.at(-1)!.scale = [-0.01, 0.01, 0.01];

const unit = fc
  .tuple(fc.integer({ min: 0, max: 359 }), fc.integer({ min: -90, max: 90 }))
  .map(([yaw, pitch]) =>
    vec3.transformQuat([0, 0, 0], [0, 0, 1], quat.fromEuler([0, 0, 0, 1], pitch, yaw, 0, "yxz")),
  );

describe.each([
  ["a plain rig", hero],
  ["an armature of scale 0.01", reexported(hero)],
  ["a mirrored armature", buildModel(mirrored)],
])("on %s", (_, model) => {
  function arm(clip?: string) {
    const actor = clip ? frame(clip, 0.3, model) : stand(model);
    const joints = () => ["LeftUpperArm", "LeftLowerArm", "LeftHand"].map(actor.position);
    const [root, elbow, hand] = joints();
    const length = vec3.distance(root, elbow) + vec3.distance(elbow, hand);
    const aim = (kind: "reach" | "bend", way: vec3, share: number) => {
      const point = [...vec3.scaleAndAdd([0, 0, 0], root, way, length * share)];
      actor.setTarget(actor.node("LeftHand"), kind, null, point);
      return point;
    };
    return { ...actor, joints, root, length, aim };
  }

  it.each([undefined, "Run"])("a hand reaches within 0.1 percent of the arm, from %s", (clip) => {
    const { aim, joints, length } = arm(clip);
    fc.assert(
      fc.property(unit, fc.integer({ min: 30, max: 100 }), (way, percent) => {
        const target = aim("reach", way, percent / 100);
        expect(vec3.distance(joints()[2], target) / length).toBeLessThan(1e-3);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  it("the elbow lies towards the pole", () => {
    const { aim, joints, root, length } = arm("Run");
    fc.assert(
      fc.property(unit, unit, (way, poleWay) => {
        fc.pre(Math.abs(vec3.dot(way, poleWay)) < 0.95);
        const target = aim("reach", way, 0.7);
        aim("bend", poleWay, 3);
        const [, elbow, hand] = joints();
        const side = (of: vec3) => vec3.cross([0, 0, 0], way, of);
        expect(degreesBetween(side(direction(root, elbow)), side(poleWay))).toBeLessThan(0.1);
        expect(vec3.distance(hand, target) / length).toBeLessThan(1e-3);
      }),
      { seed: 2, numRuns: 100 },
    );
  });

  it("a target out of range gives a straight arm, and none gives NaN", () => {
    const { aim, joints, root, length, skeleton } = arm("Run");
    aim("bend", [0, 1, 0], 1);
    for (const share of [1.01, 50, 1e12]) {
      aim("reach", [0.6, 0, 0.8], share);
      const straight = vec3.scaleAndAdd([0, 0, 0], root, [0.6, 0, 0.8], length);
      expect(vec3.distance(joints()[2], straight) / length).toBeLessThan(1e-3);
    }
    for (const share of [0, 1e-9, 1]) {
      aim("reach", [0, 1, 0], share);
      expect(skeleton.matrices.every(Number.isFinite)).toBe(true);
    }
  });

  it("a straight leg bends its knee forwards", () => {
    const { setTarget, node, position } = stand(model);
    const [x, y, z] = position("LeftFoot");
    setTarget(node("LeftFoot"), "reach", null, [x, y + 0.15, z]);
    expect(position("LeftLowerLeg")[2]).toBeGreaterThan(z + 0.1);
  });

  it("half the weight bends the elbow half way", () => {
    const { aim, joints, skeleton, node } = arm("Run");
    aim("reach", [0, 0, 1], 2);
    const [none, half, full] = [0, 0.5, 1].map((weight) => {
      skeleton.modifier(IkConstraints).tune(node("LeftHand"), "weight", weight);
      const [root, elbow, hand] = joints();
      return degreesBetween(direction(root, elbow), direction(elbow, hand));
    });
    expect(none).toBeGreaterThan(20);
    expect(half).toBeCloseTo((none + full) / 2, 1);
  });

  it("a head looks at a point, as far as its limit", () => {
    const { skeleton, setTarget, node, matrix, position } = frame("Run", 0.2, model);
    const facing = () => turned(matrix("Head"), stand(model).matrix("Head"), [0, 0, 1]);
    const animated = facing();
    setTarget(node("Head"), "look", null, [2, 2, 2]);
    const wanted = direction(position("Head"), [2, 2, 2]);
    expect(degreesBetween(facing(), wanted)).toBeLessThan(0.1);
    skeleton.modifier(IkConstraints).tune(node("Head"), "limit", Math.PI / 9);
    expect(degreesBetween(facing(), animated)).toBeCloseTo(20, 1);
    expect(degreesBetween(facing(), wanted)).toBeCloseTo(degreesBetween(animated, wanted) - 20, 1);
  });

  it("a bone turns, moves and grows along the model's axes, until it is released", () => {
    const { skeleton, node, matrix, position } = stand(model);
    const [atRest, place] = [matrix("Head"), position("Head")];
    skeleton.modifier(BoneOffsets).set(node("Head"), "turn", [0, 90, 0]);
    skeleton.modifier(BoneOffsets).set(node("Head"), "move", [0.1, 0.2, 0.3]);
    skeleton.modifier(BoneOffsets).set(node("Head"), "scale", [2, 2, 2]);
    expect(gap(turned(matrix("Head"), atRest, [0, 0, 1]), [1, 0, 0])).toBeLessThan(1e-4);
    expect(gap(position("Head"), vec3.add([0, 0, 0], place, [0.1, 0.2, 0.3]))).toBeLessThan(1e-5);
    expect(vec3.length(matrix("Head")) / vec3.length(atRest)).toBeCloseTo(2);
    expect([skeleton.staysInBounds, skeleton.mayTurnInsideOut]).toEqual([false, false]);
    skeleton.modifier(BoneOffsets).set(node("Head"), "scale", [-1, -1, -1]);
    expect(skeleton.mayTurnInsideOut).toBe(true);
    skeleton.releaseNode(node("Head"));
    expect([matrix("Head"), skeleton.staysInBounds]).toEqual([atRest, true]);
  });
});

describe("in a scene", () => {
  function cast() {
    const scene = new Scene();
    const { rig } = scene.addModel("hero", reexported(hero));
    const [ball, ring] = ["ball", "ring"].map((name) => scene.createActor(name, null));
    const actor = scene.actors.get("hero")!;
    const put = (who: typeof ball, ...position: number[]) => {
      who.position.set(position);
      who.moved();
    };
    const place = (who: typeof ball) => [...who.world.subarray(12, 15)];
    scene.attach(ring, actor, rig.findNode("LeftHand"));
    setIkTarget(actor, rig.findNode("LeftHand"), "reach", ball, [0, 0, 0]);
    return { scene, rig, actor, ball, ring, put, place, skeleton: actor.skeleton! };
  }

  it("what a hand holds follows at once when the target or the actor moves", () => {
    const { actor, ball, ring, put, place, skeleton, scene } = cast();
    for (const move of [
      () => put(ball, 0.3, 0.9, 0.2),
      () => put(ball, 0.25, 1.05, 0.25),
      () => put(actor, 0.05, 0.05, 0),
      () => (quat.fromEuler(actor.rotation, 0, 30, 0), actor.scale.fill(1.1), actor.moved()),
    ]) {
      move();
      expect(gap(place(ring), place(ball))).toBeLessThan(1e-4);
    }
    const [last, { timesPosed }] = [place(ring), skeleton];
    scene.advance(1);
    void skeleton.palette;
    expect(skeleton.timesPosed).toBe(timesPosed);
    scene.deleteActor(ball);
    expect(gap(place(ring), last)).toBeLessThan(1e-4);
  });

  it("one hand keeps hold of what the other carries, with no lag", () => {
    const { scene, rig, actor, ball, ring, put, place } = cast();
    scene.attach(ball, actor, rig.findNode("RightHand"));
    for (const step of [0, 1, 2]) {
      setIkTarget(actor, rig.findNode("RightHand"), "reach", null, [0, 0.9 + step / 20, 0.15]);
      expect(gap(place(ring), place(ball))).toBeLessThan(1e-4);
      put(ball, -0.01 * step, 0, 0);
      expect(gap(place(ring), place(ball))).toBeLessThan(1e-4);
    }
  });

  it("two actors can reach for each other's hands", () => {
    const { scene, rig, actor, ball, ring, put, skeleton } = cast();
    const other = scene.createActor("other", actor.resource);
    put(other, 0.7, 0, 0);
    scene.attach(ball, other, rig.findNode("RightHand"));
    setIkTarget(other, rig.findNode("RightHand"), "reach", ring, [0, 0, 0]);
    for (const each of [skeleton, other.skeleton!]) each.animator.play(rig.library.clips[0]);
    for (let step = 0; step < 20; step++) {
      scene.advance(0.01);
      void [skeleton.palette, other.skeleton!.palette];
    }
    const theirs = vec3.add([0, 0, 0], positionIn(other.skeleton!, "RightHand"), other.position);
    expect(gap(positionIn(skeleton, "LeftHand"), theirs)).toBeLessThan(0.02);
  });

  it("a bone with no limb above it cannot reach", () => {
    const { actor, rig } = cast();
    expect(() => setIkTarget(actor, rig.findNode("Armature"), "reach", null, [0, 0, 0])).toThrow(
      "not-a-limb",
    );
  });
});

it("a copy reaches for its own copy of what is attached, and so does one from a prefab", () => {
  const scene = new Scene();
  const { rig } = scene.addModel("hero", hero);
  const [original, grip] = [scene.actors.get("hero")!, scene.createActor("grip", null)];
  const spot = [0.2, 0.9, 0.2];
  grip.position.set(spot);
  scene.attach(grip, original, -1);
  setIkTarget(original, rig.findNode("LeftHand"), "reach", grip, spot);
  scene.prefabs.save("saved", original);
  for (const source of [original, scene.prefabs.roots.get("saved")!]) {
    const twin = scene.copyActor(source, "twin");
    twin.position[0] = 50;
    twin.moved();
    expect(gap(positionIn(twin.skeleton!, "LeftHand"), spot)).toBeLessThan(1e-4);
  }
});
