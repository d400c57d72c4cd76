import sharp from "sharp";
import { expect, test } from "vitest";
import { DIST } from "../../../tools/build/paths.ts";
import { runInFirefox } from "../../../tools/harness/firefox.ts";
import { bundle, HTML, SCAFFOLDING } from "../../../tools/harness/stage.ts";
import { describeUnless } from "../../support/skips.ts";

const firefox = process.env.RIG3D_FIREFOX;

describeUnless(!firefox && "RIG3D_FIREFOX does not name a Firefox.")("in Firefox", () => {
  test("a sample plays, and a shrunk texture keeps its colour", async () => {
    const background = { r: 200, g: 100, b: 50, alpha: 0.4 };
    const create = { width: 32, height: 32, channels: 4, background };
    const png = await sharp({ create }).png().toBuffer();
    const report = await runInFirefox(firefox, {
      html: `${HTML}<script>png = [${png.join()}]</script>`,
      module: await bundle("test/external/render/firefox-page.ts"),
      mounts: { "/dist/": DIST, "/scaffolding/": SCAFFOLDING },
    });
    expect(report).toEqual({
      played: { pictures: 6, lastError: "" },
      shrunk: { width: 4, color: [200, 100, 50, 102].map((level) => expect.closeTo(level, -1)) },
      errors: [],
    });
  });
});
