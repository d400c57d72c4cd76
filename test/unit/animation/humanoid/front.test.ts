import { vec3 } from "gl-matrix";
import { describe, expect, test } from "vitest";
import { frontOf } from "../../../../src/animation/humanoid/front.ts";
import { vrm0, vrm1 } from "../../../support/vrm-builder.ts";
import { read } from "../../formats/reading.ts";
import { BLOCKY, type Bone, facing, figure, PERSON } from "../figures.ts";
import { degreesBetween, direction, gap, hero, reexported, stand, turned } from "../skeletons.ts";

const heading = (degrees: number) =>
  vec3.rotateY([], [0, 0, 1], [0, 0, 0], (degrees * Math.PI) / 180);

/** Mirrored front to back, so each side is still where its name says for a figure that faces +Z. */
const backwards = (rows: Bone[]) =>
  rows.map(([name, parent, ...rest]) => [
    name,
    parent,
    ...rest.map((values) => values.map((value, at) => (at % 3 === 2 ? -value : value))),
  ]) as Bone[];

const DOG: Bone[] = [
  ["Hips", "", [0, 0.5, -0.4]],
  ["Tail", "Hips", [0, 0.55, -0.6]],
  ["Head", "Hips", [0, 0.7, 0.5]],
];
const BUST: Bone[] = [
  ["Head", "", [0, 0, 0]],
  ["*Eye", "Head", [0.03, 0.1, 0.08]],
];
const LAMP: Bone[] = [
  ["Base", "", [0, 0, 0]],
  ["Shade", "Base", [0, 1, -1]],
];

test.for([
  ["a VRM 0", await read(vrm0()), -1],
  ["a VRM 1", await read(vrm1()), 1],
  ["a person", figure(PERSON), 1],
  ["a person whose sides are named as seen from the front", figure(backwards(PERSON)), -1],
  ["a person with no names", figure(backwards(PERSON), { rename: (_, at) => `b${at}` }), -1],
  ["a figure of blocks", figure(BLOCKY, { rigid: true }), 1],
  ["a dog", figure(DOG), 1],
  ["a dog that faces away", figure(backwards(DOG)), -1],
  ["a head that faces away", figure(backwards(BUST)), -1],
  ["a lamp", figure(LAMP), 1],
] as const)("the front of %s", ([, model, z]) => expect(frontOf(model)).toEqual([0, 0, z]));

describe.each([0, 180, 90, -45])("a hero who faces heading %i", (yaw) => {
  const model = facing(reexported(hero), yaw);
  const front = heading(yaw);
  function lookingAlong(way: vec3) {
    const { setTarget, node, matrix, position } = stand(model);
    const atRest = matrix("Head");
    setTarget(node("Head"), "look", null, vec3.scaleAndAdd([], position("Head"), way, 5));
    return [front, [0, 1, 0]].map((axis) => turned(matrix("Head"), atRest, axis));
  }

  test("keeps his head still for a target straight ahead, and turns it to one aside", () => {
    expect(gap(frontOf(model), front)).toBeLessThan(1e-4);
    for (const way of [front, heading(yaw + 50)]) {
      const [nose, up] = lookingAlong(way);
      expect(degreesBetween(nose, way)).toBeLessThan(0.1);
      expect(degreesBetween(up, [0, 1, 0])).toBeLessThan(0.1);
    }
  });

  test("looks over his shoulder at a target behind him, and not into his chest", () => {
    for (const drop of [0, 0.2]) {
      const [nose] = lookingAlong(vec3.add([], heading(yaw + 180), [0, -drop, 0]));
      expect(degreesBetween(nose, front)).toBeCloseTo(80, 1);
      expect(Math.abs(nose[1])).toBeLessThan(0.15);
    }
  });

  test("bends a straight leg's knee to his own front", () => {
    const { setTarget, node, position } = stand(model);
    const foot = position("LeftFoot");
    setTarget(node("LeftFoot"), "reach", null, vec3.add([], foot, [0, 0.15, 0]));
    const [x, , z] = direction(foot, position("LeftLowerLeg"));
    expect(degreesBetween([x, 0, z], front)).toBeLessThan(3);
  });
});
