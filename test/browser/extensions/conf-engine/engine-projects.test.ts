import { mat4 } from "gl-matrix";
import { beforeAll, expect, it } from "vitest";
import flexSample from "../../../../sample-projects/flexgltf-engine/project.ts";
import omniSample from "../../../../sample-projects/omniglb-engine/project.ts";
import {
  changedPixels,
  filmStrip,
  isWhole,
  outlineDifference,
  outlineOf,
  type Picture,
  savePicture,
} from "../../../../tools/harness/pixels.ts";
import { openStage, type Stage } from "../../../../tools/harness/stage.ts";
import { compileProject } from "../../../../tools/sb3/compile.ts";
import type { ProjectSource } from "../../../../tools/sb3/source.ts";
import { describeWithSimple3D } from "../../../support/skips.ts";

const [scene, , textMeshes] = flexSample.sprites[0].scripts;

const PROJECTS: Record<string, ProjectSource> = {
  omniglb: omniSample,
  flexgltf: flexSample,
  "omniglb-1.2": {
    extensions: omniSample.extensions,
    variables: { ...flexSample.variables, ...omniSample.variables },
    sprites: [
      { name: "Engine", scripts: [scene, textMeshes, new URL("engine-1.2.txt", import.meta.url)] },
    ],
  },
};

const SIZE = { width: 240, height: 180, background: [1, 0, 1] as [number, number, number] };
const outline = (picture: Picture) => outlineOf(picture, [255, 0, 255]);
const DEGREE = Math.PI / 180;

describeWithSimple3D("the engine projects", () => {
  let engine: Stage;
  let rig3d: Stage;

  beforeAll(async () => {
    const extensions = ["omniglb", "flexgltf", "matrix"];
    engine = await openStage({ ...SIZE, extensions, simple3D: true, steppedClock: true });
    rig3d = await openStage({ ...SIZE, simple3D: true });
    await rig3d.runAll([
      ["useRenderer", { RENDERER: "simple3d" }],
      ["setClock", { MODE: "manual" }],
      ["loadModel", { SOURCE: omniSample.variables["model file"], NAME: "hero" }],
      ["setCameraLens", { FOV: 40, NEAR: 0.1, FAR: 100 }],
      [
        "setCameraPosition",
        { X: 3.2 * Math.sin(25 * DEGREE), Y: 0.85, Z: 3.2 * Math.cos(25 * DEGREE) },
      ],
      ["pointCameraAt", { X: 0, Y: 0.85, Z: 0 }],
    ]);
  });

  async function rig3dPicture(clip: string, time: number, lean: number) {
    const spine = { NAME: "hero", NODE: "Spine" };
    const [, , , local] = await rig3d.runAll([
      ["releaseNode", spine],
      ["playAnimation", { NAME: "hero", CLIP: clip }],
      ["setAnimationTime", { NAME: "hero", TIME: time }],
      ["nodeMatrix", { ...spine, SPACE: "local" }],
    ]);
    const leaning = mat4.rotateZ([], JSON.parse(local as string), lean * DEGREE);
    await rig3d.runAll([
      ["setNodeMatrix", { ...spine, MATRIX: JSON.stringify(leaning) }],
      ["beginFrame"],
      ["draw", { NAME: "hero" }],
    ]);
    await rig3d.step();
    return rig3d.pixels();
  }

  /** Steps until the first frame is drawn and the texture has arrived, and gives the picture. */
  async function start(project: ProjectSource) {
    const plain = { ...project, stage: {}, framerate: 30, width: SIZE.width, height: SIZE.height };
    await engine.loadProject(await compileProject(plain));
    await engine.greenFlag();
    await expect
      .poll(
        async () => {
          await engine.step();
          return outline(await engine.pixels()).area;
        },
        { timeout: 60_000, interval: 1 },
      )
      .toBeGreaterThan(0);
  }

  it.each(Object.keys(PROJECTS))("%s shows what Rig3D shows", async (name) => {
    await start(PROJECTS[name]);
    const tiles = [];
    for (const clip of ["Walk", "Wave"]) {
      await engine.setVariable("clip", clip);
      // The lean is greatest at 0.75 seconds.
      await engine.page.evaluate(() => stage.runtime.ioDevices.clock.resetProjectTimer());
      await engine.step(17);
      const picture = await engine.pixels();
      const [time, lean] = [await engine.variable("time"), await engine.variable("lean")].map(
        Number,
      );
      const expected = await rig3dPicture(clip, time, lean);
      tiles.push({ label: `${name}: ${clip}`, picture }, { label: "Rig3D", picture: expected });
      await savePicture(`engine-${name}`, await filmStrip(tiles));

      expect(isWhole(outline(picture))).toBe(true);
      expect(outlineDifference(outline(picture), outline(expected))).toBeLessThan(0.02);
      // The comparison can see both the turned bone and the clip's time.
      for (const other of [await rig3dPicture(clip, time, 0), await rig3dPicture(clip, 0, lean)]) {
        expect(outlineDifference(outline(picture), outline(other))).toBeGreaterThan(0.06);
      }
      // Textured: much nearer to Rig3D's shaded colours than a plain white or black model is.
      expect(changedPixels(picture, expected, 110)).toBeLessThan(outline(picture).area / 10);
    }
    for (const id of ["omniGLB", "flexGLTF", "matrix"]) {
      expect(await engine.run(`${id}_lastError`)).toBe("");
    }
    expect([...engine.errors, ...rig3d.errors]).toEqual([]);
  });
});
