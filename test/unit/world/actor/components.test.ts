import { expect, test } from "vitest";
import type { Component } from "../../../../src/world/actor/actor.ts";
import { setIkTarget } from "../../../../src/world/components/ik-targets.ts";
import { Light } from "../../../../src/world/components/light.ts";
import { Scene } from "../../../../src/world/scene.ts";
import { gap, hero, positionIn } from "../../animation/skeletons.ts";

function withHero() {
  const scene = new Scene();
  const { rig } = scene.addModel("hero", hero);
  return { scene, actor: scene.actors.get("hero"), hand: rig.findNode("LeftHand") };
}

test("a component is copied, rebound and disposed with its actor", () => {
  const log = [];
  class Probe implements Component {
    constructor(readonly name: string) {}
    copy = (twin) => new Probe(twin.name);
    rebind = () => log.push(`rebind ${this.name}`);
    dispose = () => log.push(`dispose ${this.name}`);
  }
  const { scene, actor } = withHero();
  actor.setComponent(Probe, new Probe("first"));
  actor.setComponent(Probe, new Probe("hero"));
  const twin = scene.copyActor(actor, "twin");
  scene.addModel("hero", { ...hero });
  scene.deleteActor(twin);
  actor.setComponent(Probe, null);
  expect(log).toEqual([
    "dispose first",
    "rebind hero",
    "rebind twin",
    "dispose twin",
    "dispose hero",
  ]);
  expect(actor.component(Probe)).toBeUndefined();
});

test("an index follows its components through copies, prefabs and deletion", () => {
  const { scene, actor } = withHero();
  const lit = () => [...scene.lights.actors].map(({ name }) => name);
  const lamp = scene.createActor("lamp", null);
  scene.attach(lamp, actor, -1);
  scene.lights.set(lamp, new Light([1, 1, 1], 5));
  scene.prefabs.save("saved", actor);
  scene.copyActor(scene.prefabs.roots.get("saved"), "twin");
  expect(lit()).toEqual(["lamp", "twin/lamp"]);
  scene.deleteActor(actor);
  expect(lit()).toEqual(["twin/lamp"]);
  scene.lights.set(scene.actors.get("twin/lamp"), null);
  expect(lit()).toEqual([]);
});

test("IK shares a target's moves with other listeners, and goes on after a reload", () => {
  const { scene, actor, hand } = withHero();
  const ball = scene.createActor("ball", null);
  let moves = 0;
  ball.onMoved.add(() => moves++);
  setIkTarget(actor, hand, "reach", ball, [0, 0, 0]);
  for (const x of [0.2, 0.3, 0.25]) {
    if (x === 0.25) scene.addModel("hero", { ...hero });
    void actor.skeleton.palette;
    ball.position.set([x, 0.9, 0.2]);
    ball.moved();
    expect(gap(positionIn(actor.skeleton, "LeftHand"), ball.position)).toBeLessThan(1e-4);
  }
  expect(moves).toBe(3);
});

test.each(
  Object.entries({
    released: (_scene, actor) => actor.skeleton.releaseNode(-1),
    "aimed elsewhere": (_scene, actor, hand) => setIkTarget(actor, hand, "reach", null, [0, 1, 0]),
    "reloaded and released": (scene, actor) => (
      scene.addModel("hero", { ...hero }),
      actor.skeleton.releaseNode(-1)
    ),
    deleted: (scene, actor) => scene.deleteActor(actor),
  }),
)("a hand whose actor is %s no longer hears of its target", (_, end) => {
  const { scene, actor, hand } = withHero();
  const ball = scene.createActor("ball", null);
  setIkTarget(actor, hand, "reach", ball, [0, 0, 0]);
  void actor.skeleton.palette;
  end(scene, actor, hand);
  void actor.skeleton.palette;
  const { timesPosed } = actor.skeleton;
  ball.moved();
  void actor.skeleton.palette;
  expect(actor.skeleton.timesPosed).toBe(timesPosed);
});
