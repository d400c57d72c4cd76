import { describe, expect, test } from "vitest";
import { CircleCollider } from "../../../src/world/components/circle-colliders.ts";
import { SCHEDULE, World, type WorldHost } from "../../../src/world/world.ts";
import { gap, hero } from "../animation/skeletons.ts";

const STRIDE = 0.96;
const walk = hero.clips.find(({ name }) => name === "WalkForward");
const CYCLE = walk.end - walk.start;

/** A hero who walks by root motion, and passes a marker half way through each cycle. */
function walking(host: Partial<WorldHost> = {}) {
  const log = [];
  const world = new World({
    viewport: { width: 480, height: 360 },
    queueEvents: (events) => log.push(...events.map(({ actor, marker }) => `${actor} ${marker}`)),
    runEventScripts() {},
    finishDrawing: () => void world.scene.viewFor(4 / 3),
    report: (error) => log.push(error.message),
    ...host,
  });
  const { rig } = world.scene.addModel("hero", hero);
  const actor = world.scene.actors.get("hero");
  rig.library.addMarker(walk, "step", walk.start + CYCLE / 2);
  actor.skeleton.animator.rootMotion = "move";
  actor.skeleton.animator.play(walk);
  const frames = (count, seconds) => {
    for (let frame = 0; frame < count; frame++) {
      world.beginFrame(seconds);
      world.endFrame();
    }
  };
  return { world, actor, log, frames };
}

test("a frame's systems are one written list", () => {
  expect(SCHEDULE.map(({ phase, name }) => `${phase}: ${name}`)).toEqual([
    "time: particles",
    "time: locomotion",
    "time: animation",
    "time: root motion",
    "time: physics",
    "time: physics moves",
    "time: foot planting",
    "time: pose simulation",
    "time: events",
    "beforeScripts: event scripts",
    "beforeScripts: camera following",
    "beforeScripts: colliders",
    "beforeScripts: player input",
    "beforeScripts: camera orbit",
    "afterScripts: sounds",
    "afterScripts: drawing",
  ]);
});

test("root motion carries a hero, his markers are told, and the camera follows him", () => {
  expect([typeof Scratch, typeof document]).toEqual(["undefined", "undefined"]);
  const { world, actor, log, frames } = walking();
  const lag = CYCLE / 10;
  world.cameraController.follow(actor, false, lag);
  const [x, y, z] = world.cameraController.current().position;
  frames(3 * 32, CYCLE / 32);
  expect(gap(actor.position, [0, 0, 3 * STRIDE])).toBeLessThan(1e-4);
  expect(log).toEqual(["hero step", "hero step", "hero step"]);
  // At a steady speed, the camera trails by the way gone in its lag.
  const trailing = [x, y, z + 3 * STRIDE - STRIDE / 10];
  expect(gap(world.cameraController.current().position, trailing)).toBeLessThan(1e-3);
});

test("several actors' events come in the order of time", () => {
  const { world, actor, log, frames } = walking();
  world.scene.copyActor(actor, "ahead").skeleton.animator.setTime(walk.start + CYCLE / 4);
  frames(1, CYCLE * 0.6);
  expect(log).toEqual(["ahead step", "hero step"]);
});

test("with the manual clock, only `advance` moves animation", () => {
  const { world, actor, frames } = walking();
  world.clock = "manual";
  frames(5, 0.1);
  expect([actor.position[2], world.frameSeconds]).toEqual([0, 0.1]);
  world.advance(CYCLE);
  expect(actor.position[2]).toBeCloseTo(STRIDE, 4);
});

test("a system that throws costs only itself", () => {
  const fail = (message) => () => {
    throw new Error(message);
  };
  const { world, actor, log, frames } = walking({
    queueEvents: fail("queue"),
    runEventScripts: fail("scripts"),
    finishDrawing: () => log.push("drawn"),
  });
  const post = world.scene.createActor("post", null);
  post.position[2] = STRIDE + 0.5;
  world.scene.colliders.set(post, new CircleCollider(0.5, true));
  world.scene.colliders.set(actor, new CircleCollider(0.5, false));
  frames(1, CYCLE);
  expect(log).toEqual(["queue", "scripts", "drawn"]);
  expect(actor.position[2]).toBeCloseTo(STRIDE - 0.5, 4);
});

describe("orbiting", () => {
  function orbiting() {
    const { world, frames } = walking();
    const pointer = {
      isDragging: true,
      dragX: 0,
      dragY: 0,
      poll() {},
      dispose: () => (pointer.disposed = true),
    };
    let zoom;
    world.cameraController.set("heading", 0);
    world.cameraController.set("tilt", 0);
    world.cameraController.set("distance", 5);
    world.orbit.start((given) => ((zoom = given), pointer));
    return { world, frames, pointer, zoom, camera: world.scene.camera };
  }

  test("a drag as long as the picture is high turns half way round, and tilts to 85 at most", () => {
    const { frames, pointer, camera } = orbiting();
    Object.assign(pointer, { dragX: -90, dragY: -360 });
    frames(1, 0);
    expect(gap([camera.heading, camera.tilt, camera.distance], [45, 85, 5])).toBeLessThan(1e-6);
  });

  test("zooming stops at ten times, and the green flag ends it all", () => {
    const { world, pointer, zoom, camera } = orbiting();
    zoom(1000);
    expect(camera.distance).toBeCloseTo(50);
    world.restart();
    expect(pointer.disposed).toBe(true);
  });
});

test("a restart undoes what blocks did to models and shapes, and keeps built clips", () => {
  const { world, actor } = walking();
  const { resource } = actor;
  const box = world.shapes.createActor("box", "box", [1, 2, 3]).resource;
  const tween = {
    node: 1,
    type: "linear",
    from: 0,
    to: 1,
    direction: [0, 1, 0],
    distance: 1,
    axis: [0, 1, 0],
    angle: 0,
    repeats: 1,
    easing: "none",
  };
  for (const each of [resource, box])
    world.materials.overrideModel(each, { material: -1, change: { color: "#ff0000" } });
  expect(box.materialSet.materials[0].baseColor).toEqual([1, 0, 0, 1]);
  expect([resource.addTween("Hop", tween), resource.addTween("Hop", tween)]).toEqual([true, false]);
  expect(() => resource.addTween("Idle", tween)).toThrow("clip-is-not-made");
  world.cameraController.follow(actor, false, 0);

  world.restart();
  expect([world.scene.actors.keys(), world.scene.follow, actor.deleted]).toEqual([
    ["hero"],
    null,
    true,
  ]);
  for (const each of [resource, box]) expect(each.materialSet).toBe(each.defaultMaterialSet);
  expect(resource.rig.library.bind(walk).markers.map(({ name }) => name)).not.toContain("step");
  expect(resource.rig.findClip("Hop").end).toBe(1);
  resource.addTween("Hop", { ...tween, to: 0.5 });
  expect(resource.rig.findClip("Hop").end).toBe(0.5);
});

test("the schedule leaves out actors that play nothing, and takes one back when a clip starts", () => {
  const { world, frames, log } = walking();
  const { scene } = world;
  const names = () => scene.animated.list.map(({ name }) => name);
  const [older, younger] = ["older", "younger", "piece"].map((name) =>
    scene.createActor(name, scene.models.get("hero")),
  );
  frames(1, 0.001);
  expect(names()).toEqual(["hero"]);

  for (const { skeleton } of [younger, older]) {
    skeleton.animator.rootMotion = "move";
    skeleton.animator.play(walk);
  }
  frames(1, CYCLE * 0.75);
  expect(log).toEqual(["hero step", "older step", "younger step"]);
  expect(older.position[2]).toBeGreaterThan(STRIDE / 2);
  scene.deleteActor(younger);
  expect(names()).toEqual(["hero", "older"]);
});
