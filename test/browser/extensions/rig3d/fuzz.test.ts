import { describe, expect, test } from "vitest";
import { buildModelFile } from "../../../../sample-projects/models/index.ts";
import { fileOf, putFiles, readStore } from "../../../../src/assets/store/store.ts";
import { openStage } from "../../../../tools/harness/stage.ts";
import { compileScripts } from "../../../../tools/sb3/compile.ts";
import { describeWithSimple3D } from "../../../support/skips.ts";

const CASES = Number(process.env.RIG3D_FUZZ_CASES ?? 300);
const SEED = Number(process.env.RIG3D_FUZZ_SEED ?? 1);

function fuzzTest(renderer) {
  test(
    `${CASES} random runs of blocks never throw, hang or draw NaN`,
    { timeout: 120_000 + CASES * 100 },
    async () => {
      const stage = await openStage({ width: 32, height: 24, simple3D: renderer === "simple3d" });
      const files = await Promise.all(
        ["hero", "goblin"].map(async (name) => fileOf(`${name}.glb`, await buildModelFile(name))),
      );
      const extensionStorage = { rig3d: putFiles(readStore(undefined), files) };
      await stage.loadProject(
        await compileScripts("draw all actors", { lists: { out: [] }, extensionStorage }),
      );
      const { fuzz } = await stage.module(new URL("fuzz-page.ts", import.meta.url));
      const report = await fuzz(renderer, CASES, SEED);
      expect(report.faults).toEqual([]);
      expect(stage.errors).toEqual([]);
      expect([report.cases, report.uploads > CASES]).toEqual([CASES, true]);
    },
  );
}

describe("built-in renderer", () => fuzzTest("builtin"));
describeWithSimple3D("Simple3D renderer", () => fuzzTest("simple3d"));
