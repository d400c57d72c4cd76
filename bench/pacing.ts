// Frame rates at full and automatic quality, with the VM running freely on a software GPU.
import { type Route, startServer } from "../src/cli/server.ts";
import { build } from "../tools/build/index.ts";
import { DIST } from "../tools/build/paths.ts";
import { launchChromium } from "../tools/harness/chromium.ts";
import { runInFirefox } from "../tools/harness/firefox.ts";
import { bundle, HTML, SCAFFOLDING } from "../tools/harness/stage.ts";
import type { PacingReport } from "./pacing-page.ts";
import { formatNumber, markdownTable } from "./page/table.ts";

const mounts = { "/dist/": DIST, "/scaffolding/": SCAFFOLDING };
/** Chromium has this on real GPUs, but its software one has to be asked. */
const PARALLEL_COMPILE = "--enable-angle-features=enableParallelCompileAndLink";

async function runInChromium(module: string): Promise<PacingReport> {
  const blank: Route = (_request, response) =>
    void response.writeHead(200, { "Content-Type": "text/html" }).end(HTML);
  const script: Route = (_request, response) =>
    void response.writeHead(200, { "Content-Type": "text/javascript" }).end(module);
  const routes = new Map([
    ["/", blank],
    ["/module.js", script],
  ]);
  const server = await startServer({ port: 0, mounts, routes });
  const browser = await launchChromium([PARALLEL_COMPILE]);
  try {
    const page = await browser.newPage({ viewport: { width: 480, height: 360 } });
    await page.goto(server.url);
    return await page.evaluate('import("/module.js").then(({ run }) => run())');
  } finally {
    await browser.close();
    await server.close();
  }
}

/** A Markdown table. Firefox is measured too if `RIG3D_FIREFOX` names it. */
export async function measurePacing(): Promise<string> {
  await build(["rig3d", "models"]);
  const module = await bundle("bench/pacing-page.ts");
  const reports: Record<string, PacingReport> = { Chromium: await runInChromium(module) };
  const firefox = process.env.RIG3D_FIREFOX;
  if (firefox)
    reports.Firefox = (await runInFirefox(firefox, { html: HTML, module, mounts })) as PacingReport;
  const rows = [["Browser", "Quality", "Frames/s", "Steps/s", "Longest gap, ms", "Resolution, %"]];
  const notes = [];
  for (const [name, { rates, lampGap, compilesInBackground }] of Object.entries(reports)) {
    for (const { quality, frames, steps, longestGap, resolutions } of rates) {
      const figures = [frames, steps, longestGap].map(formatNumber);
      rows.push([name, quality, ...figures, resolutions.join(", ")]);
    }
    const how = compilesInBackground ? "with" : "without";
    notes.push(
      `${name}, ${how} background compiling: the longest gap after the first lamp was ${formatNumber(lampGap)} ms.\n`,
    );
  }
  return `${markdownTable("Running freely on a slow GPU", rows)}\n${notes.join("")}`;
}
