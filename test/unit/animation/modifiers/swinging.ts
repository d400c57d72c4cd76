// Actors with springs in a world of their own, and the same motion in three-vrm.
import { mat4, quat, vec3 } from "gl-matrix";
import { SpringBones } from "../../../../src/animation/modifiers/spring-bones.ts";
import type { Model } from "../../../../src/model/model.ts";
import { World } from "../../../../src/world/world.ts";
import { differences, openInBoth } from "../../formats/vrm/three-vrm-comparison.ts";
import { keys, positionIn, withClip } from "../skeletons.ts";

export function swinging(model: Model) {
  const world = new World({
    viewport: { width: 480, height: 360 },
    queueEvents() {},
    runEventScripts() {},
    finishDrawing() {},
    report(error) {
      throw error;
    },
  });
  const { rig } = world.scene.addModel("model", model);
  const actor = world.scene.actors.get("model")!;
  const skeleton = actor.skeleton!;
  let time = 0;
  return {
    world,
    actor,
    skeleton,
    swing: (name: string, stiffness = 0.5) =>
      skeleton.modifier(SpringBones).set(rig.findNode(name), stiffness),
    /** In model space. */
    place: (name: string) => positionIn(actor.skeleton!, name),
    /** Runs frames. `move` gets the time at the end of each, and may change the actor. */
    run(seconds: number, move?: (time: number) => unknown, rate = 60) {
      void actor.skeleton!.palette;
      for (let frame = 0; frame < Math.round(seconds * rate); frame++) {
        time += 1 / rate;
        if (move) {
          move(time);
          actor.moved();
        }
        world.advance(1 / rate);
      }
    },
  };
}

/**
 * Nods, walks and turns a VRM in both for two seconds. Gives the largest differences, and the
 * largest swing. three-vrm measures a bone to where its child was before the bone's parent swung.
 * `freshLengths` has it look again.
 */
export async function compareSprings(glb: Uint8Array, freshLengths: boolean) {
  const both = await openInBoth(glb);
  const { vrm, objects } = both;
  const { head } = both.model.avatar!.bones;
  const start = objects[head].quaternion.toArray();
  const nods = Array.from({ length: 121 }, (_, frame) =>
    quat.rotateZ(
      [],
      quat.rotateX([], start, 0.7 * Math.sin(frame / 9)),
      0.6 * Math.sin(frame / 14),
    ),
  );
  const times = nods.map((_, frame) => frame / 60);
  const model = withClip(both.model, "Nod", [keys(head, "rotation", times, nods.flat())], 3);
  const ours = swinging(model);
  const rigid = swinging({ ...model, avatar: { ...model.avatar!, springs: [] } });
  for (const { skeleton } of [ours, rigid]) skeleton.animator.play(model.clips[0]);
  for (const joint of vrm.springBoneManager!.joints) {
    if (model.avatar!.meta!.vrmVersion === 0) joint.settings.gravityDir.z *= -1;
    const { bone, child } = joint;
    const update = joint.update.bind(joint);
    joint.update = (seconds) => {
      if (freshLengths) child?.matrixWorld.multiplyMatrices(bone.matrixWorld, child.matrix);
      update(seconds);
    };
  }
  const worst = { degrees: 0, metres: 0, swing: 0 };
  for (let frame = 1; frame <= 120; frame++) {
    const { position, rotation } = ours.actor;
    ours.run(1 / 60, (time) => {
      vec3.set(position, 0.4 * (1 - Math.cos(4 * time)), 0.1 * Math.sin(9 * time), time * time);
      quat.setAxisAngle(rotation, [0, 1, 0], 1 - Math.cos(3 * time));
    });
    rigid.run(1 / 60);
    objects[head].quaternion.fromArray(nods[frame]);
    vrm.scene.position.fromArray(position);
    vrm.scene.quaternion.fromArray(rotation);
    vrm.nodeConstraintManager?.update();
    vrm.scene.updateMatrixWorld(true);
    vrm.springBoneManager!.update(1 / 60);
    // Our matrices are in model space.
    vrm.scene.position.set(0, 0, 0);
    vrm.scene.quaternion.identity();
    const { degrees, metres } = differences(both, ours.skeleton);
    worst.degrees = Math.max(worst.degrees, degrees);
    worst.metres = Math.max(worst.metres, metres);
    worst.swing = Math.max(worst.swing, differences(both, rigid.skeleton).degrees);
  }
  return worst;
}

/**
 * Moves a VRM ahead with a bob, in ours and in two stock three-vrms. One has its world matrices
 * brought up to date before its springs, and the other only by drawing. Gives the largest
 * differences from the first, in degrees.
 */
export async function compareWithBothOrders(glb: Uint8Array, speed: number) {
  const [early, late] = [await openInBoth(glb), await openInBoth(glb)];
  const ours = swinging(early.model);
  const worst = { toOurs: 0, toItself: 0 };
  for (let frame = 1; frame <= 120; frame++) {
    const { position } = ours.actor;
    ours.run(1 / 60, (time) =>
      vec3.set(position, 0, (speed / 80) * Math.sin(14 * time), speed * time),
    );
    for (const { vrm } of [early, late]) {
      vrm.scene.position.fromArray(position);
      if (vrm === early.vrm) vrm.scene.updateMatrixWorld(true);
      vrm.springBoneManager!.update(1 / 60);
      vrm.scene.updateMatrixWorld(true);
    }
    for (const { bone } of early.vrm.springBoneManager!.joints) {
      const node = early.objects.indexOf(bone);
      const own = mat4.getRotation([], ours.skeleton.localMatrix(new Float32Array(16), node));
      const degreesTo = (other) => (bone.quaternion.angleTo(other) * 180) / Math.PI;
      worst.toOurs = Math.max(worst.toOurs, degreesTo(bone.quaternion.clone().fromArray(own)));
      worst.toItself = Math.max(worst.toItself, degreesTo(late.objects[node].quaternion));
    }
  }
  return worst;
}
