import { stateMachineSchema } from "../../formats/state-machine.ts";
import type { Clip } from "../../model/model.ts";
import type { StateMachine } from "../../model/state-machine.ts";
import { failure } from "../problems.ts";
import { finderOf, type PartFolder, type PartLocation } from "./part-folder.ts";
import { MANIFEST } from "./schema.ts";

/** Reads a folder's state machine, and refuses one that names something that is not there. */
export async function readStatesPart(
  folder: PartFolder,
  path: string,
  clips: readonly Clip[],
): Promise<StateMachine> {
  const machine = await folder.json(path, stateMachineSchema);
  const at = (key: string): PartLocation => ({ path, key });
  const findClip = finderOf(clips, { path: MANIFEST, key: "clips" });
  const findBlend = finderOf(machine.blends, at("blends"));
  const findState = finderOf(machine.states, at("states"));
  machine.blends.forEach((blend, index) => {
    for (const { clip } of blend.clips) findClip(clip, at(`blends.${index}.clips`));
  });
  machine.states.forEach(({ clip, blend }, index) => {
    const place = at(`states.${index}`);
    if (findClip(clip, place) < 0 === findBlend(blend, place) < 0)
      throw failure("part-malformed", place);
  });
  machine.links.forEach(({ from, to }, index) => {
    const place = at(`links.${index}`);
    if (findState(from, place) === findState(to, place)) throw failure("part-malformed", place);
  });
  return machine;
}
