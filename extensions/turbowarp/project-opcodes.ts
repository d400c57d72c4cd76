import {
  originalsOf,
  type ProjectBlock,
  type SpriteBlocks,
  spriteBlocksOf,
} from "./project-blocks.ts";

/** Which blocks the open project contains. It is looked through again only after a change. */
export class ProjectOpcodes {
  private readonly inScripts = new Map<string, boolean>();
  private readonly usedExtensions = new Map<string, boolean>();

  constructor(private readonly runtime: VM.Runtime) {
    const forget = (): void => {
      this.inScripts.clear();
      this.usedExtensions.clear();
    };
    runtime.on("PROJECT_CHANGED", forget);
    runtime.on("PROJECT_LOADED", forget);
    runtime.on("PROJECT_START", forget);
    runtime.on("RUNTIME_DISPOSED", forget);
    runtime.on("targetWasCreated", (target) => target.isOriginal && forget());
    runtime.on("targetWasRemoved", (target) => target.isOriginal && forget());
  }

  /** Whether a script with a hat has the block: one that lies loose never runs by itself. */
  inScript(opcode: string): boolean {
    return this.inScripts.get(opcode) ?? this.findInScripts(opcode);
  }

  usesExtension(id: string): boolean {
    return this.usedExtensions.get(id) ?? this.findExtension(id);
  }

  private findInScripts(opcode: string): boolean {
    const found = this.some((block, blocks) => {
      if (block.opcode !== opcode) return false;
      let top = block;
      while (top.parent && blocks[top.parent]) top = blocks[top.parent];
      const { topLevel, opcode: first } = top;
      return !topLevel || first === "procedures_definition" || this.runtime.getIsHat(first);
    });
    this.inScripts.set(opcode, found);
    return found;
  }

  private findExtension(id: string): boolean {
    const found = this.some(({ opcode }) => opcode.startsWith(`${id}_`));
    this.usedExtensions.set(id, found);
    return found;
  }

  private some(test: (block: ProjectBlock, blocks: SpriteBlocks) => boolean): boolean {
    return originalsOf(this.runtime)
      .map(spriteBlocksOf)
      .some((blocks) => Object.values(blocks).some((block) => test(block, blocks)));
  }
}
