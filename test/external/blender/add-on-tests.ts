import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { ROOT } from "../../../tools/build/paths.ts";
import { addOnZip } from "../../../tools/build/steps/blender.ts";
import type { Exports } from "./exports.ts";

const PACKAGE = join(ROOT, "blender/rig3d_export");

/** The two ways in which users start the exporter. */
export function addOnTests(exports: () => Exports): void {
  describe("as an add-on", () => {
    let report: Record<string, unknown> & { labels: string[] };
    beforeAll(async () => {
      const { folder } = exports();
      writeFileSync(join(folder, "rig3d-blender.zip"), await addOnZip());
      exports().runScript("install.py");
      report = JSON.parse(exports().text("install-report"));
    });

    it("installs from the zip and exports from the menu", () => {
      expect(report.installedAt).toContain(exports().folder);
      expect([report.menuItems, report.menuItemsAfterwards]).toEqual([1, 0]);
      const { meshes, animations } = exports().file("several_materials");
      expect(exports().file("installed")).toMatchObject({ meshes, animations, images: [] });
    });

    it("speaks Chinese", ({ skip }) => {
      if (!report.hasChinese) skip("This Blender comes without translations.");
      expect(report.labels.length).toBeGreaterThan(15);
      for (const label of report.labels) expect(label).toMatch(/\p{Script=Han}/u);
      expect(report.error).toContain("无法写入");
    });

    it("has the project's version", () => {
      const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
      const source = (name: string) => readFileSync(join(PACKAGE, name), "utf8");
      expect(source("blender_manifest.toml")).toContain(`\nversion = "${version}"`);
      expect(source("__init__.py")).toContain(`"version": (${version.replaceAll(".", ", ")})`);
    });
  });

  describe("on the command line", () => {
    const run = (output: string, ...flags: string[]) => {
      const { blender, folder } = exports();
      const args = [join(folder, output), ...flags];
      return blender.run(join(PACKAGE, "__main__.py"), args, folder, join(folder, "模型.blend"));
    };

    it("writes the named file", () => {
      expect(run("我的 模型.json", "--animations", "none").status).toBe(0);
      const { model_id, meshes, animations } = exports().file("我的 模型");
      expect([model_id, animations]).toEqual(["我的 模型", {}]);
      expect(meshes).toEqual(exports().file("several_materials").meshes);
    });

    it("fails with a reason", () => {
      expect(run("missing/model.json")).toEqual({
        status: 1,
        output: expect.stringContaining("Could not write"),
      });
    });
  });
}
