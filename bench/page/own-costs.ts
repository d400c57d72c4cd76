import type { Adding } from "../trials/adding.ts";
import type { Reloading } from "../trials/reloading.ts";
import type { Loading } from "../trials/rig3d.ts";
import { median } from "../trials/timing.ts";
import { CROWD, forEachCharacter, heading, LOADS, type Plan } from "./plan.ts";
import { runTrial } from "./run-trial.ts";
import { formatNumber, formatTasks, geometricMean, markdownTable } from "./table.ts";

const LARGE_CROWD = 2000;

export async function crowds(plan: Plan): Promise<string> {
  const results = await forEachCharacter(plan, async (setup) => ({
    small: await runTrial("rig3dFrame", setup),
    large: await runTrial("rig3dFrame", { ...setup, actors: LARGE_CROWD }),
    bytes: await runTrial("actorMemory", { ...setup, actors: LARGE_CROWD }),
  }));
  const growth = results.map(({ small, large }) => large.milliseconds / small.milliseconds);
  return markdownTable("Larger crowds, built-in renderer", [
    [...heading("", plan), "Geometric mean"],
    [`${CROWD} actors, ms`, ...results.map(({ small }) => formatNumber(small.milliseconds))],
    [`${LARGE_CROWD} actors, ms`, ...results.map(({ large }) => formatNumber(large.milliseconds))],
    ["Growth", ...[...growth, geometricMean(growth)].map((ratio) => `${formatNumber(ratio)}×`)],
    [`Draw calls for ${LARGE_CROWD}`, ...results.map(({ large }) => String(large.drawCalls))],
    ["kB for each actor", ...results.map(({ bytes }) => formatNumber(bytes / 1000))],
  ]);
}

export async function scene(plan: Plan): Promise<string> {
  const results = await forEachCharacter(plan, async (setup) => ({
    ...(await runTrial("movingOne", setup)),
    ...(await runTrial("playbackCosts", setup)),
  }));
  const row = (label: string, cell: (result: (typeof results)[number]) => number): string[] => [
    label,
    ...results.map((result) => formatNumber(cell(result))),
  ];
  return markdownTable("Work only when asked", [
    heading("", plan),
    row("Moving one actor among 100, ns", ({ few }) => few * 1e6),
    row("Moving one actor among 10,000, ns", ({ many }) => many * 1e6),
    row(`Posing ${CROWD} with one clip, ms`, ({ oneClip }) => oneClip),
    row("In a cross-fade, times that", ({ fading, oneClip }) => fading / oneClip),
    row("Paused, times that", ({ still, oneClip }) => still / oneClip),
    row("Poses computed while paused", ({ posedWhileStill }) => posedWhileStill),
  ]);
}

/** The plan's two characters are a usual one and one of ten times its size. */
export async function sizes(plan: Plan): Promise<string> {
  const [usual, large] = await forEachCharacter(plan, async (setup) => {
    const loads: number[] = [];
    while (loads.length < LOADS) loads.push((await runTrial("rig3dLoading", setup)).picture);
    return [
      median(loads),
      await runTrial("rig3dPosing", setup),
      (await runTrial("modelMemory", setup)) / 1e6,
    ];
  });
  const labels = ["Loading, to the first picture, ms", `Posing ${CROWD} actors, ms`, "Memory, MB"];
  return markdownTable("A model ten times the size", [
    [...heading("", plan), "Growth"],
    ...labels.map((label, row) => [
      label,
      formatNumber(usual[row]),
      formatNumber(large[row]),
      `${formatNumber(large[row] / usual[row])}×`,
    ]),
  ]);
}

export async function reloading(plan: Plan): Promise<string> {
  const results = await forEachCharacter(plan, async (setup) => {
    const runs: Reloading[] = [];
    while (runs.length < LOADS) runs.push(await runTrial("rig3dReloading", setup));
    return runs;
  });
  const row = (label: string, part: keyof Loading): string[] => [
    label,
    ...results.map((runs) => {
      const [before, after] = (["first", "second"] as const).map((flag) =>
        median(runs.map((run) => run[flag][part])),
      );
      return `${formatNumber(before)} / ${formatNumber(after)} (${formatNumber(before / after)}×)`;
    }),
  ];
  return markdownTable("A stored model, at the first and the second green flag", [
    heading("ms", plan),
    row("The load block", "block"),
    row("To the picture", "picture"),
  ]);
}

export async function adding(plan: Plan): Promise<string> {
  const results = await forEachCharacter(plan, async (setup) => {
    const runs: Adding[] = [];
    while (runs.length < LOADS) runs.push(await runTrial("rig3dAdding", setup));
    return runs;
  });
  return markdownTable("Adding a model in the dialog", [
    heading("ms", plan),
    [
      "To its preview",
      ...results.map((runs) => formatNumber(median(runs.map(({ total }) => total)))),
    ],
    [
      "The longest task: the median and the worst",
      ...results.map((runs) => formatTasks(runs.map(({ longestTask }) => longestTask))),
    ],
  ]);
}
