import fc from "fast-check";
import { Matrix4, Quaternion, Vector3 } from "three";
import { expect, test } from "vitest";
import { DEGREES } from "../../../../src/core/math.ts";
import type { Actor } from "../../../../src/world/actor/actor.ts";
import { attachKeeping, detach, turnAbout } from "../../../../src/world/actor/moves.ts";
import { anglesOf, setAngles } from "../../../../src/world/actor/transform.ts";
import { Scene } from "../../../../src/world/scene.ts";
import { traitModel } from "../../../support/trait-models.ts";
import { hero, largestGap, modelFrom, rock } from "../models.ts";

function naiveWorld({ position, rotation, scale, parent, parentNode }: Actor): Matrix4 {
  const local = new Matrix4().compose(
    new Vector3(...position),
    new Quaternion(...rotation),
    new Vector3(...scale),
  );
  if (!parent) return local;
  if (parentNode >= 0)
    local.premultiply(new Matrix4().fromArray(parent.skeleton!.matrices, parentNode * 16));
  return local.premultiply(naiveWorld(parent));
}

function withHero() {
  const scene = new Scene();
  const resource = scene.addModel("hero", hero);
  return { scene, resource, actor: scene.actors.get("hero")! };
}

test("rotations are Ry × Rx × Rz, and angles come back from any rotation", () => {
  const { actor } = withHero();
  setAngles(actor, 20, 410, -70);
  const expected = new Matrix4()
    .makeRotationY(410 / DEGREES)
    .multiply(new Matrix4().makeRotationX(20 / DEGREES))
    .multiply(new Matrix4().makeRotationZ(-70 / DEGREES));
  expect(largestGap(actor.world, expected.elements)).toBeLessThan(1e-6);
  expect(anglesOf(actor)).toEqual([20, 410, -70]);
  turnAbout(actor, [0, 0, 1], 10);
  expect(largestGap(anglesOf(actor), [20, 50, -60])).toBeLessThan(1e-9);
  setAngles(actor, 80, 30, 0);
  turnAbout(actor, [1, 0, 0], 10);
  expect(largestGap(anglesOf(actor), [90, 30, 0])).toBeLessThan(1e-6);
});

test("random operations keep a sound forest that equals a naive recomputation", () => {
  const kinds = [
    "create",
    "create",
    "attach",
    "attach",
    "attach",
    "move",
    "read",
    "advance",
    "detach",
    "delete",
    "copy",
    "reload",
  ] as const;
  const operation = fc.tuple(
    fc.constantFrom(...kinds),
    fc.nat(50),
    fc.nat(50),
    fc.integer({ min: -9, max: 9 }),
  );
  const check = (actor: Actor) => {
    const world = actor.world.slice();
    const { elements } = naiveWorld(actor);
    expect(largestGap(world, elements)).toBeLessThan(1e-4 * Math.max(...elements.map(Math.abs)));
  };
  const property = fc.property(
    fc.array(operation, { minLength: 40, maxLength: 80 }),
    (operations) => {
      const { scene } = withHero();
      for (const [kind, first, second, value] of operations) {
        const [a, b] = [first, second].map((at) => scene.actorList[at % scene.actors.size]);
        if (kind === "create" || !a) {
          const { skeleton } = scene.createActor(
            `${second % 8}`,
            value % 3 ? scene.models.get("hero")! : null,
          );
          skeleton?.animator.play(hero.clips[1]);
        } else if (kind === "attach") {
          let above: Actor | null = b;
          while (above && above !== a) above = above.parent;
          const attach = () => scene.attach(a, b, b.resource ? Math.max(-1, value) : -1);
          if (above) expect(attach).toThrow("attach-cycle");
          else attach();
        } else if (kind === "move") {
          a.position[second % 3] = value;
          a.scale[first % 3] = value % 2 ? -0.8 : 1.25;
          setAngles(a, value * 7, second * 9, first);
        } else if (kind === "read") check(a);
        else if (kind === "advance") scene.advance(0.13);
        else if (kind === "detach") detach(a);
        else if (kind === "delete") scene.deleteActor(a);
        else if (kind === "copy") scene.copyActor(a, value < 0 ? b.name : `${second}`);
        else scene.addModel("hero", { ...hero });
      }
      expect(scene.actorList).toHaveLength(scene.actors.size);
      for (const actor of scene.actorList) {
        expect(actor.deleted || Boolean(actor.parent?.deleted)).toBe(false);
        expect(scene.actors.get(actor.name)).toBe(actor);
        check(actor);
      }
    },
  );
  fc.assert(property, { seed: 4, numRuns: 100 });
});

test("a chain 10,000 deep is placed, copied and deleted, and only what moved is recomputed", () => {
  const scene = new Scene();
  const chain = Array.from({ length: 10_000 }, (_, at) => scene.createActor(`${at}`, null));
  chain.forEach((link, at) => {
    link.position[0] = 1;
    if (at > 0) scene.attach(link, chain[at - 1], -1);
  });
  expect(chain[9999].world[12]).toBe(10_000);
  chain[9990].position[0] = 2;
  chain[9990].moved();
  expect(chain[9999].world[12]).toBe(10_001);
  expect(chain.filter((link) => link.timesResolved > 1)).toHaveLength(10);
  expect(() => scene.attach(chain[0], chain[9999], -1)).toThrow("attach-cycle");
  scene.copyActor(chain[0], "twin");
  expect(scene.actors.get("twin/9999")!.world[12]).toBe(10_001);
  scene.deleteActor(chain[0]);
  expect(scene.actors.size).toBe(10_000);
});

test.each([
  [[2, 2, 2], 40],
  [[-1, 1, 1], 40],
  [[1, -2, 3], 90],
  [[1, 0, 1], 0],
])("detaching from a parent of scale %j keeps the world place", (scale, angle) => {
  const { scene, actor } = withHero();
  const parent = scene.createActor("parent", null);
  parent.scale.set(scale);
  setAngles(parent, 10, 20, 30);
  actor.position.set([1, 2, 3]);
  setAngles(actor, 0, angle, 0);
  scene.attach(actor, parent, -1);
  const before = actor.world.slice();
  detach(actor);
  expect(actor.parent).toBeNull();
  expect(largestGap(actor.world, before)).toBeLessThan(1e-5);
});

test("under a 0.01 armature, an actor can keep its size or its place", async () => {
  const { scene, actor } = withHero();
  const resource = scene.addModel("rig", await modelFrom(await traitModel("armatureScale")));
  const [rig, bone] = [scene.actors.get("rig")!, resource.model.skins[0].joints[0]];
  const size = () => Math.hypot(...actor.world.subarray(0, 3));
  scene.attach(actor, rig, bone);
  expect(size()).toBeCloseTo(0.01, 6);
  scene.attach(actor, rig, -1);
  actor.position.set([1, 2, 3]);
  const before = actor.world.slice();
  attachKeeping(scene, actor, rig, bone, "place");
  expect(largestGap(actor.world, before)).toBeLessThan(1e-5);
  attachKeeping(scene, actor, rig, bone, "size");
  expect(size()).toBeCloseTo(1, 5);
  expect([...actor.scale, ...actor.position]).toEqual([1, 1, 1, 0, 0, 0]);
});

test("prefabs outlast a reset, follow a reload, and lose what is unloaded", () => {
  const { scene, actor } = withHero();
  const stone = scene.addModel("rock", rock);
  scene.attach(scene.actors.get("rock")!, actor, 2);
  actor.showMeshInstances([0], false);
  scene.prefabs.save("armed", actor);
  scene.resetActors();
  const reloaded = scene.addModel("hero", { ...hero });
  const copy = scene.copyActor(scene.prefabs.roots.get("armed")!, "a");
  expect(copy.resource === reloaded).toBe(true);
  expect([copy.shownMeshes[0], copy.firstChild!.name, copy.firstChild!.parentNode]).toEqual([
    0,
    "a/rock",
    2,
  ]);
  scene.removeModel(stone);
  expect(scene.prefabs.roots.get("armed")!.firstChild).toBeNull();
  scene.removeModel(reloaded);
  expect(scene.prefabs.roots.size).toBe(0);
});
