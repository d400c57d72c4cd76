import { LONG_TASK, median } from "../trials/timing.ts";

export const geometricMean = (values: readonly number[]): number =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** Three significant digits: a second run does not repeat the fourth. */
export const formatNumber = (value: number): string =>
  Number.isFinite(value) ? String(Number(value.toPrecision(3))) : "n/a";

/** A Markdown table that also reads well as plain text. The first row is the heading. */
export function markdownTable(title: string, rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, column) =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0)),
  );
  const line = (row: readonly string[]): string =>
    `| ${widths.map((width, column) => (row[column] ?? "").padEnd(width)).join(" | ")} |`;
  const rule = widths.map((width) => "-".repeat(width));
  return [`### ${title}`, "", ...[rows[0], rule, ...rows.slice(1)].map(line), ""].join("\n");
}

/** The median and the worst of the longest tasks of several runs. */
export const formatTasks = (tasks: readonly number[]): string =>
  [median(tasks), Math.max(...tasks)]
    .map((task) => (task < LONG_TASK ? `under ${LONG_TASK}` : formatNumber(task)))
    .join(" / ");
