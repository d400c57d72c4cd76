import { rmSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openInNode } from "../../support/node-extension.ts";
import { addOnTests } from "./add-on-tests.ts";
import { blenders } from "./blenders.ts";
import { contentTests } from "./content-tests.ts";
import { Exports, SCENES } from "./exports.ts";
import { fbxTests } from "./fbx-tests.ts";
import { flexPlayer, oldPlayer, type Player, rig3dPlayer, worstError } from "./players.ts";

const MAX_ERROR = 0.001;

it("has a Blender to test the exporter in", ({ skip }) => {
  if (blenders.length === 0 && !process.env.CI) {
    console.warn("Skipped the exporter's tests: Blender is not installed.");
    skip("Blender is not installed.");
  }
  expect(blenders.length).toBeGreaterThan(0);
});

describe.each(blenders)("the exporter in $title", (blender) => {
  let exports: Exports;
  let flex: Player;
  const worst = new Map<string, number>();
  beforeAll(async () => {
    exports = new Exports(blender);
    flex = flexPlayer(await openInNode("flexgltf"));
  }, 300_000);
  afterAll(() => {
    const figures = [...worst].map(([name, error]) => `${name} ${(error * 100).toPrecision(2)}%`);
    console.log(`Worst errors in Blender ${exports.report.version}: ${figures.join(", ")}`);
    rmSync(exports.folder, { recursive: true });
  });

  it("exported every scene", () => {
    expect(Object.keys(exports.report.scenes).sort()).toEqual([...SCENES].sort());
  });

  describe.each(SCENES)("%s", (name) => {
    it("has just its own animations, and plays as in Blender", () => {
      const [file, scene] = [exports.file(name), exports.report.scenes[name]];
      expect(Object.keys(file.animations).sort()).toEqual(
        scene.clips.map((clip) => clip.name).sort(),
      );
      const players: Record<string, Player> = { Rig3D: rig3dPlayer };
      if (!file.meshes.some((mesh: object) => "morphs" in mesh)) players.FlexGLTF = flex;
      if (scene.oldReaders) players["an old reader"] = oldPlayer;
      for (const [title, player] of Object.entries(players)) {
        const error = worstError(file, scene, player);
        expect(error, title).toBeLessThan(MAX_ERROR);
        worst.set(title, Math.max(worst.get(title) ?? 0, error));
      }
    });

    it("leaves the scene as it was, and after an error the earlier file too", () => {
      const { changes, failures } = exports.report.scenes[name];
      expect(changes).toEqual([]);
      expect(failures.length).toBeGreaterThan(0);
      for (const failure of failures) expect(failure).toEqual({ changes: [], whole: true });
    });
  });

  contentTests(() => exports);
  addOnTests(() => exports);
  fbxTests(() => exports);
});
