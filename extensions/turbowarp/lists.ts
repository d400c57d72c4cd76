import type { Menu } from "../shared/block.ts";
import { failure } from "../shared/problems.ts";
import { isSupported } from "./feature-check.ts";
import { LIST_MONITORS } from "./features.ts";

const isList = (variable: VM.Variable): variable is VM.ListVariable =>
  (variable.type as string) === "list";

/** The names of all of the project's lists. */
export const listMenu: Menu = {
  id: "listMenu",
  acceptsReporters: true,
  items: () => {
    const variables = Scratch.vm.runtime.targets.flatMap(({ variables }) =>
      Object.values(variables),
    );
    return [...new Set(variables.filter(isList).map((list) => list.name))];
  },
};

function ownList(target: VM.Target | undefined, name: string): VM.ListVariable | undefined {
  for (const id in target?.variables) {
    const variable = target.variables[id];
    if (variable.name === name && isList(variable)) return variable;
  }
  return undefined;
}

/** Looks on the running sprite or clone, then the stage, then any sprite. */
export function findList(name: string, running: VM.Target | undefined): VM.ListVariable {
  const { runtime } = Scratch.vm;
  const near = ownList(running, name) ?? ownList(runtime.getTargetForStage(), name);
  if (near) return near;
  for (const target of runtime.targets) {
    const list = ownList(target, name);
    if (list) return list;
  }
  throw failure("no-such-list", { name });
}

export function replaceItems(list: VM.ListVariable, items: VM.ListVariable["value"]): void {
  list.value = items;
  refreshMonitor(list);
}

type ListReporter = (args: object, util: object) => unknown;

let sample: object | undefined;

/** A list gets its flag only once a monitor has read it, so the check needs one that was read. */
function monitoredList(): object {
  const list = { value: [] };
  try {
    const read = Scratch.vm.runtime.getOpcodeFunction("data_listcontents") as ListReporter;
    const target = { lookupOrCreateList: () => list };
    read({ LIST: {} }, { target, thread: { updateMonitor: true } });
  } catch {
    // Monitors work in another way now. The list stays without the flag, which the check reports.
  }
  return list;
}

/** Makes a list's monitor show its new items. */
function refreshMonitor(list: VM.ListVariable): void {
  sample ??= monitoredList();
  if (isSupported(LIST_MONITORS, "list", sample)) list._monitorUpToDate = false;
}
