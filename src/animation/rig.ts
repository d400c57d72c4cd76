import { NameIndex } from "../core/names.ts";
import type { Clip, Model } from "../model/model.ts";
import { type SkinPalette, skinPaletteOf } from "../model/skin-palette.ts";
import { AnimatedBounds } from "./animated-bounds.ts";
import { buildClipTable, type ClipTable } from "./clip/clip-table.ts";
import { PlainPoseContext, type PoseContext } from "./jobs/pose-context.ts";
import { simdPoseContext } from "./jobs/simd/simd-pose-context.ts";

/** A model made ready to animate: what all of its actors share. */
export class Rig {
  readonly skinPalette: SkinPalette;
  readonly context: PoseContext;
  readonly bounds: AnimatedBounds;
  /** In file order. */
  readonly nodeNames: NameIndex;
  /** The model's own clips, then those added by `setClip`. */
  clips: readonly Clip[];
  clipNames: NameIndex;
  private readonly tables = new WeakMap<Clip, ClipTable>();

  constructor(readonly model: Model) {
    const { names, inFileOrder } = model.nodes;
    this.skinPalette = skinPaletteOf(model);
    this.context =
      simdPoseContext(model, this.skinPalette) ?? new PlainPoseContext(model, this.skinPalette);
    this.bounds = new AnimatedBounds(model, this.skinPalette);
    this.nodeNames = new NameIndex(Array.from(inFileOrder, (node) => names[node]));
    this.clips = model.clips;
    this.clipNames = new NameIndex(model.clips.map((clip) => clip.name));
  }

  /** By name, or by position in the file counting from 1. -1 if there is none. */
  findNode(name: string): number {
    const position = this.nodeNames.find(name);
    return position < 0 ? -1 : this.model.nodes.inFileOrder[position];
  }

  findClip(name: string): Clip | undefined {
    const position = this.clipNames.find(name);
    return position < 0 ? undefined : this.clips[position];
  }

  /** Adds a clip, or replaces the one of its name. */
  setClip(clip: Clip): void {
    const replaced = this.clips.map((other) => (other.name === clip.name ? clip : other));
    this.clips = replaced.includes(clip) ? replaced : [...replaced, clip];
    this.clipNames = new NameIndex(this.clips.map(({ name }) => name));
  }

  /** Built on first use: a file may have a hundred clips, of which a game plays five. */
  tableOf(clip: Clip): ClipTable {
    let table = this.tables.get(clip);
    if (!table) {
      table = buildClipTable(this.model, clip);
      this.tables.set(clip, table);
      this.bounds.include(clip);
    }
    return table;
  }
}
