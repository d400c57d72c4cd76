import { refreshMonitor } from "../turbowarp/list-monitors.ts";
import type { Menu } from "./block.ts";
import { failure } from "./problems.ts";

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
