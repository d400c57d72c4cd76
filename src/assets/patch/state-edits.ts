import { MAX_BLEND_CLIPS } from "../../formats/state-machine.ts";
import { EMPTY_STATE_MACHINE, MAX_STATES, type StateMachine } from "../../model/state-machine.ts";
import { type Editing, find, positionIn } from "./editing.ts";
import { failure } from "./problems.ts";
import type { EditOf } from "./schema.ts";

type List = keyof StateMachine;
type Item<Of extends List> = StateMachine[Of][number];

const machineOf = ({ draft }: Editing): StateMachine => draft.stateMachine ?? EMPTY_STATE_MACHINE;

function requireNamed(editing: Editing, kind: "blend" | "state", name: string): void {
  const names = machineOf(editing)[`${kind}s`].map((item) => item.name);
  positionIn(names, name, kind, editing);
}

/** Adds an item to one of the machine's lists, or replaces the one that `isSame` picks. */
function put<Of extends List>(
  editing: Editing,
  list: Of,
  item: Item<Of>,
  isSame: (other: Item<Of>) => boolean,
): void {
  const machine = machineOf(editing);
  const items: Item<Of>[] = [...machine[list]];
  const position = items.findIndex(isSame);
  items[position < 0 ? items.length : position] = item;
  if (list !== "links" && items.length > MAX_STATES)
    throw failure("patch-too-many", { ...editing.where, limit: MAX_STATES });
  editing.draft.stateMachine = { ...machine, [list]: items };
}

export function blend(editing: Editing, { name, clips }: EditOf<"blend">): void {
  if (clips.length > MAX_BLEND_CLIPS)
    throw failure("patch-too-many", { ...editing.where, limit: MAX_BLEND_CLIPS });
  for (const { clip } of clips) find(editing, "clip", clip);
  put(editing, "blends", { name, clips }, (other) => other.name === name);
}

export function state(editing: Editing, { name, clip, blend, mode }: EditOf<"state">): void {
  if (clip) find(editing, "clip", clip);
  else requireNamed(editing, "blend", blend!);
  const added = { name, ...(clip ? { clip } : { blend }), mode };
  put(editing, "states", added, (other) => other.name === name);
}

export function link(editing: Editing, { from, to, leave, fade }: EditOf<"link">): void {
  for (const name of [from, to]) requireNamed(editing, "state", name);
  if (from === to) throw failure("patch-link-to-itself", { ...editing.where, name: from });
  const added = { from, to, leave, fade };
  put(editing, "links", added, (other) => other.from === from && other.to === to);
}
