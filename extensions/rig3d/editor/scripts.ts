// What stored models need of the project's scripts.
import type { FileKind } from "../../../src/assets/store/store.ts";
import {
  addBlocks,
  editFields,
  originalsOf,
  type ProjectBlock,
} from "../../turbowarp/project-blocks.ts";
import { NAME } from "../blocks/declare.ts";

/** Room for the starter script in the workspace. */
const SCRIPT_HEIGHT = 380;

function starterScript(source: string, clip: string | undefined): ProjectBlock[] {
  const blocks: ProjectBlock[] = [];
  const prefix = `rig3d-${Math.random().toString(36).slice(2)}`;
  const add = (opcode: string, parent?: ProjectBlock, shadow = false): ProjectBlock => {
    const links = { id: `${prefix}-${blocks.length}`, parent: parent?.id ?? null, next: null };
    blocks.push({ ...links, opcode, inputs: {}, fields: {}, topLevel: !parent, shadow });
    return blocks[blocks.length - 1];
  };
  const command = (opcode: string, parent: ProjectBlock, texts = {}): ProjectBlock => {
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
export function addStarterScript(source: string, clip?: string): string | undefined {
  return addBlocks((present) => {
    const [highest] = Object.values(present)
      .filter((block) => block.topLevel)
      .sort((a, b) => Number(a.y) - Number(b.y));
    const blocks = starterScript(source, clip);
    // Above all other scripts, it cannot cover one.
    blocks[0].x = Number(highest?.x) || 40;
    blocks[0].y = highest ? (Number(highest.y) || 0) - SCRIPT_HEIGHT : 40;
    return blocks;
  });
}

/** Follows a stored file to its new name in the blocks that have the old one typed or chosen. */
export function renameInBlocks(
  kind: FileKind,
  isOld: (text: string) => boolean,
  name: string,
): void {
  const originals = originalsOf(Scratch.vm.runtime);
  // "hero" may mean hero.glb in one block and hero.png in another, or a costume before that.
  const input = kind === "image" ? "PICTURE" : "SOURCE";
  const costumes = kind === "image" ? originals.flatMap((target) => target.getCostumes()) : [];
  editFields((blocks) => {
    for (const { opcode, inputs, fields } of Object.values(blocks)) {
      if (!opcode.startsWith("rig3d_")) continue;
      const typed = blocks[inputs[input]?.shadow ?? ""]?.fields.TEXT;
      if (typed && costumes.some((costume) => costume.name === typed.value)) continue;
      const field = opcode === "rig3d_storedFileName" ? fields.CHOICE : typed;
      if (field && isOld(String(field.value))) field.value = name;
    }
  });
}
