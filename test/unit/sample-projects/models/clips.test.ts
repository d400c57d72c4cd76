import { describe, expect, test } from "vitest";
import { loadPlayer } from "./player.ts";

const players = { hero: await loadPlayer("hero"), goblin: await loadPlayer("goblin") };
const { hero } = players;

/** A count that falls between keys as well as on them. */
const STEPS = 60;
const PHASES = Array.from({ length: STEPS + 1 }, (_, step) => step / STEPS);

const heights = (player) => player.vertices().map(({ y }) => y);
function verticesAt(player, clip, phase) {
  player.pose(clip, phase);
  return player.vertices();
}
const widestGap = (from, to) => Math.max(...from.map((point, i) => point.distanceTo(to[i])));

test("at rest the hero stands on the ground, about 1.6 tall, facing +Z", async () => {
  const resting = await loadPlayer("hero");
  expect(Math.min(...heights(resting))).toBeCloseTo(0, 4);
  expect(Math.max(...heights(resting))).toBeCloseTo(1.62, 1);
  const face = resting.meshes.find(({ name }) => name === "Face")!;
  expect(face.geometry.boundingBox!.getCenter(resting.point("Head")).z).toBeGreaterThan(0.15);
  expect(resting.point("LeftHand").x).toBeGreaterThan(0.3);
});

describe.each([
  ["hero", "Idle Walk Run Jump Wave Attack Flinch Cheer"],
  ["goblin", "Idle Run Attack Flinch"],
])("%s", (name, clips) => {
  const player = players[name];

  test.each(clips.split(" "))("%s moves, and ends as it began", (clip) => {
    const start = verticesAt(player, clip, 0);
    expect(widestGap(start, verticesAt(player, clip, 0.3))).toBeGreaterThan(0.01);
    expect(widestGap(start, verticesAt(player, clip, 1))).toBeLessThan(0.001);
  });

  test.each(clips.split(" "))("%s touches the ground and does not sink", (clip) => {
    const lowest = PHASES.map((phase) => {
      player.pose(clip, phase);
      return Math.min(...heights(player));
    });
    expect(Math.abs(Math.min(...lowest))).toBeLessThan(0.012);
    if (!["Run", "Jump", "Cheer"].includes(clip)) expect(Math.max(...lowest)).toBeLessThan(0.012);
  });

  test("Fall ends lying on the ground", () => {
    player.pose("Fall", 1);
    expect(Math.max(...heights(player))).toBeLessThan(0.65);
    expect(Math.abs(Math.min(...heights(player)))).toBeLessThan(0.04);
  });
});

test.each([
  ["hero", "Walk", 1.2],
  ["hero", "Run", 4],
  ["hero", "WalkForward", 0],
  ["goblin", "Run", 3],
])(
  "the %s's %s keeps its soles still on ground that passes at %d a second",
  (name, clip, speed) => {
    const player = players[name];
    const seconds = player.clip(clip).duration / STEPS;
    const frames = PHASES.map((phase) => verticesAt(player, clip, phase));
    const slips = frames.slice(1).flatMap((frame, step) =>
      frame.flatMap((now, i) => {
        const before = frames[step][i];
        const planted = Math.max(now.y, before.y) < 0.002;
        return planted ? [Math.abs((before.z - now.z) / seconds - speed)] : [];
      }),
    );
    expect(slips.length).toBeGreaterThan(50);
    expect(slips.reduce((sum, slip) => sum + slip) / slips.length).toBeLessThan(0.08);
  },
);

test.each(["Walk", "Run"])("%s starts with the left foot ahead", (clip) => {
  hero.pose(clip, 0);
  expect(hero.point("LeftFoot").z - hero.point("RightFoot").z).toBeGreaterThan(0.3);
});

test("WalkForward is Walk, carried 0.96 along +Z", () => {
  for (const phase of [0, 0.4, 1]) {
    const carried = verticesAt(hero, "Walk", phase).map((at) => at.setZ(at.z + 0.96 * phase));
    expect(widestGap(carried, verticesAt(hero, "WalkForward", phase))).toBeLessThan(0.005);
  }
});

test("in Attack the sword's tip sweeps from right to left, and is ahead at 0.25 s", () => {
  const tipAt = (seconds) => {
    hero.pose("Attack", seconds / hero.clip("Attack").duration);
    return hero.point("RightHandSlot", 0, 0.7, 0);
  };
  expect(tipAt(0.21).x).toBeLessThan(-0.5);
  expect(tipAt(0.25).z).toBeGreaterThan(0.9);
  expect(tipAt(0.3).x).toBeGreaterThan(0.5);
});
