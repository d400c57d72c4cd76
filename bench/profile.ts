import type { Page } from "playwright-core";
import { formatNumber, markdownTable } from "./page/table.ts";

const ROWS = 30;

/** Runs `work` under Chromium's profiler, and gives a table of where the main thread was. */
export async function profile(page: Page, work: () => Promise<void>): Promise<string> {
  const session = await page.context().newCDPSession(page);
  await session.send("Profiler.enable");
  await session.send("Profiler.setSamplingInterval", { interval: 200 });
  await session.send("Profiler.start");
  await work();
  const { nodes } = (await session.send("Profiler.stop")).profile;
  const hits = new Map<string, number>();
  for (const { callFrame, hitCount = 0 } of nodes) {
    const file = callFrame.url.slice(0, 200).split("/").pop();
    const name = `${callFrame.functionName || "(anonymous)"} ${file}:${callFrame.lineNumber + 1}`;
    hits.set(name, (hits.get(name) ?? 0) + hitCount);
  }
  const total = [...hits.values()].reduce((sum, count) => sum + count, 0);
  const rows = [...hits].sort((a, b) => b[1] - a[1]).slice(0, ROWS);
  return markdownTable("Profile", [
    ["Function", "Own time"],
    ...rows.map(([name, count]) => [name, `${formatNumber((count / total) * 100)}%`]),
  ]);
}
