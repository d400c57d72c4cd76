import { expect, test } from "vitest";
import type { MaterialChange } from "../../../../src/model/material-change.ts";
import { MaterialInstances } from "../../../../src/world/materials/material-instances.ts";
import { pointerBoard } from "../../../support/pointer-models.ts";
import { drawnCorners, posedCorners, restyleFile, setUp } from "./set-up.ts";

const hex = (step: number) => `#${(0x204060 + step * 0x030201).toString(16)}`;

test.each<[string, (step: number) => MaterialChange]>([
  ["colour", (step) => ({ color: hex(step) })],
  ["glow", (step) => ({ glow: hex(step) })],
  ["glow strength", (step) => ({ glow: "#ff8000", glowStrength: step / 50 })],
  ["opacity", (step) => ({ opacity: step / 100 })],
  ["roughness", (step) => ({ roughness: step / 100 })],
  ["metalness", (step) => ({ metalness: step / 100 })],
])("a new %s for each actor in each frame uploads nothing", async (_, change) => {
  const { fake, scene, actor, crowd, frame } = await setUp("linearColors");
  restyleFile(actor, () => ({ unlit: false }));
  const actors = crowd(10);
  for (const each of actors) each.ownMaterialSet = actor.materialSet;
  const instances = new MaterialInstances(scene);
  const counts = [0, 1, 2, 3].map((round) => {
    actors.forEach((each, at) =>
      instances.overrideActor(each, { material: -1, change: change(1 + round * 10 + at) }),
    );
    frame();
    return [fake.count("createMesh"), fake.count("setMeshInterleaved")];
  });
  expect(counts[3]).toEqual(counts[0]);
  expect(drawnCorners(fake)).toEqual(posedCorners(actors));
});

test("only the chosen material changes", async () => {
  const { scene, actor, frame } = await setUp("linearColors");
  const instances = new MaterialInstances(scene);
  const colors = () => frame().map(({ corners }) => corners[0].color.join());
  instances.overrideActor(actor, { material: 0, change: { color: "#ff8000" } });
  expect(colors()).toEqual(["255,128,0,255", "188,188,188,255"]);
});

test("actors of one colour share calls, however many colours there are", async () => {
  const { scene, crowd, frame } = await setUp("png");
  const instances = new MaterialInstances(scene);
  crowd(60).forEach((actor, at) =>
    instances.overrideActor(actor, { material: -1, change: { color: hex(at % 12) } }),
  );
  frame();
  const draws = frame();
  expect(draws).toHaveLength(12);
  expect(new Set(draws.map(({ corners }) => corners[0].color.join())).size).toBe(12);
});

test("a clip's colours upload nothing, though each actor is at its own time", async () => {
  const { fake, crowd, frame } = await setUp((await pointerBoard()).glb());
  const actors = crowd(6);
  const uploads = [0, 1, 2].map((round) => {
    actors.forEach(({ skeleton }, at) => {
      skeleton!.animator.play(skeleton!.rig.findClip(at % 2 ? "Color" : "Glow")!, "hold");
      skeleton!.animator.setTime(0.1 + round * 0.2 + at * 0.03);
    });
    frame();
    return fake.count("setMeshInterleaved");
  });
  expect(uploads[2]).toBe(uploads[0]);
});
