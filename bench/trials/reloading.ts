import { fileOf, putFiles, readStore, STORE_KEY } from "../../src/assets/store/store.ts";
import { GlWatch } from "./gl-watch.ts";
import { type Loading, timeToPicture } from "./rig3d.ts";
import type { Setup } from "./setup.ts";
import { TurboWarp } from "./turbowarp.ts";

const SOURCE = "character.glb";

/** From a green flag to a stored model's first picture, twice in a row. */
export interface Reloading {
  readonly first: Loading;
  readonly second: Loading;
}

export async function rig3dReloading(setup: Setup): Promise<Reloading> {
  const watch = new GlWatch(setup.stubDraws);
  const host = await TurboWarp.start(setup);
  const bytes = new Uint8Array(await (await fetch(setup.modelUrl)).arrayBuffer());
  const store = putFiles(readStore(undefined), [fileOf(SOURCE, bytes)]);
  host.vm.runtime.extensionStorage[STORE_KEY] = store;
  const greenFlag = (): unknown => {
    host.vm.greenFlag();
    return host.run("loadModel", { SOURCE, NAME: "0" });
  };
  const first = await timeToPicture(host, watch, greenFlag);
  return { first, second: await timeToPicture(host, watch, greenFlag) };
}
