import { forEachCharacter, heading, type Plan } from "./plan.ts";
import { runTrial } from "./run-trial.ts";
import { formatNumber, markdownTable } from "./table.ts";

const CASTERS = 30;

const compared = (label: string, [first, second]: number[], factor = 1): string[] => [
  label,
  formatNumber(first * factor),
  formatNumber(second * factor),
  `${formatNumber(second / first)}×`,
];

export async function queries(plan: Plan): Promise<string> {
  const setup = { modelUrl: "", actors: 0, stubDraws: plan.stubDraws };
  const among = await runTrial("amongActors", setup);
  const order = await runTrial("triangleOrder", setup);
  const large = await runTrial("largeModels", setup);
  const crowds = await forEachCharacter(plan, (each) =>
    runTrial("crowdRays", { ...each, actors: CASTERS }),
  );
  const row = <Result>(
    label: string,
    results: Result[],
    cell: (result: Result) => number,
  ): string[] => [label, ...results.map((result) => formatNumber(cell(result)))];
  return [
    markdownTable("Queries among more actors", [
      ["µs", "30 boxes", "3,000 boxes", "Growth"],
      compared("A ray", among.ray, 1000),
      compared("The nearest actor", among.nearest, 1000),
    ]),
    markdownTable("A ray at 200,000 triangles", [
      ["", "In rows", "Shuffled", "Ratio"],
      compared("The first ray, ms", order.first),
      compared("A later ray, µs", order.later, 1000),
    ]),
    markdownTable("Large models in a new pose", [
      ["ms", "A level with one moving part", "10,000 instances"],
      row("Touching", large, ({ touch }) => touch),
      row("A ray", large, ({ ray }) => ray),
    ]),
    markdownTable(`${CASTERS} actors that each cast a ray`, [
      heading("", plan),
      row("A frame that draws them, ms", crowds, ({ drawing }) => drawing),
      row("Their rays, ms", crowds, ({ rays }) => rays),
      row("Rays, times the frame", crowds, ({ rays, drawing }) => rays / drawing),
      row("Rays that hit", crowds, ({ hits }) => hits),
    ]),
  ].join("\n");
}
