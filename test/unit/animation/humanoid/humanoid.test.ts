import { expect, it } from "vitest";
import { humanoidOf } from "../../../../src/animation/humanoid/humanoid.ts";
import { EMPTY_AVATAR } from "../../../../src/model/avatar.ts";
import type { Model } from "../../../../src/model/model.ts";
import { BLOCKY, figure, PERSON, rehung } from "../figures.ts";

const person = figure(PERSON);
const namesOf = (model: Model, names = model.nodes.names) =>
  Object.fromEntries([...humanoidOf(model)].map(([bone, node]) => [bone, names[node]]));

/** The person's twelve names in another scheme, where "*" is the side. */
function scheme(names: string, [left, right] = ["l", "r"]) {
  return (name: string) => {
    const at = PERSON.findIndex(([own]) => own === name.replace(/Left|Right/, "*"));
    return names.split(" ")[at].replace("*", name.startsWith("Left") ? left : right);
  };
}

it("reads the usual names", () => {
  expect(namesOf(person)).toMatchObject({
    hips: "Hips",
    spine: "Spine",
    chest: "Spine1",
    neck: "Neck",
    head: "Head",
    leftShoulder: "LeftShoulder",
    rightLowerArm: "RightForeArm",
    leftLowerLeg: "LeftLeg",
  });
  expect(humanoidOf(person).size).toBe(19);
});

it.each(
  Object.entries({
    Daz: scheme(
      "hip abdomenLower chestLower neckLower head *Collar *ShldrBend *ForearmBend *Hand *ThighBend *Shin *Foot",
    ),
    Valve: (name: string) =>
      `ValveBiped.Bip01_${scheme("Pelvis Spine Spine1 Neck1 Head1 *_Clavicle *_UpperArm *_Forearm *_Hand *_Thigh *_Calf *_Foot", ["L", "R"])(name)}`,
    MMD: scheme("センター 上半身 上半身2 首 頭 *肩 *腕 *ひじ *手首 *足 *ひざ *足首", ["左", "右"]),
    Rigify: scheme(
      "spine spine.001 spine.002 spine.004 spine.006 shoulder.* upper_arm.* forearm.* hand.* thigh.* shin.* foot.*",
    ),
    "an arm that is the forearm": scheme(
      "pelvis a b c d collar_* shoulder_* arm_* hand_* x_* leg_* foot_*",
    ),
    numbers: (_: string, at: number) => `Bone.${at}`,
  }),
)("finds the same bones under the names of %s", (_, rename) => {
  expect(namesOf(figure(PERSON, { rename }), person.nodes.names)).toEqual(namesOf(person));
});

it("passes twist bones, plaits and controls, and finds feet that hang from the root", () => {
  const rows = rehung(
    PERSON,
    { Hips: "Root", "*ForeArm": "*T1", "*Hand": "*T2", "*Foot": "Root" },
    ["Root", "", [0, 0, 0]],
    ["*T1", "*Arm", [0.35, 1.5, 0], [0.3, 1.46, -0.04, 0.5, 1.54, 0.04]],
    ["*T2", "*ForeArm", [0.65, 1.5, 0], [0.6, 1.46, -0.04, 0.8, 1.54, 0.04]],
    ["*End", "*Leg", [0.1, 0.05, 0]],
    ["*Pole", "Root", [0.1, 0.5, 0.6]],
    ["*Plait", "Head", [0.1, 1.8, -0.1], [0.1, 0.1, -0.2, 0.3, 1.8, -0.1]],
  );
  const unnamed = figure(rows, { rename: (_, at) => `n${at}` });
  expect(namesOf(unnamed, figure(rows).nodes.names)).toEqual(namesOf(person));
});

it("goes by the toes where the sides are named as seen from the front", () => {
  const rows = rehung(PERSON, {}, [
    "*Toe",
    "*Foot",
    [0.1, 0, 0.15],
    [0.05, 0, 0.15, 0.15, 0.03, 0.25],
  ]);
  const rename = (name: string) =>
    name.replace(/Left|Right/, (side) => (side === "Left" ? "Right" : "Left"));
  expect(namesOf(figure(rows, { rename }))).toMatchObject({
    leftHand: "RightHand",
    rightFoot: "LeftFoot",
  });
});

it("takes a Blockbench figure's groups, and not its cubes", () => {
  expect(namesOf(figure(BLOCKY, { rigid: true }))).toEqual({
    hips: "model",
    spine: "body",
    head: "head",
    leftUpperLeg: "Leftleg",
    leftUpperArm: "Leftarm",
    rightUpperLeg: "Rightleg",
    rightUpperArm: "Rightarm",
  });
});

it("lets a table overrule the names, and finds nothing in a stool", () => {
  const avatar = { ...EMPTY_AVATAR, bones: { hips: 1, head: 3 } };
  expect(namesOf({ ...person, avatar })).toEqual({ hips: "Spine", head: "Neck" });
  const stool = figure([
    ["seat", "", [0, 1, 0], [-1, 1, -1, 1, 1.5, 1]],
    ["*a", "seat", [1, 1, 1], [0.9, 0, 0.9, 1, 1, 1]],
    ["*b", "seat", [1, 1, -1], [0.9, 0, -1, 1, 1, -0.9]],
  ]);
  expect(humanoidOf(stool).size).toBe(0);
});
