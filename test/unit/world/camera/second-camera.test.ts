import { vec3 } from "gl-matrix";
import { expect, test } from "vitest";
import { humanoidOf } from "../../../../src/animation/humanoid/humanoid.ts";
import { buildModel } from "../../../../src/model/build-model.ts";
import { draftNode, draftOf } from "../../../../src/model/draft.ts";
import { setAngles, worldPosition } from "../../../../src/world/actor/transform.ts";
import { SecondCamera } from "../../../../src/world/camera/second-camera.ts";
import { posedPositions } from "../../../../src/world/queries/posed-geometry.ts";
import { gap, hero } from "../../animation/skeletons.ts";
import { studio } from "./studio.ts";

const nodeNamed = (actor, name) => humanoidOf(actor.resource.model).get(name);

/** How far the actors' vertices reach from the middle of the picture. Its edge is at 1. */
function reachOf(actors, { viewProjection }) {
  let reach = 0;
  for (const { resource, skeleton, world } of actors) {
    for (const submesh of resource.rig.skinPalette.submeshes) {
      const points = posedPositions(skeleton, submesh);
      for (let at = 0; at < points.length; at += 3) {
        const point = vec3.transformMat4([], points.subarray(at), world);
        const [x, y] = vec3.transformMat4(point, point, viewProjection);
        reach = Math.max(reach, Math.abs(x), Math.abs(y));
      }
    }
  }
  return reach;
}

test.each(["face", "whole"])("%s is the same for a model of any size that faces away", (shot) => {
  const { scene, actor } = studio();
  const draft = draftOf(hero);
  const nodes = draft.nodes.map((node) =>
    node.parent < 0 ? { ...node, parent: draft.nodes.length } : node,
  );
  const root = draftNode({ name: "Root", scale: [100, 100, 100], rotation: [0, 1, 0, 0] });
  scene.addModel("other", buildModel({ ...draft, nodes: [...nodes, root] }));
  const [own, other] = [actor, scene.actors.get("other")].map((each) => {
    const view = Object.assign(new SecondCamera(), { shot }).viewOf(each, scene, 1);
    return ["head", "leftHand"].flatMap((name) => {
      const point = worldPosition([], each, nodeNamed(each, name));
      return vec3.transformMat4(point, point, view.viewProjection).slice(0, 2);
    });
  });
  expect(own[2]).toBeGreaterThan(0.1);
  expect(gap(own, other)).toBeLessThan(0.01);
});

test("a face's picture stays on the face when the head is somewhere else", () => {
  const { scene, actor, play } = studio();
  const camera = Object.assign(new SecondCamera(), { shot: "face" });
  const jointInPicture = () => {
    const joint = worldPosition([], actor, nodeNamed(actor, "head"));
    return vec3.transformMat4(joint, joint, camera.viewOf(actor, scene, 1).viewProjection);
  };
  expect(jointInPicture()[1]).toSatisfy((y) => y > -1 && y < -0.4);
  actor.skeleton.animator.play(hero.clips.find(({ name }) => name === "Jump"));
  for (let moment = 0; moment < 5; moment++) {
    play(0.1, 30);
    expect(Math.hypot(...jointInPicture().slice(0, 2))).toBeLessThan(1);
  }
});

test("all of a character holds what it is given later, however it turns", () => {
  const { scene, actor, box } = studio();
  const camera = new SecondCamera();
  expect(reachOf([actor], camera.viewOf(actor, scene, 0.75))).toSatisfy((it) => it > 0.8 && it < 1);
  const lance = box("lance", [0.1, 0.1, 3], [0.3, 0.8, 1]);
  scene.attach(lance, actor, -1);
  const reaches = [0, 45, 90, 200].map((heading) => {
    setAngles(actor, 0, heading, 0);
    return reachOf([actor, lance], camera.viewOf(actor, scene, 0.75));
  });
  expect(Math.max(...reaches)).toSatisfy((it) => it > 0.8 && it < 1);
});

test("all of an empty actor is what is attached to it", () => {
  const { scene, box } = studio();
  const car = scene.createActor("car", null);
  const parts = [box("body", [4, 2, 9], [20, 1, 0]), box("cabin", [3, 2, 4], [20, 3, 0])];
  for (const part of parts) scene.attach(part, car, -1);
  setAngles(car, 0, 90, 0);
  const view = new SecondCamera().viewOf(car, scene, 1);
  expect(reachOf(parts, view)).toSatisfy((it) => it > 0.7 && it < 1);
});
