import { isSupported } from "./feature-check.ts";
import { LIST_MONITORS } from "./features.ts";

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
export function refreshMonitor(list: VM.ListVariable): void {
  sample ??= monitoredList();
  if (isSupported(LIST_MONITORS, "list", sample)) list._monitorUpToDate = false;
}
