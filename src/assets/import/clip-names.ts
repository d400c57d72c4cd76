// Names for clips whose own names say nothing.
import type { Clip, Model } from "../../model/model.ts";
import type { EditOf } from "../patch/schema.ts";
import type { Bundle } from "../store/bundle.ts";
import { freeName, kindOf, looseName, withoutExtension } from "../store/store.ts";

/** What Mixamo, Autodesk's programs and Unreal call every clip. Blender adds parts around a "|". */
const STOCK_NAME = /(^|\|)(mixamo\.com|take ?0*1|(default|unreal) take)(\.\d+)?($|\|)/i;

export const isStockName = (name: string): boolean => STOCK_NAME.test(name);

export const clipsWithKeys = ({ clips }: Model): Clip[] =>
  clips.filter(({ channels }) => channels.length > 0);

/** Gives each clip that is added to a model the name that it asks for, or the next free one. */
export function clipNamer({ clips }: Model): (wanted: string) => string {
  const taken = new Set(clips.map(({ name }) => looseName(name)));
  return (wanted) => {
    const name = freeName(wanted, (each) => taken.has(looseName(each)));
    taken.add(looseName(name));
    return name;
  };
}

/**
 * The edits that name a model's stock-named clips after its file. There are none for a model with a
 * patch of its own, or for an animation, whose clips are named when they are borrowed.
 */
export function stockClipRenames({
  model,
  files,
}: Pick<Bundle, "model" | "files">): EditOf<"rename">[] {
  if (files.length > 1 || kindOf(files[0]) !== "model") return [];
  const [freeClipName, stem] = [clipNamer(model), withoutExtension(files[0].name)];
  return clipsWithKeys(model)
    .filter((clip) => isStockName(clip.name) && clip.name !== stem)
    .map(({ name }) => ({ op: "rename", clip: name, to: freeClipName(stem) }));
}
