// Runs once before the browser tests.
// RIG3D_BUILD=none skips the build, and RIG3D_BUILD=rig3d,matrix runs only those steps.
import { execFileSync } from "node:child_process";
import { ROOT } from "../../tools/build/paths.ts";
import { ensureChromium } from "../../tools/harness/chromium.ts";
import { cacheSimple3D } from "../../tools/harness/simple3d.ts";

export default async function setup() {
  // Two projects name this file, and a run of both needs one build.
  if (process.env.RIG3D_SET_UP) return;
  process.env.RIG3D_SET_UP = "1";
  ensureChromium();
  await cacheSimple3D().catch((error) =>
    console.warn(`Tests that need Simple3D will be skipped: ${error.message}`),
  );
  const steps = process.env.RIG3D_BUILD?.split(/[\s,]+/).filter(Boolean) ?? [];
  if (steps.includes("none")) return;
  execFileSync(process.execPath, ["build.mjs", ...steps], { cwd: ROOT, stdio: "inherit" });
}
