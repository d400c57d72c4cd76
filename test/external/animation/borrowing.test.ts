import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { retargetClip } from "../../../src/animation/build/retarget.ts";
import { humanoidOf } from "../../../src/animation/humanoid/humanoid.ts";
import { restOf } from "../../../src/animation/model-space.ts";
import { readModel } from "../../../src/formats/read-model.ts";
import type { Model } from "../../../src/model/model.ts";
import { SHARED_MODELS } from "../../../tools/harness/folders.ts";
import { describeWithSharedModels, readSharedModel } from "../../support/shared-models.ts";
import { heightRange, poseAt, timesOf } from "../../support/skinned-vertices.ts";

const QUATERNIUS = "assets/characters/Quaternius-Knight.glb";
const RIGS = [
  ...["KayKit-Knight", "Kenney-Character", "RobotExpressive", "Sketchfab-Lumberjack"],
  ...["VRM-Godette", "Raylib-Greenman", "RiggedFigure", QUATERNIUS],
  ...["fbx/maya_kenney_character_7700_binary.fbx", "cases/names-mmd.glb"],
];
/** A lender, its clip, and whether a foot is on the floor throughout. */
const CLIPS = [
  ["Sketchfab-Lumberjack", "Walk", true],
  ["fbx/ozz_locomotions.fbx", "walk", true],
  [QUATERNIUS, "HumanArmature|Death", false],
  ["KayKit-Knight", "Death_A", false],
  ["RobotExpressive", "Jump", false],
] as const;
/** Of the rig's height. */
const TOLERANCE = 0.015;

const models = new Map<string, Promise<Model>>();
function read(name: string) {
  const bytes = () =>
    name.includes("/")
      ? new Uint8Array(readFileSync(join(SHARED_MODELS, "..", name)))
      : readSharedModel(name);
  if (!models.has(name)) models.set(name, readModel({ bytes: bytes() }));
  return models.get(name)!;
}

describeWithSharedModels("borrowing between real rigs", () => {
  it.each(RIGS)("%s stays on the floor, and never goes under it", async (name) => {
    const model = await read(name);
    // What a hand holds may go through the floor. The lumberjack's axe is "Bone_042".
    const isHeld = (node: number) => /Sword|Shield|^Bone_042/.test(model.nodes.names[node]);
    const [bottom, top] = heightRange(restOf(model), isHeld);
    for (const [file, clipName, walks] of CLIPS.filter(([file]) => file !== name)) {
      const lender = await read(file);
      const { clip, poor } = retargetClip(
        lender.clips.find((each) => each.name === clipName)!,
        lender,
        model,
      );
      const lows = timesOf(clip, 13).map(
        (time) => (heightRange(poseAt(model, clip, time), isHeld)[0] - bottom) / (top - bottom),
      );
      expect(poor, clipName).toEqual([]);
      expect(Math.min(...lows), clipName).toBeGreaterThan(-TOLERANCE);
      expect(walks ? Math.max(...lows) : lows[13], clipName).toBeLessThan(TOLERANCE);
    }
  });

  it.each(["daz.glb", "mmd.glb", "valve.glb", "vrm-table.vrm"])(
    "names-%s raises an arm and a leg",
    async (name) => {
      const [lender, model] = [await read("cases/lender-T.glb"), await read(`cases/names-${name}`)];
      const pose = poseAt(model, retargetClip(lender.clips[0], lender, model).clip, 0.5);
      const at = (position: number) => [...pose.position(model.nodes.inFileOrder[position - 1])];
      expect([...at(10), ...at(13)]).toEqual(
        [0.2, 2.1, 0, 0.1, 0.95, 0.9].map((value) => expect.closeTo(value, 3)),
      );
    },
  );

  it("a lender that was saved crouching leaves the hero standing", async () => {
    const [lender, model] = [await read("cases/lender-crouch.glb"), await read("cases/hero-T.glb")];
    const pose = poseAt(model, retargetClip(lender.clips[0], lender, model).clip, 1.5);
    const bones = humanoidOf(model);
    expect(pose.position(bones.get("hips")!)[1]).toBeCloseTo(1, 3);
    expect(pose.position(bones.get("leftFoot")!)[1]).toBeCloseTo(0.05, 3);
  });

  it("a fox is told that a person's walk fits it poorly", async () => {
    const lender = await read("Sketchfab-Lumberjack");
    expect(retargetClip(lender.clips[0], lender, await read("Fox")).poor).toHaveLength(4);
  });
});
