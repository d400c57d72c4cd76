import { EXTENSION_ID } from "../../../src/assets/project/starter-script.ts";
import { filesOfKind, kindOf, type Store } from "../../../src/assets/store/store.ts";
import { isRecord } from "../../../src/core/records.ts";
import type { ErrorLog } from "../../shared/error-log.ts";
import { translate } from "../../shared/translate.ts";
import { guarded } from "../../turbowarp/life-cycle.ts";
import type { ProjectOpcodes } from "../../turbowarp/project-opcodes.ts";
import { saveStore, storedValue, storeToList } from "../assets/project-store.ts";
import { ask } from "./dialog/modal.ts";
import { words } from "./dialog/words.ts";
import { addStarterScript } from "./scripts.ts";

const USUAL_SOURCE = "hero.glb";
/** The editor may delete a block and make it again in one gesture. */
const SETTLING_MILLISECONDS = 300;

const firstModel = (runtime: VM.Runtime): string =>
  filesOfKind(storeToList(runtime), "model")[0]?.name ?? USUAL_SOURCE;

/**
 * TurboWarp saves an extension's storage only while one of its blocks is used, so this keeps one.
 */
export class StoreKeeper {
  private hadBlocks = false;
  private projectsClosed = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly host: { runtime: VM.Runtime; errors: ErrorLog; opcodes: ProjectOpcodes },
  ) {
    const { runtime, errors } = host;
    const check = guarded(errors, () => this.check());
    const checkSoon = (): void => {
      if (runtime.isPackaged) return;
      clearTimeout(this.timer);
      this.timer = setTimeout(check, SETTLING_MILLISECONDS);
    };
    runtime.on("PROJECT_CHANGED", checkSoon);
    runtime.on("targetWasRemoved", (target) => target.isOriginal && checkSoon());
    runtime.on("PROJECT_LOADED", check);
  }

  projectClosed(): void {
    this.hadBlocks = false;
    this.projectsClosed++;
  }

  /** Gives the name of the sprite that got a script, if the project needed one. */
  save(store: Store, clip?: string): string | undefined {
    saveStore(this.host.runtime, store);
    // Animations wait for their character, whose script then plays one.
    const needsScript = store.files.some((file) => kindOf(file) !== "animation") && !this.hasBlocks;
    const sprite = needsScript ? addStarterScript(firstModel(this.host.runtime), clip) : undefined;
    this.check();
    return sprite;
  }

  get hasBlocks(): boolean {
    return this.host.opcodes.usesExtension(EXTENSION_ID);
  }

  private check(): void {
    // A store that cannot be read here would be lost just the same.
    const stored = storedValue(this.host.runtime);
    const isEmpty = !stored || (isRecord(stored) && (stored.files as unknown[])?.length === 0);
    const { hadBlocks } = this;
    this.hadBlocks = !isEmpty && this.hasBlocks;
    if (hadBlocks && !isEmpty && !this.hadBlocks) void this.warn();
  }

  private async warn(): Promise<void> {
    const { projectsClosed } = this;
    const answer = await ask(translate(words.lastBlock), [words.keepModels], words.goOn);
    if (answer && projectsClosed === this.projectsClosed && !this.hasBlocks)
      addStarterScript(firstModel(this.host.runtime));
  }
}
