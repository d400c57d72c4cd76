import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SHARED_MODELS } from "../../../tools/harness/folders.ts";
import { describeWithSharedModels } from "../../support/shared-models.ts";
import { Workspace } from "../../unit/cli/workspace.ts";
import { checkAvatar } from "../../unit/formats/vrm/invariants.ts";
import {
  compareAnimation,
  expectSameDescription,
  openInBoth,
} from "../../unit/formats/vrm/three-vrm-comparison.ts";

const GODETTE = "models/VRM-Godette/Godette_vrm_v4.vrm";
const SAMPLES = ["Overridden", "Overrides"].map(
  (name) => `assets/vrm/VRMC_vrm_expressions_isBinary_${name}.vrm`,
);

const real = (path: string) => new Uint8Array(readFileSync(join(SHARED_MODELS, "..", path)));

describeWithSharedModels("real VRM files", () => {
  test.for([GODETTE, ...SAMPLES])("%s reads and animates as in three-vrm", async (path) => {
    const both = await openInBoth(real(path));
    expect(both.model.warnings).toEqual([]);
    checkAvatar(both.model);
    expectSameDescription(both);
    const animation = real("assets/vrm/test.vrma");
    const worst = await compareAnimation(real(path), animation, [0, 0.4, 0.9, 1.3, 1.8, 2.3, 2.9]);
    // Godette's thighs are 10 degrees off upright, and borrowing lines them up with the lender's.
    const [degrees, metres] = path === GODETTE ? [10.5, 0.06] : [0.5, 0.005];
    expect(worst.degrees).toBeLessThan(degrees);
    expect(worst.metres).toBeLessThan(metres);
    expect(worst.weight).toBeLessThan(0.001);
  });

  test("Godette keeps her avatar through unpack and pack", async () => {
    const space = new Workspace({ "a.vrm": real(GODETTE) });
    await space.succeeds("unpack", "@a.vrm", "-o", "@parts");
    await space.succeeds("pack", "@parts", "-o", "@b.glb");
    const [before, after] = await Promise.all(["a.vrm", "b.glb"].map((name) => space.model(name)));
    const asFloats = ({ avatar }) =>
      JSON.parse(JSON.stringify(avatar), (_, value) =>
        typeof value === "number" ? Math.fround(value) : value,
      );
    expect(asFloats(after)).toEqual(asFloats(before));
    expect(after.avatar!.meta).toMatchObject({ authors: ["SirRichard94"], licences: ["CC BY"] });
  });
});
