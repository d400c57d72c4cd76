import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { FlatJson } from "../../support/flat-builder.ts";
import type { Blender } from "./blenders.ts";

/** Three numbers a vertex, by object name. */
export type Vertices = Record<string, number[]>;

/** What python/run.py saw of one scene. */
export interface SceneReport {
  /** Whether the scene needs nothing but the first format's keys. */
  oldReaders: boolean;
  warnings: string[];
  framesEvaluated: number;
  changes: string[];
  failures: { changes: string[]; whole: boolean }[];
  rest: Vertices;
  clips: { name: string; poses: { time: number; vertices: Vertices }[] }[];
}

/** Every test scene, exported in one launch of one Blender. */
export class Exports {
  readonly folder = mkdtempSync(join(tmpdir(), "rig3d-blender-"));
  readonly report: {
    version: string;
    scenes: Record<string, SceneReport>;
    mistakes: Record<string, unknown>;
    /** The poses of the scenes that were also written as FBX and OBJ. */
    otherFormats: Record<string, { time: number; vertices: Vertices }[]>;
  };

  constructor(readonly blender: Blender) {
    this.runScript("run.py");
    this.report = JSON.parse(this.text("report"));
  }

  runScript(name: string): void {
    const script = fileURLToPath(new URL(`python/${name}`, import.meta.url));
    const { status, output } = this.blender.run(script, [this.folder], this.folder);
    if (status !== 0) throw new Error(`${name} failed:\n${output}`);
  }

  text(name: string): string {
    return readFileSync(join(this.folder, name), "utf8");
  }

  file(scene: string): FlatJson {
    return JSON.parse(this.text(`${scene}.json`));
  }
}

/** The scenes' names, known before Blender starts so that each can have a test of its own. */
export const SCENES = ["rig_scenes.py", "mesh_scenes.py"].flatMap((file) => {
  const source = readFileSync(new URL(`python/${file}`, import.meta.url), "utf8");
  return Array.from(source.matchAll(/^@scene\(.*\)\r?\ndef (\w+)/gm), (match) => match[1]);
});
