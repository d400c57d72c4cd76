import { mat4, quat, vec3 } from "gl-matrix";
import { expect } from "vitest";
import { buildModelFile } from "../../../sample-projects/models/index.ts";
import { restOf } from "../../../src/animation/model-space.ts";
import type { IkGoal } from "../../../src/animation/modifiers/ik-constraints.ts";
import type { SkeletonInstance } from "../../../src/animation/skeleton-instance.ts";
import { readModel } from "../../../src/formats/read-model.ts";
import { buildModel } from "../../../src/model/build-model.ts";
import { draftNode, draftOf } from "../../../src/model/draft.ts";
import type { Channel, Clip, Model } from "../../../src/model/model.ts";
import { Actor } from "../../../src/world/actor/actor.ts";
import { setIkTarget } from "../../../src/world/components/ik-targets.ts";
import { ModelResource } from "../../../src/world/model-resource.ts";

export const hero = await readModel({ bytes: await buildModelFile("hero") });
export const goblin = await readModel({ bytes: await buildModelFile("goblin") });

export function positionIn(skeleton: SkeletonInstance, name: string) {
  const node = skeleton.rig.findNode(name);
  expect(node, name).toBeGreaterThanOrEqual(0);
  return [...skeleton.matrices.subarray(node * 16 + 12, node * 16 + 15)];
}

/** A skeleton on a rig of its own, with short ways to drive and read it. */
export function stand(model: Model = hero) {
  const owner = new Actor("", new ModelResource("", model));
  const skeleton = owner.skeleton!;
  const { rig, animator } = skeleton;
  const clip = (name: string) => rig.findClip(name)!;
  const node = (name: string) => rig.findNode(name);
  return {
    rig,
    skeleton,
    animator,
    clip,
    node,
    setTarget: (bone: number, goal: IkGoal, other: Actor | null, point: ArrayLike<number>) =>
      setIkTarget(owner, bone, goal, other, point),
    duration: (name: string) => clip(name).end - clip(name).start,
    position: (name: string) => positionIn(skeleton, name),
    matrix: (name: string) => skeleton.matrices.slice(node(name) * 16, node(name) * 16 + 16),
    local: (name: string) => [...skeleton.localMatrix(new Float32Array(16), node(name))],
    /** Gives the step's events, as marker names and "finished". */
    advance(seconds: number) {
      animator.advance({ seconds });
      return animator.events.map(({ marker }) => marker ?? "finished");
    },
    playOnLayer(name: string, mode: "loop" | "once" | "hold", from = "", fade = 0) {
      const layer = animator.layer("arms");
      animator.setLayer(layer, "node", from ? node(from) : -1);
      layer.fade = fade;
      animator.playOn(layer, clip(name), mode);
      return layer;
    },
  };
}

/** A skeleton that holds one frame of a clip. */
export function frame(name: string, time: number, model: Model = hero) {
  const actor = stand(model);
  actor.animator.play(actor.clip(name), "hold");
  actor.animator.setTime(time);
  return actor;
}

export { largestDifference as gap } from "./jobs/random-rig.ts";

export const direction = (from: number[], to: number[]) =>
  vec3.normalize([0, 0, 0], vec3.subtract([0, 0, 0], to, from));

export const degreesBetween = (a: vec3, b: vec3) => (vec3.angle(a, b) * 180) / Math.PI;

export function withClip(model: Model, name: string, channels: Channel[], end: number): Model {
  const clip: Clip = { name, fileName: name, channels, start: 0, end, markers: [] };
  return { ...model, clips: [...model.clips, clip] };
}

export const keys = (
  node: number,
  path: Channel["path"],
  times: number[],
  values: number[],
): Channel => ({
  node,
  path,
  interpolation: "LINEAR",
  times: Float32Array.from(times),
  values: Float32Array.from(values),
});

/**
 * The same skeleton, moving in the same way, as another program would export it: under a Z-up
 * armature of scale 0.01, and with arbitrary axes for every bone.
 */
export function reexported(model: Model, { size = 1, yaw = 0 } = {}): Model {
  const draft = draftOf(model);
  const euler = (x: number, y: number, z: number) => quat.fromEuler([0, 0, 0, 1], x, y, z);
  const zUp = euler(-90, 0, 0);
  const axes = draft.nodes.map((_, node) => euler(node * 47, node * 83 + 20, node * 29));
  const intoParent = (node: number) =>
    quat.conjugate([0, 0, 0, 1], axes[draft.nodes[node].parent] ?? zUp);
  const move = (node: number, value: ArrayLike<number>) =>
    vec3.scale(
      [0, 0, 0],
      vec3.transformQuat([0, 0, 0], value as vec3, intoParent(node)),
      100 * size,
    );
  const turn = (node: number, value: ArrayLike<number>) => {
    const turned = quat.multiply([0, 0, 0, 1], intoParent(node), value as quat);
    return quat.multiply(turned, turned, axes[node]);
  };
  const convert = ({ node, path, values }: Channel) => {
    const [width, change] = path === "rotation" ? [4, turn] : [3, move];
    const out = values.slice();
    if (path !== "rotation" && path !== "translation") return out;
    for (let at = 0; at < out.length; at += width)
      out.set(change(node, values.subarray(at, at + width)), at);
    return out;
  };
  const armature = draftNode({
    name: "Armature",
    scale: [0.01, 0.01, 0.01],
    rotation: quat.multiply([0, 0, 0, 1], euler(0, yaw, 0), zUp),
  });
  const built = buildModel({
    ...draft,
    nodes: [
      ...draft.nodes.map((node, position) => ({
        ...node,
        parent: node.parent < 0 ? draft.nodes.length : node.parent,
        translation: move(position, node.translation),
        rotation: turn(position, node.rotation),
      })),
      armature,
    ],
    clips: draft.clips.map((clip) => ({
      ...clip,
      channels: clip.channels.map((channel) => ({ ...channel, values: convert(channel) })),
    })),
  });
  const bindOf = (joint: number) => [...mat4.invert(mat4.create(), restOf(built).matrix(joint))!];
  const skins = built.skins.map(({ joints }) => ({
    joints,
    inverseBinds: Float32Array.from([...joints].flatMap(bindOf)),
  }));
  return { ...built, skins };
}

/** Where a direction of a bone points now, given where it pointed in the default pose. */
export function turned(now: Float32Array, atRest: Float32Array, vector: number[]) {
  const change = mat4.multiply(mat4.create(), now, mat4.invert(mat4.create(), atRest)!);
  change[12] = change[13] = change[14] = 0;
  return vec3.normalize([0, 0, 0], vec3.transformMat4([0, 0, 0], vector, change));
}
