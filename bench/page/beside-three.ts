import type { FrameCost } from "../trials/gl-watch.ts";
import type { Loading } from "../trials/rig3d.ts";
import type { Setup } from "../trials/setup.ts";
import { median } from "../trials/timing.ts";
import { CROWD, forEachCharacter, heading, LOADS, type Plan } from "./plan.ts";
import { drawInTurns, runTrial } from "./run-trial.ts";
import { formatNumber, formatTasks, geometricMean, markdownTable } from "./table.ts";

/** Each character's times start with three.js's, and the others follow in the order of `labels`. */
function comparison(title: string, plan: Plan, labels: string[], times: number[][]): string {
  return markdownTable(title, [
    [...heading("ms", plan), "Geometric mean"],
    ["three.js", ...times.map(([three]) => formatNumber(three))],
    ...labels.map((label, position) => {
      const gains = times.map((row) => row[0] / row[position + 1]);
      const cells = times.map(
        (row, at) => `${formatNumber(row[position + 1])} (${formatNumber(gains[at])}×)`,
      );
      return [label, ...cells, `${formatNumber(geometricMean(gains))}×`];
    }),
  ]);
}

export async function posing(plan: Plan): Promise<string> {
  const times = await forEachCharacter(plan, async (setup) => [
    await runTrial("threePosing", setup),
    await runTrial("rig3dPosing", setup),
    await runTrial("rig3dPlainPosing", setup),
  ]);
  return comparison(`Posing ${CROWD} actors`, plan, ["Rig3D", "Rig3D without WebAssembly"], times);
}

/** Each character's costs start with three.js's, and the others follow in the order of `labels`. */
function frameTables(title: string, plan: Plan, labels: string[], costs: FrameCost[][]): string {
  const times = costs.map((row) => row.map((cost) => cost.milliseconds));
  const counts = ["three.js", ...labels].map((label, position) => [
    label,
    ...costs.map((row) => `${row[position].drawCalls} / ${row[position].vertices}`),
  ]);
  return [
    comparison(title, plan, labels, times),
    markdownTable("What that frame draws", [heading("Draw calls / vertices", plan), ...counts]),
  ].join("\n");
}

/** This suite draws for real whatever the plan says. */
export async function drawn(plan: Plan): Promise<string> {
  const costs = await forEachCharacter({ ...plan, stubDraws: false }, (setup) =>
    drawInTurns([
      (trials) => trials.threeDrawn(setup),
      (trials) => trials.rig3dDrawn(setup),
      (trials) => trials.rig3dDrawn({ ...setup, isLate: true }),
      (trials) => trials.rig3dDrawn({ ...setup, quality: "full" }),
    ]),
  );
  const labels = [
    "Rig3D, default quality",
    "The same, once frames come late",
    "Rig3D, full quality",
  ];
  return frameTables(`${CROWD} actors, with the GPU's time`, plan, labels, costs);
}

export async function frames(plan: Plan): Promise<string> {
  const ways: Record<string, Partial<Setup>> = {
    "Built-in, draw all": {},
    "Built-in, a draw block each": { separateDraws: true },
    ...(plan.simple3DUrl && {
      "Simple3D, draw all": { renderer: "simple3d" },
      "Simple3D, a draw block each": { renderer: "simple3d", separateDraws: true },
    }),
  };
  const costs = await forEachCharacter(plan, async (setup) => {
    const row: FrameCost[] = [await runTrial("threeFrame", setup)];
    for (const way of Object.values(ways))
      row.push(await runTrial("rig3dFrame", { ...setup, ...way, quality: "full" }));
    return row;
  });
  return frameTables(`A whole frame of ${CROWD} actors`, plan, Object.keys(ways), costs);
}

export async function loading(plan: Plan): Promise<string> {
  const results = await forEachCharacter(plan, async (crowd) => {
    const setup = { ...crowd, actors: 1 };
    const three: number[] = [];
    const [fetched, stored]: Loading[][] = [[], []];
    for (let load = 0; load < LOADS; load++) {
      three.push(await runTrial("threeLoading", setup));
      fetched.push(await runTrial("rig3dLoading", setup));
      stored.push((await runTrial("rig3dReloading", setup)).first);
    }
    return { times: [three, fetched.map(({ picture }) => picture)].map(median), fetched, stored };
  });
  const longestTasks = (source: "fetched" | "stored"): string[] =>
    results.map((result) => formatTasks(result[source].map(({ longestTask }) => longestTask)));
  const times = results.map((result) => result.times);
  return [
    comparison("Loading, to the first picture", plan, ["Rig3D"], times),
    markdownTable("The longest task of Rig3D's load: the median and the worst", [
      heading("ms", plan),
      ["From a URL", ...longestTasks("fetched")],
      ["From the project's store", ...longestTasks("stored")],
    ]),
  ].join("\n");
}
