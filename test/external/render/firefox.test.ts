import sharp from "sharp";
import { expect, test } from "vitest";
import { DIST } from "../../../tools/build/paths.ts";
import { runInFirefox } from "../../../tools/harness/firefox.ts";
import { bundle, HTML, SCAFFOLDING } from "../../../tools/harness/stage.ts";
import { ktx2Quarters, pictureSquare } from "../../support/ktx2.ts";
import { describeUnless } from "../../support/skips.ts";
import { quadrants } from "../../support/trait-materials.ts";

const BACKDROP = [255, 255, 255];
const firefox = process.env.RIG3D_FIREFOX;

describeUnless(!firefox && "RIG3D_FIREFOX does not name a Firefox.")("in Firefox", () => {
  test("a sample plays, textures are drawn, and a shrunk one keeps its colour and its cut-out", async () => {
    const background = { r: 200, g: 100, b: 50, alpha: 0.4 };
    const create = { width: 32, height: 32, channels: 4, background };
    const clear = { bottom: 32, right: 32, background: { ...background, alpha: 0 } };
    const png = await sharp({ create }).extend(clear).png().toBuffer();
    const turned = sharp(await quadrants("png")).withMetadata({ orientation: 6 });
    const cutOut = { width: 44, height: 28, cutOut: true };
    const squares = Object.entries({
      exif: await turned.jpeg({ quality: 100 }).toBuffer(),
      etc1s: await ktx2Quarters(cutOut),
      uastc: await ktx2Quarters({ ...cutOut, width: 46, isUastc: true }),
    }).map(([name, picture]) => {
      const material = { alphaMode: "MASK" };
      return [name, Buffer.from(pictureSquare(picture, material)).toString("base64")];
    });
    const near = (...levels) => levels.map((level) => expect.closeTo(level, -1.4));
    const report = await runInFirefox(firefox, {
      html: `${HTML}<script>png = [${png.join()}]; squares = ${JSON.stringify(Object.fromEntries(squares))}</script>`,
      module: await bundle("test/external/render/firefox-page.ts"),
      mounts: { "/dist/": DIST, "/scaffolding/": SCAFFOLDING },
    });
    expect(report).toEqual({
      squares: {
        exif: near(255, 0, 0, 0, 255, 0),
        etc1s: near(255, 0, 0, ...BACKDROP),
        uastc: near(255, 0, 0, ...BACKDROP),
      },
      played: { pictures: 6, lastError: "" },
      shrunk: {
        width: 4,
        color: [200, 100, 50, 102].map((level) => expect.closeTo(level, -1)),
        cutOutAlpha: 0,
      },
      errors: [],
    });
  });
});
