import { quat, vec3 } from "gl-matrix";
import { describe, expect, it } from "vitest";
import { matchBones } from "../../../../src/animation/build/match-bones.ts";
import { retargetClip } from "../../../../src/animation/build/retarget.ts";
import { humanoidOf } from "../../../../src/animation/humanoid/humanoid.ts";
import { readModel } from "../../../../src/formats/read-model.ts";
import { buildModel } from "../../../../src/model/build-model.ts";
import { draftNode, draftOf, emptyDraft } from "../../../../src/model/draft.ts";
import type { Model } from "../../../../src/model/model.ts";
import { Scene } from "../../../../src/world/scene.ts";
import { describeWithSharedModels, readSharedModel } from "../../../support/shared-models.ts";
import {
  degreesBetween,
  direction,
  frame,
  gap,
  goblin,
  hero,
  keys,
  reexported,
  stand,
  withClip,
} from "../skeletons.ts";

const LIMB_BONES = ["left", "right"].flatMap((side) =>
  [
    ["UpperArm", "LowerArm"],
    ["LowerArm", "Hand"],
    ["UpperLeg", "LowerLeg"],
    ["LowerLeg", "Foot"],
  ].map((roles) => roles.map((role) => side + role)),
);

function lend(name: string, from: Model, to: Model) {
  const { clip, unmatched } = retargetClip(
    from.clips.find((each) => each.name === name)!,
    from,
    to,
  );
  const model = { ...to, clips: [clip] };
  return { unmatched, at: (time: number) => [frame(name, time, from), frame(name, time, model)] };
}

function expectLimbsAlike(actors: ReturnType<typeof stand>[], degrees: number, bones = LIMB_BONES) {
  for (const roles of bones) {
    const [source, target] = actors.map(({ rig: { model }, position }) => {
      const [from, to] = roles.map((role) =>
        position(model.nodes.names[humanoidOf(model).get(role)!]),
      );
      return direction(from, to);
    });
    expect(degreesBetween(source, target), roles[0]).toBeLessThan(degrees);
  }
}

const chain = (...names: string[]) =>
  buildModel({
    ...emptyDraft(),
    nodes: names.map((name, at) => draftNode({ name, parent: at - 1 })),
  });

it("matches exact names, then names without prefixes, then humanoid roles", () => {
  const from = chain(
    "mixamorig:Hips",
    "mixamorig1:Tail",
    "mixamorig_Fin",
    "LeftUpLeg",
    "LeftLeg",
    "Wing",
  );
  const to = chain("Hips", "mixamorig:Hips", "tail", "Fin", "thigh.L", "calf_l");
  expect([...matchBones(from, to)]).toEqual([1, 2, 3, 4, 5, -1]);
});

describe("a borrowed clip", () => {
  it.each([
    { size: 1, yaw: 0 },
    { size: 2.5, yaw: 180 },
  ])("moves every joint alike on other bone axes, armature scale and %o", (options) => {
    const facing = quat.fromEuler([0, 0, 0, 1], 0, options.yaw, 0);
    for (const name of ["WalkForward", "Fall"]) {
      const { at, unmatched } = lend(name, hero, reexported(hero, options));
      const [source, target] = at(0.61);
      expect(unmatched).toEqual([]);
      for (const bone of hero.nodes.names) {
        const wanted = vec3.transformQuat([0, 0, 0], source.position(bone), facing);
        expect(
          gap(target.position(bone), vec3.scale(wanted, wanted, options.size)),
          bone,
        ).toBeLessThan(1e-3);
      }
    }
  });

  it("points the limbs alike, between a T pose and an A pose", () => {
    const arms = [hero, goblin].map((model) => {
      const [shoulder, elbow] = ["leftUpperArm", "leftLowerArm"].map((role) =>
        humanoidOf(model).get(role)!,
      );
      const { position } = stand(model);
      return direction(position(model.nodes.names[shoulder]), position(model.nodes.names[elbow]));
    });
    expect(degreesBetween(arms[0], arms[1])).toBeGreaterThan(20);
    expectLimbsAlike(lend("Cheer", hero, reexported(goblin)).at(0.4), 0.2);
    expectLimbsAlike(lend("Attack", reexported(goblin), hero).at(0.4), 0.2);
  });

  it("keeps steps, splines and morphs", () => {
    const [hips, face] = ["Hips", "Face"].map((name) => hero.nodes.names.indexOf(name));
    const spline = [
      [0, 0, 0, 0],
      [0, 0, 0, 1],
      [0, 0, 0, 0],
      [0, 0, 0, 0],
      [0, 0.8, 0, 0.6],
      [0, 0, 0, 0],
    ];
    const channels = [
      {
        ...keys(hips, "translation", [0, 0.5], [0, 1, 0, 0, 2, 0]),
        interpolation: "STEP" as const,
      },
      { ...keys(hips, "rotation", [0, 1], spline.flat()), interpolation: "CUBICSPLINE" as const },
      keys(face, "weights", [0, 1], [0, 1, 1, 0]),
    ];
    const { at } = lend("Odd", withClip(hero, "Odd", channels, 1), reexported(hero));
    for (const time of [0.21, 0.499, 0.5, 0.8]) {
      const [source, target] = at(time);
      expect(gap(target.position("LeftHand"), source.position("LeftHand"))).toBeLessThan(1e-3);
      expect(gap(target.skeleton.morphWeights, source.skeleton.morphWeights)).toBeLessThan(1e-5);
    }
  });

  it("comes from a file with no mesh, names what did not match, and outlives a reload", () => {
    const draft = draftOf(hero);
    const nodes = draft.nodes.map((node) => {
      const name = node.name === "Head" ? "Noggin" : `mixamorig1:${node.name}`;
      return { ...node, name, fileName: name, mesh: -1, skin: -1 };
    });
    const clips = draft.clips.map((clip) => ({
      ...clip,
      channels: clip.channels.filter(({ path }) => path !== "weights"),
    }));
    const bare = buildModel({ ...emptyDraft(), nodes, clips });
    const scene = new Scene();
    const { rig } = scene.addModel("goblin", goblin);
    rig.library.borrow(
      bare.clips.find(({ name }) => name === "Wave")!,
      bare,
      "Hello",
    );
    scene.actors.get("goblin")!.skeleton!.animator.play(rig.findClip("Hello")!);
    scene.advance(0.5);
    const before = scene.actors.get("goblin")!.skeleton!.matrices;
    const reloaded = scene.addModel("goblin", structuredClone(goblin)).rig;
    expect(reloaded.library.unmatched(reloaded.findClip("Hello")!)).toEqual([
      "mixamorig1:Scarf",
      "mixamorig1:ScarfTip",
    ]);
    expect(scene.actors.get("goblin")!.skeleton!.matrices).toEqual(before);
  });

  it("is refused when nothing matches", () => {
    const { rig } = stand(chain("a", "b"));
    expect(() => rig.library.borrow(hero.clips[0], hero, "x")).toThrow("no-bones-match");
    expect(rig.library.clips).toEqual([]);
  });
});

describeWithSharedModels("real humanoids", () => {
  const read = (name: string) => readModel({ bytes: readSharedModel(name) });

  it.each(["KayKit-Knight", "RiggedFigure", "Sketchfab-Lumberjack", "VRM-Godette"])(
    "%s runs like the hero",
    async (name) => {
      const model = await read(name);
      // A VRM of version 0 faces backwards.
      const { position } = stand(model);
      const backwards = position(model.nodes.names[humanoidOf(model).get("leftUpperLeg")!])[0] < 0;
      const source = reexported(hero, { yaw: backwards ? 180 : 0 });
      expectLimbsAlike(lend("Run", source, model).at(0.2), 1);
    },
  );

  it("the robot, whose head is turned in its default pose, looks where the lender does", async () => {
    const robot = await read("RobotExpressive");
    const still = withClip(hero, "Still", [keys(0, "scale", [0], [1, 1, 1])], 0);
    const [head, atRest] = [lend("Still", still, robot).at(0)[1], stand(robot)].map(({ matrix }) =>
      degreesBetween(
        [...matrix(robot.nodes.names[humanoidOf(robot).get("head")!]).subarray(0, 3)],
        [1, 0, 0],
      ),
    );
    expect(atRest).toBeGreaterThan(10);
    expect(head).toBeLessThan(1);
  });

  it("the goblin attacks like the knight", async () => {
    expectLimbsAlike(lend("1H_Melee_Attack_Chop", await read("KayKit-Knight"), goblin).at(0.5), 1);
  });

  it("the knight's hand reaches with his elbow, not his wrist", async () => {
    const { setTarget, node, position } = frame("Idle", 0.1, await read("KayKit-Knight"));
    const target = vec3.add([0, 0, 0], position("upperarm.l"), [0.1, 0.1, 0.3]);
    setTarget(node("hand.l"), "reach", null, target);
    expect(gap(position("hand.l"), target)).toBeLessThan(1e-4);
  });
});
