import { describe, expect, test } from "vitest";
import { buildModelFile } from "../../../../sample-projects/models/index.ts";
import { fileOf, putFiles, readStore } from "../../../../src/assets/store/store.ts";
import { openStage } from "../../../../tools/harness/stage.ts";
import { compileScripts } from "../../../../tools/sb3/compile.ts";
import { describeWithSimple3D } from "../../../support/skips.ts";

const SEED = Number(process.env.RIG3D_FUZZ_SEED ?? 1);

function fuzzTest(renderer, withPhysics = false) {
  const cases = Number(process.env.RIG3D_FUZZ_CASES ?? (withPhysics ? 40 : 300));
  const extensions = withPhysics ? ["rig3d", "rig3d-physics"] : ["rig3d"];
  test(
    `${cases} random runs of blocks never throw, hang or draw NaN`,
    { timeout: 120_000 + cases * 100 },
    async () => {
      const stage = await openStage({
        width: 32,
        height: 24,
        extensions,
        simple3D: renderer === "simple3d",
      });
      const files = await Promise.all(
        ["hero", "goblin"].map(async (name) => fileOf(`${name}.glb`, await buildModelFile(name))),
      );
      const extensionStorage = { rig3d: putFiles(readStore(undefined), files) };
      await stage.loadProject(
        await compileScripts("draw all actors", { lists: { out: [] }, extensionStorage }),
      );
      const { fuzz } = await stage.module(new URL("fuzz-page.ts", import.meta.url));
      const report = await fuzz(renderer, cases, SEED, withPhysics);
      expect(report.faults).toEqual([]);
      expect(stage.errors).toEqual([]);
      expect([report.cases, report.uploads > cases]).toEqual([cases, true]);
    },
  );
}

describe("built-in renderer", () => fuzzTest("builtin"));
describeWithSimple3D("Simple3D renderer", () => fuzzTest("simple3d"));
describe("with Rig3D Physics", () => fuzzTest("builtin", true));
