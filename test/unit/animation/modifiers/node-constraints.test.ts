import { Quaternion } from "three";
import { expect, test } from "vitest";
import { Rig } from "../../../../src/animation/rig.ts";
import { SkeletonInstance } from "../../../../src/animation/skeleton-instance.ts";
import { nodeNameOf, vrm0, vrm1 } from "../../../support/vrm-builder.ts";
import { read } from "../../formats/reading.ts";
import { differences, openInBoth } from "../../formats/vrm/three-vrm-comparison.ts";
import { seeded } from "../jobs/random-rig.ts";
import {
  degreesBetween,
  direction,
  frame,
  keys,
  positionIn,
  stand,
  withClip,
} from "../skeletons.ts";

test("roll, aim and rotation agree with three-vrm in random poses", async () => {
  const both = await openInBoth(vrm1());
  const { model, vrm, objects } = both;
  for (const object of objects) object.matrixAutoUpdate = true;
  const random = seeded(7);
  for (let trial = 0; trial < 40; trial++) {
    const channels = Object.values(model.avatar!.bones).map((node) => {
      const turn = new Quaternion().fromArray([0, 0, 0, 0].map(() => random() - 0.5)).normalize();
      objects[node].quaternion.copy(turn);
      return keys(node, "rotation", [0], turn.toArray());
    });
    const { skeleton } = frame("Pose", 0, withClip(model, "Pose", channels, 0));
    if (trial === 0) expect(differences(both, skeleton).degrees).toBeGreaterThan(20);
    vrm.nodeConstraintManager!.update();
    expect(differences(both, skeleton).degrees).toBeLessThan(0.05);
  }
});

test("a constraint follows a bone that IK has moved, also in a copy", async () => {
  const actor = stand(await read(vrm1()));
  const before = positionIn(actor.skeleton, "Cuff");
  actor.setTarget(actor.node(nodeNameOf("leftHand")), "reach", null, [0.2, 1.7, 0.2]);
  const copy = new SkeletonInstance(actor.rig);
  copy.copyFrom(actor.skeleton);
  for (const skeleton of [actor.skeleton, copy]) {
    const [pointer, cuff] = ["Pointer", "Cuff"].map((name) => positionIn(skeleton, name));
    const at = actor.node("Pointer") * 16 + 8;
    const forward = skeleton.matrices.slice(at, at + 3);
    expect(degreesBetween(forward, direction(pointer, cuff))).toBeLessThan(0.1);
  }
  expect(direction(before, positionIn(actor.skeleton, "Cuff"))).not.toEqual([0, 0, 0]);
});

test("a model without constraints gets no modifier", async () => {
  const model = await read(vrm0());
  const withoutSprings = { ...model, avatar: { ...model.avatar, springs: [] } };
  expect(new SkeletonInstance(new Rig(withoutSprings))["modifiers"]).toEqual([]);
});
