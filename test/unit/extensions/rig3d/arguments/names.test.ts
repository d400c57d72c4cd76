import { beforeEach, describe, expect, test } from "vitest";
import { palette } from "../../../../../extensions/rig3d/palette.ts";
import { SpriteBindings } from "../../../../../extensions/rig3d/sprite-bindings.ts";
import { ArgumentReader } from "../../../../../extensions/shared/argument-reader.ts";
import { blocksOf } from "../../../../../extensions/shared/block.ts";
import { Scene } from "../../../../../src/world/scene.ts";
import { GltfBuilder } from "../../../../support/gltf-builder.ts";
import { modelFrom } from "../../../world/models.ts";

const POSITION = [0, 0, 0, 1, 0, 0, 0, 1, 0];

function dollFile() {
  const file = new GltfBuilder();
  const material = file.add("materials", { name: "Skin" });
  const shape = { attributes: { POSITION }, targets: [{ POSITION }], material };
  const mesh = file.mesh(shape, { name: "Face", extras: { targetNames: ["Smile"] } });
  const node = file.node({ name: "Head", mesh });
  file.clip("Nod", [{ node, path: "translation", times: [0, 1], values: [0, 0, 0, 0, 1, 0] }]);
  return file.glb();
}

function rockFile() {
  const file = new GltfBuilder();
  file.node({ name: "Stone", mesh: file.mesh({ attributes: { POSITION } }, { name: "Lump" }) });
  return file.glb();
}

const [dollModel, rockModel] = await Promise.all([dollFile(), rockFile()].map(modelFrom));
const blocks = new Map(blocksOf(palette).map((block) => [block.opcode, block]));
const cat = { getName: () => "Cat" };
let scene, scope, doll, rock, twin;

beforeEach(() => {
  scene = new Scene();
  scope = { scene, sprites: new SpriteBindings(() => scene), loader: { whyMissing() {} } };
  doll = scene.addModel("doll", dollModel);
  rock = scene.addModel("rock", rockModel);
  twin = scene.createActor("twin", doll);
  scene.createActor("group", null);
});

/** What a block's `run` would receive. Inputs that are not given keep their defaults. */
function read(opcode: string, saved: object) {
  const { args } = blocks.get(opcode);
  const plain = Object.entries(args).filter(([, argument]) => argument.kind !== "color");
  const defaults = plain.map(([id, each]) => [id, each.default ?? each.menu.items[0].value]);
  const reader = new ArgumentReader(Object.fromEntries(plain), scope);
  return reader.read({ ...Object.fromEntries(defaults), ...saved }, cat);
}

function problemOf(opcode: string, saved: object) {
  try {
    read(opcode, saved);
  } catch ({ code, values }) {
    return { code, ...values };
  }
}

const suggested = (opcode: string, id: string, owner?: string) =>
  blocks.get(opcode).args[id].suggestions(scope, owner);

test("every text input takes a typed name, except a label and a matrix", () => {
  const untyped = [...blocks.values()].flatMap(({ opcode, args = {} }) =>
    Object.keys(args)
      .filter((id) => args[id].kind === "text" && !args[id].suggestions)
      .map((id) => `${opcode} ${id}`),
  );
  expect(untyped).toEqual(["showText TEXT", "setNodeMatrix MATRIX"]);
});

describe("actors and models", () => {
  test("a name gives the thing itself, and a model also goes by an actor's name", () => {
    expect(read("draw", { NAME: "twin" }).NAME).toBe(twin);
    expect(read("modelInfo", { NAME: "rock" }).NAME).toBe(rock);
    expect(read("modelInfo", { NAME: "twin" }).NAME).toBe(doll);
    expect(read("resetMaterials", { SCOPE: "actor", NAME: "twin" }).NAME).toBe(twin);
    expect(read("resetMaterials", { SCOPE: "model", NAME: "twin" }).NAME).toBe(doll);
  });

  test("_myself_ is the sprite's own actor, once it has one", () => {
    expect(problemOf("draw", { NAME: "_myself_" })).toEqual({
      code: "no-own-actor",
      sprite: "Cat",
    });
    const { NAME } = read("createEmptyActor", { NAME: "_myself_" });
    expect(NAME).toBe("Cat#1");
    const own = scene.createActor(NAME, null);
    expect(read("draw", { NAME: "_myself_" }).NAME).toBe(own);
    expect(read("whenMarkerReached", { NAME: "_myself_/hat" }).NAME).toBe("Cat#1/hat");
  });

  test("a missing actor's error says what there is instead", () => {
    const problem = () => problemOf("draw", { NAME: "x" });
    const names = ["doll", "rock", "twin", "group"];
    expect(problem()).toEqual({ code: "no-such-actor", name: "x", names });
    for (const actor of scene.actorList) scene.deleteActor(actor);
    expect(problem()).toEqual({ code: "no-actors", name: "x", names: ["doll", "rock"] });
    for (const resource of [doll, rock]) scene.removeModel(resource);
    expect(problem()).toEqual({ code: "nothing-loaded", name: "x" });
  });

  test.each(["draw", "modelInfo"])("%s repeats why a load failed", (opcode) => {
    scope.loader.whyMissing = (name) => new Error(`${name} is damaged`);
    expect(() => read(opcode, { NAME: "x" })).toThrow("x is damaged");
  });

  test("a prefab gives its root", () => {
    expect(problemOf("createFromPrefab", { PREFAB: "foe" }).code).toBe("no-prefabs");
    scene.prefabs.save("foe", twin);
    expect(read("createFromPrefab", { PREFAB: "foe" }).PREFAB).toBe(scene.prefabs.roots.get("foe"));
    expect(problemOf("createFromPrefab", { PREFAB: "x" }).names).toEqual(["foe"]);
    expect(suggested("createFromPrefab", "PREFAB")).toEqual(["foe"]);
  });

  test("only actors with a model are suggested where one is needed", () => {
    expect(suggested("draw", "NAME")).toEqual(["_myself_", "doll", "rock", "twin", "group"]);
    expect(suggested("playAnimation", "NAME")).toEqual(["_myself_", "doll", "rock", "twin"]);
    expect(suggested("resetMaterials", "NAME", "model")).toEqual(["doll", "rock"]);
  });
});

describe("parts of a model", () => {
  test("each goes by its name or its number", () => {
    for (const [CLIP, MORPH] of [
      ["Nod", "Smile"],
      [1, 1],
    ]) {
      expect(read("playAnimation", { NAME: "twin", CLIP }).CLIP).toBe(doll.rig.library.clips[0]);
      expect(read("setMorph", { NAME: "twin", MORPH }).MORPH).toBe(dollModel.morphs[0]);
    }
    expect(read("setNodeSize", { NAME: "twin", NODE: "Head" }).NODE).toBe(0);
    expect(read("isMeshShown", { NAME: "twin", MESH: "Face" }).MESH).toEqual([0]);
    expect(read("setMaterialValue", { NAME: "rock", MATERIAL: "default" }).MATERIAL).toBe(0);
  });

  test.each([
    ["playAnimation", { NAME: "twin", CLIP: "x" }, "no-such-clip", "twin"],
    ["playAnimation", { NAME: "rock", CLIP: "x" }, "no-clips", "rock"],
    ["playAnimation", { NAME: "group", CLIP: "x" }, "actor-has-no-model", "group"],
    ["addMarker", { NAME: "twin", CLIP: "x" }, "no-such-clip", "twin"],
    ["borrowAnimation", { NAME: "rock", MODEL: "twin", CLIP: "x" }, "no-such-clip", "twin"],
    ["borrowAnimation", { NAME: "rock", MODEL: "y", CLIP: "x" }, "no-such-model", "y"],
    ["setNodeSize", { NAME: "twin", NODE: "" }, "no-such-node", "twin"],
    ["attach", { NAME: "twin", PARENT: "group", NODE: "x" }, "actor-has-no-model", "group"],
    ["aimNodeAtActor", { NAME: "twin", NODE: "x", OTHER: "y" }, "no-such-actor", "y"],
    ["isMeshShown", { NAME: "twin", MESH: "x" }, "no-mesh-to-show", "twin"],
    ["setMaterialValue", { NAME: "twin", MATERIAL: "x" }, "no-such-material", "doll"],
    ["setMorph", { NAME: "twin", MORPH: "x" }, "no-such-morph", "twin"],
    ["setMorph", { NAME: "rock", MORPH: "x" }, "no-morphs", "rock"],
    ["playBlend", { NAME: "twin", BLEND: "x" }, "no-such-blend", "twin"],
  ])("%s with %j gives %s", (opcode, saved, code, name) => {
    expect(problemOf(opcode, saved)).toMatchObject({ code, name });
  });

  test("a block suggests its own actor's names, or everyone's if that is not known", () => {
    expect(suggested("setNodeSize", "NODE", "twin")).toEqual(["Head"]);
    expect(suggested("setNodeSize", "NODE", "nobody")).toEqual(["Head", "Stone"]);
    expect(suggested("isMeshShown", "MESH", "rock")).toEqual(["Lump"]);
    expect(suggested("setMaterialValue", "MATERIAL")).toEqual(["Skin"]);
    expect(suggested("setMorph", "MORPH", "doll")).toEqual(["Smile"]);
    expect(suggested("whenAnimationFinished", "CLIP", "twin")).toEqual(["Nod"]);
  });

  test("the layers, blends and markers that blocks made are found and suggested", () => {
    const library = doll.rig.library;
    library.addMarker(doll.rig.library.clips[0], "hit", 0.5);
    library.putInBlend("move", doll.rig.library.clips[0], 0);
    const layer = twin.skeleton.animator.layer("arms");
    expect(read("stopLayer", { NAME: "twin", LAYER: "arms" }).LAYER).toBe(layer);
    expect(read("playBlend", { NAME: "twin", BLEND: "move" }).BLEND.name).toBe("move");
    expect(suggested("whenMarkerReached", "MARKER", "twin")).toEqual(["hit"]);
    expect(suggested("putInBlend", "BLEND", "twin")).toEqual(["move"]);
    expect(suggested("setLayer", "LAYER")).toEqual(["arms"]);
    expect(suggested("setLayer", "LAYER", "doll")).toEqual([]);
  });
});

test.each([
  ["releaseNode", { NAME: "twin", NODE: "" }, "NODE", -1],
  ["attach", { NAME: "twin", PARENT: "group", NODE: "" }, "NODE", -1],
  ["releaseMorph", { NAME: "rock", MORPH: "" }, "MORPH", null],
  ["setMaterialValue", { NAME: "twin", MATERIAL: "" }, "MATERIAL", -1],
  ["castRay", { NAME: "" }, "NAME", undefined],
  ["isLoaded", { NAME: "x" }, "NAME", null],
  ["stopLayer", { NAME: "twin", LAYER: "x" }, "LAYER", undefined],
  ["whenAnimationFinished", { NAME: "x", CLIP: "y" }, "CLIP", "y"],
])("%s accepts %j", (opcode, saved, id, value) => {
  expect(read(opcode, saved)[id]).toBe(value);
});

test("reading a block's inputs adds no layer", () => {
  read("setLayer", { NAME: "twin", LAYER: "arms" });
  expect(twin.skeleton.animator.findLayer("arms")).toBeUndefined();
});
