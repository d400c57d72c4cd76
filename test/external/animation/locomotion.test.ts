import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readModel } from "../../../src/formats/read-model.ts";
import { worldHeading } from "../../../src/world/actor/transform.ts";
import { SHARED_MODELS } from "../../../tools/harness/folders.ts";
import { describeWithSharedModels, readSharedModel } from "../../support/shared-models.ts";
import { newWorld, slideMeter, walker } from "../../unit/animation/locomotion/walker.ts";

const load = async (name: string) => walker(await readModel({ bytes: readSharedModel(name) }));

describeWithSharedModels("locomotion on real models", () => {
  test.each([
    [
      "KayKit-Knight",
      "walk Walking_A,run Running_A,walkBack Walking_Backwards,runLeft Running_Strafe_Left," +
        "runRight Running_Strafe_Right,idle Idle,jump Jump_Start,fall Jump_Idle,land Jump_Land",
    ],
    ["Fox", "walk Walk,run Run,idle Survey"],
    ["RobotExpressive", "walk Walking,run Running,idle Idle,jump Jump"],
    ["Kenney-Character", "walk walk,idle idle,jump jump"],
    ["Raylib-Greenman", "walk 2_move,idle 1_idle"],
  ])("%s has its clips found, and walks ahead", async (name, expected) => {
    const { clips, walks } = (await load(name)).locomotion.moves;
    const found = Object.entries(clips).map(([role, clip]) => `${role} ${clip.name}`);
    expect(found.join()).toBe(expected);
    expect(Math.abs(walks[0].heading)).toBeLessThan(0.1);
  });

  test("the knight's planted foot slides by under a tenth, from a slow walk to a run", async () => {
    // He is 2.5 high.
    const knight = await load("KayKit-Knight");
    const [slide, ofBoth] = [false, true].map((bothFeet) => slideMeter(knight, 0.015, bothFeet));
    // His walk starts to drag the foot behind before it has lifted, which no pace can undo.
    expect(ofBoth([0, 0, 1])).toBeLessThan(0.14);
    for (const speed of [0.3, 0.9, 1.6, 2.4, 4, 6])
      for (const fps of [30, 60])
        expect(slide([0, 0, speed], speed < 1 ? 4 : 2, fps), `at ${speed}`).toBeLessThan(0.1);
    // His clips for running sideways go 60 degrees from straight ahead.
    for (const way of [
      [0, 0, -1],
      [3.5, 0, 2],
      [-3.5, 0, 2],
      [2, 0, 3.5],
      [4, 0, 0],
      [-1, 0, 0],
      [0.7, 0, 0.7],
      [0.7, 0, -0.7],
    ])
      expect(slide(way), `along ${way}`).toBeLessThan(0.1);
  });

  test("root motion takes an actor round a circle, and up", async () => {
    const bytes = new Uint8Array(readFileSync(join(SHARED_MODELS, "../cases/root-turn.glb")));
    const world = newWorld();
    const { rig } = world.scene.addModel("figure", await readModel({ bytes }));
    const actor = world.scene.actors.get("figure");
    const { animator } = actor.skeleton;
    const run = (frames: number) => Array.from({ length: frames }, () => world.advance(1 / 30));
    animator.rootMotion = "moveAndTurn";
    animator.play(rig.findClip("turn"));
    run(60);
    expect(Math.abs(worldHeading(actor))).toBeCloseTo(180, 1);
    expect(Math.hypot(...actor.position)).toBeGreaterThan(1);
    run(60);
    expect(Math.hypot(...actor.position)).toBeLessThan(1e-3);
    const climb = rig.findClip("climb");
    const { values } = climb.channels.find(({ path }) => path === "translation");
    animator.play(climb);
    run(Math.round(climb.end * 30) * 3);
    expect(actor.position[1]).toBeGreaterThan(0.5);
    expect(actor.position[1]).toBeCloseTo((values.at(-2) - values[1]) * 3, 3);
  });
});
