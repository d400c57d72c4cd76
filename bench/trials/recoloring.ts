import { GlWatch } from "./gl-watch.ts";
import { crowdOf } from "./rig3d.ts";
import type { Setup } from "./setup.ts";
import { median, nextTask } from "./timing.ts";

const FRAMES = { warmUp: 15, measured: 21 };

/** `share` is from 0 to 1, and never repeats, so that nothing can be remembered by it. */
type Way = (share: number) => [opcode: string, args: object] | null;

const colorOf = (share: number): string =>
  `#${Math.floor(share * 0xffffff)
    .toString(16)
    .padStart(6, "0")}`;
const color =
  (PROPERTY: string): Way =>
  (share) => ["setMaterialColor", { PROPERTY, COLOR: colorOf(share) }];
const value =
  (PROPERTY: string): Way =>
  (share) => ["setMaterialValue", { PROPERTY, VALUE: 20 + share * 70 }];

const WAYS: Record<string, Way> = {
  Nothing: () => null,
  Tint: (share) => ["setTint", { COLOR: colorOf(share) }],
  "Material colour": color("color"),
  "Glow colour": color("glow"),
  Roughness: value("roughness"),
  "Material opacity": value("opacity"),
};

/** Milliseconds of a frame in which a block gives each actor a new value of its own, by way. */
export async function rig3dRecoloring(setup: Setup): Promise<Record<string, number>> {
  const watch = new GlWatch(setup.stubDraws);
  const host = await crowdOf(setup);
  host.run("setQuality", { QUALITY: "full" });
  host.startDrawing(setup);
  const names = host.engine.scene.actorList.map(({ name }) => name);
  const subject = { SCOPE: "actor", MATERIAL: "" };
  const results: Record<string, number> = {};
  let share = 0;
  for (const [label, way] of Object.entries(WAYS)) {
    const times: number[] = [];
    while (times.length < FRAMES.warmUp + FRAMES.measured) {
      const start = performance.now();
      for (const NAME of names) {
        const call = way((share = (share + 0.618034) % 1));
        if (call) host.run(call[0], { ...subject, NAME, ...call[1] });
      }
      host.step();
      times.push(performance.now() - start);
      watch.finish();
      await nextTask();
    }
    results[label] = median(times.slice(FRAMES.warmUp));
    for (const NAME of names) {
      host.run("resetMaterials", { ...subject, NAME });
      host.run("setTint", { NAME, COLOR: "#ffffff" });
    }
  }
  host.requireNoError();
  return results;
}
