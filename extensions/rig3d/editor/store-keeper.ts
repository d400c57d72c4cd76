import { filesOfKind, type Store } from "../../../src/assets/store/store.ts";
import { isRecord } from "../../../src/core/records.ts";
import { translate } from "../../shared/translate.ts";
import { saveStore, storedValue, storeToList } from "../assets/project-store.ts";
import type { Engine, Feature } from "../engine.ts";
import { ask } from "./dialog/modal.ts";
import { words } from "./dialog/words.ts";
import { addStarterScript } from "./scripts.ts";

const EXTENSION_ID = "rig3d";
const USUAL_SOURCE = "hero.glb";
/** The editor may delete a block and make it again in one gesture. */
const SETTLING_MILLISECONDS = 300;

/** What the palette's "load model" block starts with: the first stored model. */
export function suggestedSource(): string {
  const runtime = typeof Scratch === "undefined" ? undefined : Scratch.vm?.runtime;
  return (runtime && filesOfKind(storeToList(runtime), "model")[0]?.name) ?? USUAL_SOURCE;
}

/** TurboWarp saves an extension's storage only while a block of it is used. This sees to that. */
export class StoreKeeper implements Feature {
  private hadBlocks = false;
  private suggested = suggestedSource();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly engine: Engine) {
    const { runtime } = engine;
    const checkSoon = (): void => {
      if (runtime.isPackaged) return;
      clearTimeout(this.timer);
      this.timer = setTimeout(
        engine.guarded(() => this.check()),
        SETTLING_MILLISECONDS,
      );
    };
    runtime.on("PROJECT_CHANGED", checkSoon);
    runtime.on("targetWasRemoved", (target) => target.isOriginal && checkSoon());
    runtime.on(
      "PROJECT_LOADED",
      engine.guarded(() => this.check()),
    );
  }

  projectClosed(): void {
    this.hadBlocks = false;
  }

  /** Gives the name of the sprite that got a script, if the project needed one. */
  save(store: Store, clip?: string): string | undefined {
    saveStore(this.engine.runtime, store);
    const needsScript = store.files.length > 0 && !this.hasBlocks;
    const sprite = needsScript ? addStarterScript(suggestedSource(), clip) : undefined;
    this.check();
    return sprite;
  }

  get hasBlocks(): boolean {
    return this.engine.opcodes.usesExtension(EXTENSION_ID);
  }

  private check(): void {
    if (this.suggested !== suggestedSource()) {
      this.suggested = suggestedSource();
      void Scratch.vm.extensionManager.refreshBlocks();
    }
    // A store that cannot be read here would be lost just the same.
    const stored = storedValue(this.engine.runtime);
    const isEmpty = !stored || (isRecord(stored) && (stored.files as unknown[])?.length === 0);
    const { hadBlocks } = this;
    this.hadBlocks = !isEmpty && this.hasBlocks;
    if (hadBlocks && !isEmpty && !this.hadBlocks) void this.warn();
  }

  private async warn(): Promise<void> {
    const { scene } = this.engine;
    const answer = await ask(translate(words.lastBlock), [words.keepModels], words.goOn);
    if (answer && scene === this.engine.scene && !this.hasBlocks)
      addStarterScript(suggestedSource());
  }
}
