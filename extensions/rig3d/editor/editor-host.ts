import type { ModelCache } from "../../../src/assets/model-cache.ts";
import type { Signal } from "../../../src/core/signal.ts";
import type { Scene } from "../../../src/world/scene.ts";
import type { ErrorLog } from "../../shared/error-log.ts";
import type { ProjectOpcodes } from "../../turbowarp/project-opcodes.ts";
import type { StoreKeeper } from "./store-keeper.ts";

/** What the editor's panels need of the engine. */
export interface EditorHost {
  readonly runtime: VM.Runtime;
  readonly errors: ErrorLog;
  readonly opcodes: ProjectOpcodes;
  readonly scene: Pick<Scene, "models">;
  readonly loader: {
    readonly cache: ModelCache;
    /** Brings the loaded models that came from the project's store up to date with it. */
    reloadStored(): Promise<unknown>;
    /** Follows a stored file to its new name. */
    renameSource(isOld: (source: string) => boolean, source: string): void;
  };
  readonly onStoreSaved: Signal;
  readonly storeKeeper: StoreKeeper;
}
