import type { SavedBlock } from "../../src/assets/project/script-writer.ts";
import { refreshKeepingUndo, scrollToBlock } from "./editor/script-view.ts";
import { isSupported } from "./feature-check.ts";
import { SCRIPT_EDITING, SCRIPT_READING } from "./features.ts";

/** A block as the VM keeps it, as far as it is used here. */
export interface ProjectBlock {
  id: string;
  opcode: string;
  parent: string | null;
  next: string | null;
  inputs: Record<string, { name: string; block: string | null; shadow: string | null }>;
  fields: Record<string, { name: string; value: string }>;
  topLevel: boolean;
  shadow: boolean;
  x?: number;
  y?: number;
}

/** One sprite's blocks, by id. */
export type SpriteBlocks = Readonly<Record<string, ProjectBlock>>;

export function spriteBlocksOf(target: VM.Target): SpriteBlocks {
  if (!isSupported(SCRIPT_READING, "target", target)) return {};
  return target.blocks._blocks as unknown as SpriteBlocks;
}

/** The stage and the sprites. A clone shares its sprite's blocks. */
export const originalsOf = (runtime: VM.Runtime): VM.Target[] =>
  runtime.targets.filter(({ isOriginal }) => isOriginal);

/** A block that lies by itself is not a script. */
export const hasScript = (blocks: SpriteBlocks): boolean =>
  Object.values(blocks).some(({ topLevel, next }) => topLevel && next);

/** What is typed into an input, even if a reporter covers it. */
export const typedField = (
  blocks: SpriteBlocks,
  { inputs }: ProjectBlock,
  input: string,
): { value: string } | undefined => blocks[inputs[input]?.shadow ?? ""]?.fields.TEXT;

/** The VM keeps each typed text as a block of its own. Covers what `writeScript` writes. */
function asProjectBlocks(id: string, { inputs, ...saved }: SavedBlock): ProjectBlock[] {
  const block: ProjectBlock = { ...saved, id, inputs: {}, fields: {} };
  const texts: ProjectBlock[] = [];
  for (const [name, [, content]] of Object.entries(inputs)) {
    if (typeof content === "string") {
      block.inputs[name] = { name, block: content, shadow: null };
      continue;
    }
    const shadow = `${id}-${name}`;
    const fields = { TEXT: { name: "TEXT", value: String(content[1]) } };
    const links = { id: shadow, parent: id, next: null, topLevel: false };
    texts.push({ ...links, opcode: "text", inputs: {}, fields, shadow: true });
    block.inputs[name] = { name, block: shadow, shadow };
  }
  return [block, ...texts];
}

/**
 * Adds a script to the sprite that is being edited, and scrolls to it. `write` is given the blocks
 * that it already has. Gives the sprite's name, or undefined if scripts cannot be edited.
 */
export function addBlocks(
  write: (present: SpriteBlocks, target: VM.Target) => Record<string, SavedBlock>,
): string | undefined {
  const { vm } = Scratch;
  const target = vm.editingTarget ?? vm.runtime.targets[0];
  if (!isSupported(SCRIPT_EDITING, "target", target)) return undefined;
  const container = target.blocks as unknown as { createBlock(block: ProjectBlock): void };
  const script = Object.entries(write(spriteBlocksOf(target), target));
  for (const [id, saved] of script) {
    for (const block of asProjectBlocks(id, saved)) container.createBlock(block);
  }
  refreshKeepingUndo();
  scrollToBlock(script[0][0]);
  return target.getName();
}

/** Lets `edit` change the fields of each sprite's blocks in place, and shows the result. */
export function editFields(edit: (blocks: SpriteBlocks) => void): void {
  const { vm } = Scratch;
  if (!isSupported(SCRIPT_EDITING, "target", vm.runtime.targets[0])) return;
  for (const target of originalsOf(vm.runtime)) {
    edit(spriteBlocksOf(target));
    target.blocks.resetCache();
  }
  refreshKeepingUndo();
}
