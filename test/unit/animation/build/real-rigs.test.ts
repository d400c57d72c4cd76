// Borrowing between rigs that are built as the real ones are that once went wrong.
import { mat4, quat, vec3 } from "gl-matrix";
import { describe, expect, it } from "vitest";
import { retargetClip } from "../../../../src/animation/build/retarget.ts";
import { restOf } from "../../../../src/animation/model-space.ts";
import type { Model } from "../../../../src/model/model.ts";
import { heightRange, poseAt, timesOf } from "../../../support/skinned-vertices.ts";
import { BLOCKY, CHIBI, figure, PERSON, rehung } from "../figures.ts";
import { degreesBetween, direction, gap, hero, keys, withClip } from "../skeletons.ts";

const person = figure(PERSON);
const nodeOf = (model: Model, name: string) => model.nodes.names.indexOf(name);
const euler = (x: number, y: number, z: number) => [...quat.fromEuler([0, 0, 0, 1], x, y, z)];
const turned = (name: string, ...angles: [number, number, number]) =>
  keys(nodeOf(person, name), "rotation", [0, 1], [...euler(...angles), ...euler(...angles)]);
const heroClip = (name: string) => hero.clips.find((clip) => clip.name === name)!;
const looseFeet = figure(rehung(CHIBI, { Hips: "Root", "*Foot": "Root" }, ["Root", "", [0, 0, 0]]));
const blocky = figure(BLOCKY, { rigid: true });

function borrowed(from: Model, to: Model, time: number, clip = from.clips[0]) {
  const space = poseAt(to, retargetClip(clip, from, to).clip, time);
  return { space, at: (name: string) => [...space.position(nodeOf(to, name))] };
}

it("raises the same arm and leg of a rig with meaningless names", () => {
  const lender = withClip(
    person,
    "move",
    [turned("LeftArm", 0, 0, 90), turned("LeftUpLeg", -90, 0, 0)],
    1,
  );
  const { space } = borrowed(lender, figure(PERSON, { rename: (_, at) => `n${at}` }), 0.5);
  expect(gap(space.position(nodeOf(person, "LeftHand")), [0.2, 2.1, 0])).toBeLessThan(1e-5);
  expect(gap(space.position(nodeOf(person, "LeftFoot")), [0.1, 0.95, 0.9])).toBeLessThan(1e-5);
});

describe("a lender whose default pose is a frame of its clip", () => {
  const crouch = ["Left", "Right"].flatMap((side) => [
    turned(`${side}UpLeg`, side === "Left" ? -70 : -40, 0, 0),
    turned(`${side}Leg`, 110, 0, 0),
  ]);
  crouch.push(keys(0, "translation", [0], [0, 0.6, 0]), turned("Spine", 25, 0, 0));
  const rest = poseAt(person, withClip(person, "", crouch, 1).clips[0], 0).pose;
  const standing = crouch.map(({ node, path }) =>
    keys(node, path, [0], path === "rotation" ? [0, 0, 0, 1] : [0, 1, 0]),
  );
  const lender = withClip({ ...person, rest }, "stand", standing, 1);
  const chibi = figure(CHIBI);

  it.each([
    ["by its bind pose", lender],
    ["without a skin", { ...lender, skins: [], meshes: [], meshInstances: [] }],
  ])("makes others stand when it does, %s", (_, from) => {
    for (const to of [person, chibi]) {
      const { at } = borrowed(from, to, 0.5);
      for (const name of ["Hips", "Head", "LeftFoot"])
        expect(gap(at(name), restOf(to).position(nodeOf(to, name))), name).toBeLessThan(1e-3);
    }
  });
});

describe.each([
  ["a big head and long feet", figure(CHIBI)],
  ["feet that hang from the root", looseFeet],
  ["rigid blocks", blocky],
])("a rig with %s", (_, model) => {
  const lowest = (name: string) => {
    const { clip } = retargetClip(heroClip(name), hero, model);
    return timesOf(clip, 23).map((time) => heightRange(poseAt(model, clip, time))[0]);
  };

  it("falls onto the floor, and not through it", () => {
    const heights = lowest("Fall");
    expect(Math.min(...heights)).toBeGreaterThan(-0.02);
    expect(heights[23]).toBeLessThan(0.02);
  });

  it("walks on the floor", () => {
    expect(Math.max(...lowest("Walk").map(Math.abs))).toBeLessThan(0.02);
  });
});

it("keeps loose feet on their legs, and a loose hat on its head", () => {
  const { at } = borrowed(hero, looseFeet, 0.8, heroClip("Fall"));
  expect(vec3.distance(at("LeftLeg"), at("LeftFoot"))).toBeCloseTo(0.16, 2);
  const { space } = borrowed(hero, blocky, 0.8, heroClip("Fall"));
  const [hat, head, body, leg] = ["hat", "head", "body", "model"].map((name) =>
    space.matrix(nodeOf(blocky, name)),
  );
  expect(gap(head, mat4.fromTranslation(mat4.create(), [0, 1.5, 0]))).toBeGreaterThan(0.5);
  expect(gap(hat, head)).toBeLessThan(0.01);
  const waist = [
    vec3.transformMat4([], [0, -0.75, 0], body),
    vec3.transformMat4([], [0, 0.75, 0], leg),
  ];
  expect(gap(waist[0], waist[1])).toBeLessThan(0.01);
});

it("points a hanging arm of one piece at the lender's hand", () => {
  const bent = [turned("LeftArm", 0, 0, -90), turned("LeftForeArm", 0, -90, 0)];
  const { space } = borrowed(withClip(person, "carry", bent, 1), blocky, 0.5);
  const [left, right] = ["Leftarm", "Rightarm"].map((name) =>
    vec3.transformQuat([], [0, -1, 0], space.rotation(nodeOf(blocky, name))),
  );
  expect(degreesBetween(left, direction([0, 0, 0], [0, -1, 1]))).toBeLessThan(0.5);
  expect(degreesBetween(right, [-1, 0, 0])).toBeLessThan(0.5);
});

it("gives the same skeleton the clip's own keys", () => {
  const clip = heroClip("Run");
  const { channels } = retargetClip(clip, { ...hero, skins: [] }, structuredClone(hero)).clip;
  const bones = (list: typeof channels) => list.filter(({ path }) => path !== "weights");
  expect(bones(channels)).toEqual(bones(clip.channels));
});

it("calls a match poor when limbs are missing, and not when only a scarf is", () => {
  const legless = figure(PERSON.slice(0, 9));
  expect(retargetClip(heroClip("Run"), hero, legless).poor).toEqual([
    "LeftUpperLeg",
    "RightUpperLeg",
  ]);
  expect(retargetClip(heroClip("Run"), hero, person)).toMatchObject({
    poor: [],
    lost: ["Scarf", "ScarfTip"],
  });
});
