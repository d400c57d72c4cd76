// What stored models need of the project's scripts.
import type { FileKind } from "../../../src/assets/store/store.ts";
import { NAME } from "../blocks/declare.ts";

/** A block as the VM keeps it, as far as it is used here. */
interface SavedBlock {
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

/** Room for the starter script in the workspace. */
const SCRIPT_HEIGHT = 380;

const blocksOf = (target: VM.Target): Record<string, SavedBlock> =>
  target.blocks._blocks as unknown as Record<string, SavedBlock>;

function starterScript(source: string, clip: string | undefined): SavedBlock[] {
  const blocks: SavedBlock[] = [];
  const prefix = `rig3d-${Math.random().toString(36).slice(2)}`;
  const add = (opcode: string, parent?: SavedBlock, shadow = false): SavedBlock => {
    const links = { id: `${prefix}-${blocks.length}`, parent: parent?.id ?? null, next: null };
    blocks.push({ ...links, opcode, inputs: {}, fields: {}, topLevel: !parent, shadow });
    return blocks[blocks.length - 1];
  };
  const command = (opcode: string, parent: SavedBlock, texts = {}): SavedBlock => {
    const block = add(opcode, parent);
    for (const [name, value] of Object.entries<string>(texts)) {
      const { id, fields } = add("text", block, true);
      fields.TEXT = { name: "TEXT", value };
      block.inputs[name] = { name, block: id, shadow: id };
    }
    return block;
  };
  let last = add("event_whenflagclicked");
  const then = (opcode: string, texts = {}): void => {
    const block = command(opcode, last, texts);
    last.next = block.id;
    last = block;
  };
  then("rig3d_loadModel", { SOURCE: source, NAME: NAME.default });
  if (clip !== undefined) then("rig3d_playAnimation", { CLIP: clip, NAME: NAME.default });
  then("control_forever");
  const draw = command("rig3d_draw", last, { NAME: NAME.default });
  last.inputs.SUBSTACK = { name: "SUBSTACK", block: draw.id, shadow: null };
  return blocks;
}

/** Adds Load, Play Animation and Draw to the sprite that is being edited. Gives its name. */
export function addStarterScript(source: string, clip?: string): string {
  const { vm } = Scratch;
  const target = vm.editingTarget ?? vm.runtime.targets[0];
  const [highest] = Object.values(blocksOf(target))
    .filter((block) => block.topLevel)
    .sort((a, b) => Number(a.y) - Number(b.y));
  const blocks = starterScript(source, clip);
  // Above all other scripts, it cannot cover one.
  blocks[0].x = Number(highest?.x) || 40;
  blocks[0].y = highest ? (Number(highest.y) || 0) - SCRIPT_HEIGHT : 40;
  const container = target.blocks as unknown as { createBlock(block: SavedBlock): void };
  for (const block of blocks) container.createBlock(block);
  vm.refreshWorkspace();
  return target.getName();
}

/** Follows a stored file to its new name in the blocks that have the old one typed or chosen. */
export function renameInBlocks(
  kind: FileKind,
  isOld: (text: string) => boolean,
  name: string,
): void {
  const { vm } = Scratch;
  const originals = vm.runtime.targets.filter(({ isOriginal }) => isOriginal);
  // "hero" may mean hero.glb in one block and hero.png in another, or a costume before that.
  const input = kind === "image" ? "PICTURE" : "SOURCE";
  const costumes = kind === "image" ? originals.flatMap((target) => target.getCostumes()) : [];
  for (const target of originals) {
    const blocks = blocksOf(target);
    for (const { opcode, inputs, fields } of Object.values(blocks)) {
      if (!opcode.startsWith("rig3d_")) continue;
      const typed = blocks[inputs[input]?.shadow ?? ""]?.fields.TEXT;
      if (typed && costumes.some((costume) => costume.name === typed.value)) continue;
      const field = opcode === "rig3d_storedFileName" ? fields.CHOICE : typed;
      if (field && isOld(String(field.value))) field.value = name;
    }
    target.blocks.resetCache();
  }
  vm.refreshWorkspace();
}
