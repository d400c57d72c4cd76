import { humanoidOf } from "../../animation/humanoid/humanoid.ts";
import { EMPTY_AVATAR, type HumanBone } from "../../model/avatar.ts";
import { buildModel } from "../../model/build-model.ts";
import { type Editing, find } from "./editing.ts";
import type { EditOf } from "./schema.ts";

/** Corrects which node is which bone of a human. The bones that it does not name stay as found. */
export function humanoid(editing: Editing, edit: EditOf<"humanoid">): void {
  const { draft } = editing;
  const model = buildModel({ ...draft, clips: [] });
  const bones = new Map<HumanBone, number>();
  for (const [bone, node] of humanoidOf(model)) bones.set(bone, model.nodes.filePositions[node]);
  for (const [bone, name] of Object.entries(edit.bones) as [HumanBone, string | null][]) {
    const node = name === null ? -1 : find(editing, "node", name);
    for (const [other, its] of bones) if (other === bone || its === node) bones.delete(other);
    if (node >= 0) bones.set(bone, node);
  }
  draft.avatar = { ...(draft.avatar ?? EMPTY_AVATAR), bones: Object.fromEntries(bones) };
}
