import { GlWatch } from "./gl-watch.ts";
import type { Setup } from "./setup.ts";
import { watchTasks } from "./timing.ts";
import { TurboWarp } from "./turbowarp.ts";

/** In milliseconds, from the drop until the preview has drawn the model. */
export interface Adding {
  readonly total: number;
  readonly longestTask: number;
}

const nextFrame = (): Promise<unknown> => new Promise(requestAnimationFrame);

/** Drops the model on "Manage models". */
export async function rig3dAdding(setup: Setup): Promise<Adding> {
  new GlWatch(setup.stubDraws);
  const { vm } = await TurboWarp.start(setup);
  const file = new File([await (await fetch(setup.modelUrl)).blob()], "large.glb");
  const runtime = vm.runtime as unknown as { handleExtensionButtonPress(id: string): void };
  runtime.handleExtensionButtonPress("rig3d_manageModels");
  const dialog = document.body.lastElementChild!.shadowRoot!.querySelector("dialog")!;
  const settled = async (): Promise<void> => {
    do await nextFrame();
    while (dialog.ariaBusy !== "false");
    await nextFrame();
    await nextFrame();
  };
  await settled();

  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(file);
  const longestTaskUntil = watchTasks();
  const start = performance.now();
  dialog.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  await settled();
  const end = performance.now();
  if (!dialog.querySelector(".preview output")?.textContent) throw new Error(dialog.innerText);
  return { total: end - start, longestTask: await longestTaskUntil(end) };
}
