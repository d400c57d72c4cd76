import { describe, expect, test } from "vitest";
import { cutClip } from "../../../../src/animation/build/cut-clip.ts";
import { applyPatch } from "../../../../src/assets/patch/apply-patch.ts";
import { worldBounds } from "../../../../src/world/queries/bounds.ts";
import { MaterialInstances } from "../../../../src/world/materials/material-instances.ts";
import { PosedMaterial } from "../../../../src/world/materials/posed-material.ts";
import { pick } from "../../../../src/world/queries/picking.ts";
import { Ray } from "../../../../src/world/queries/ray.ts";
import { Scene } from "../../../../src/world/scene.ts";
import { instancedSquares, pointerBoard } from "../../../support/pointer-models.ts";
import { read, rounded, warningsOf } from "../reading.ts";

const board = await read(await pointerBoard());
const [PAINT, FLASH] = [0, 3];

function setUp(model = board) {
  const scene = new Scene();
  const resource = scene.addModel("a", model);
  const { rig } = resource;
  const actor = scene.actors.get("a");
  const pose = (clip, time, layer = undefined, { skeleton: { animator } } = actor) => {
    const own = layer ? animator.layer(layer) : animator.main;
    own.fade = 0;
    animator.playOn(own, rig.findClip(clip), "hold");
    animator.setTime(time, own);
  };
  const material = (position, { materialSet, skeleton } = actor) => {
    const posed = new PosedMaterial(model, position, materialSet.materials[position]);
    posed.update(skeleton.morphWeights, 0);
    return posed.material;
  };
  const color = (of = actor) => rounded(material(0, of).baseColor);
  return { scene, resource, rig, actor, animator: actor.skeleton.animator, pose, material, color };
}

test("each kind of pointer plays, for one actor alone", () => {
  const { scene, resource, actor, pose, material, color } = setUp();
  const other = scene.createActor("b", resource);
  expect(board.warnings).toEqual([]);
  pose("Color", 0.75);
  expect([color(), color(other)]).toEqual([
    [0.25, 0, 0.75, 1],
    [1, 0, 0, 1],
  ]);
  pose("Fade", 0.75);
  expect(color()).toEqual([1, 0, 0, 0.25]);
  pose("Scroll", 0.5);
  expect(rounded(material(1).baseColorTexture.offset)).toEqual([0.25, 0]);
  pose("Glow", 0.5);
  expect(rounded(material(2).emissive)).toEqual([0, 0.5, 0]);
  pose("Move", 0.75);
  expect(actor.skeleton.matrices[13]).toBe(2.5);
  pose("Morph", 0.5);
  expect(rounded(actor.skeleton.morphWeights.subarray(0, 2))).toEqual([0.5, 0.25]);
  pose("OneMorph", 1, "face");
  expect(rounded(actor.skeleton.morphWeights.subarray(0, 2))).toEqual([0.5, 1]);
  expect(board.materials[0].baseColor).toEqual([1, 0, 0, 1]);
  expect(board.materials[1].baseColorTexture.offset).toEqual([0, 0]);
});

test("a colour cross-fades, layers, cuts and joins", () => {
  const { rig, actor, animator, pose, color } = setUp();
  pose("Color", 1);
  animator.play(rig.findClip("Move"), "hold", 1);
  animator.advance({ seconds: 0.25 });
  expect(color()).toEqual([0.25, 0, 0.75, 1]);

  animator.advance({ seconds: 1 });
  pose("Color", 1, "paint");
  pose("Glow", 1, "lamp");
  animator.setLayer(animator.layer("paint"), "weight", 0.5);
  expect([color(), actor.skeleton.matrices[13]]).toEqual([[0.5, 0, 0.5, 1], 3]);
  pose("Fade", 0.5, "lamp");
  animator.setLayer(animator.layer("lamp"), "additive", true);
  expect(color()).toEqual([0.5, 0, 0.5, 0.5]);

  const made = setUp();
  made.rig.library.setClip(cutClip(rig.findClip("Color"), "End", 0.5, 1));
  made.rig.library.join(
    "Both",
    ["End", "Blink"].map((name) => made.rig.findClip(name)),
  );
  made.pose("Both", 0.25);
  expect([made.color(), made.actor.shownMeshes[PAINT]]).toEqual([[0.25, 0, 0.75, 1], 1]);
  made.pose("Both", 0.75);
  expect([made.color(), made.actor.shownMeshes[PAINT]]).toEqual([[0, 0, 1, 1], 0]);
});

test("a colour that a block set stays, and the opacity still plays", () => {
  const { scene, actor, pose, color } = setUp();
  new MaterialInstances(scene).overrideActor(actor, { material: 0, change: { color: "#00ff00" } });
  pose("Fade", 0.5);
  expect(color()).toEqual([0, 1, 0, 0.5]);
});

describe("visibility", () => {
  test("holds for all below a node, and for picking and bounds", () => {
    const { scene, actor, pose } = setUp();
    const hit = (x, y) =>
      pick(
        scene,
        Object.assign(new Ray(), { origin: [x, y, 5], direction: [0, 0, -1] }),
        () => undefined,
      )?.node;
    const hits = () => [hit(-1, 1), hit(1, -1)];
    expect(hits()).toEqual(["Paint", undefined]);
    pose("Blink", 0.75);
    expect(hits()).toEqual([undefined, undefined]);
    actor.showMeshInstances([2], false);
    expect([...worldBounds(actor)]).toEqual([0.5, 0.5, 0, 1.5, 1.5, 0]);
    pose("Shoot", 0.5);
    expect(hits()).toEqual(["Paint", "Flash"]);
    pose("Jam", 0.25);
    expect(hits()).toEqual(["Paint", "Flash"]);
    pose("Jam", 0.75);
    expect(hits()).toEqual(["Paint", undefined]);
  });

  test("switches halfway through a fade", () => {
    const { rig, actor, animator, pose } = setUp();
    pose("Jam", 1);
    animator.play(rig.findClip("Move"), "loop", 1);
    const shown = [0.4, 0.2].map(
      (seconds) => (animator.advance({ seconds }), actor.shownMeshes[FLASH]),
    );
    expect(shown).toEqual([1, 0]);
  });

  test("gives way to blocks, also in a copy and after a reload", () => {
    const { scene, actor, pose } = setUp();
    actor.showMeshInstances([PAINT, FLASH], false);
    pose("Shoot", 0.75);
    expect([...actor.copy("b").shownMeshes]).toEqual([0, 1, 1, 0]);
    scene.addModel("a", { ...board });
    expect([...actor.shownMeshes]).toEqual([0, 1, 1, 0]);
    actor.showMeshInstances([PAINT, FLASH], true);
    pose("Blink", 0.75);
    expect([...actor.shownMeshes]).toEqual([0, 1, 1, 1]);
  });
});

test("a pointer that does not play is named, and a model without any holds nothing more", async () => {
  const file = instancedSquares();
  const pointers = [
    "/cameras/0/perspective/yfov",
    "/materials/9/emissiveFactor",
    "/materials/0/doubleSided",
    "/materials/0/normalTexture/extensions/KHR_texture_transform/offset",
    "/materials/0/normalTexture/scale",
    "/materials/0/extensions/KHR_materials_transmission/transmissionFactor",
    "/nodes/0/weights/0",
  ];
  file.clip(
    "Others",
    pointers.map((pointer) => ({ pointer, times: [0], values: [1] })),
  );
  const model = await read(file);
  expect(warningsOf(model)).toEqual({ "pointers-ignored": pointers });
  expect([model.properties, model.rest.length]).toEqual([[], 12]);
});

test("a patch may remove what a pointer keys", async () => {
  const patched = (...edits) => applyPatch(board, { version: 1, edits }, "p", undefined, undefined);
  const { actor, pose } = setUp(
    await patched({ op: "remove", node: "Paint" }, { op: "texture", image: null }),
  );
  for (const clip of ["Scroll", "OneMorph", "Blink", "Shoot"]) pose(clip, 0.75, clip);
  expect([...actor.shownMeshes]).toEqual([1, 1, 1]);
  const without = await patched({ op: "remove", clip: "Shoot" }, { op: "remove", clip: "Jam" });
  const hidden = await patched({ op: "hide", mesh: "Flash" });
  for (const { meshInstances } of [without, hidden])
    expect([meshInstances[FLASH].hidden, meshInstances[FLASH].visibility]).toEqual([
      true,
      undefined,
    ]);
});
