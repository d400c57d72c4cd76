import { originalsOf, type ProjectBlock, spriteBlocksOf } from "../turbowarp/project-blocks.ts";
import { storedValue } from "./assets/project-store.ts";

/** What a block does, without where it lies in the workspace. */
const meaningOf = ({ id, opcode, next, inputs, fields }: ProjectBlock): unknown[] => [
  id,
  opcode,
  next,
  Object.values(inputs).map(({ block }) => block),
  Object.values(fields).map(({ value }) => String(value)),
];

/** Tells whether the project's scripts or stored files have been edited. */
export class ProjectEdits {
  private scripts = "";
  private store: unknown;
  /** TurboWarp also announces changes that are no edit of ours, such as a sprite that was moved. */
  private mayHaveChanged = false;

  constructor(private readonly runtime: VM.Runtime) {
    const suspect = (): void => void (this.mayHaveChanged = true);
    runtime.on("PROJECT_CHANGED", suspect);
    runtime.on("targetWasRemoved", (target) => target.isOriginal && suspect());
    runtime.on("PROJECT_LOADED", () => this.remember());
    this.remember();
  }

  /** Whether there was an edit since the project opened, or since the last call. */
  take(): boolean {
    if (!this.mayHaveChanged) return false;
    const { scripts, store } = this;
    this.remember();
    return this.scripts !== scripts || this.store !== store;
  }

  private remember(): void {
    const { runtime } = this;
    this.mayHaveChanged = false;
    if (runtime.isPackaged) return;
    const blocks = originalsOf(runtime).flatMap((target) => Object.values(spriteBlocksOf(target)));
    this.scripts = blocks
      .map((block) => JSON.stringify(meaningOf(block)))
      .sort()
      .join();
    this.store = storedValue(runtime);
  }
}
