import type { Wording } from "../../../src/core/wording.ts";
import type { Button, Fold } from "../../shared/block.ts";
import { words } from "../editor/palette/words.ts";
import type { Engine } from "../engine.ts";
import type { Rig3DSection } from "./declare.ts";

interface Layout {
  readonly id: string;
  readonly label: Wording;
  readonly color?: string;
  /** Where its blocks are declared. */
  readonly groups: readonly Rig3DSection[];
  /** The opcodes that show at first, in order. A block that is not listed is folded. */
  readonly shown?: readonly string[];
}

function foldButton(id: string, fold: Fold): Button<Engine> {
  return {
    id: `fold_${id}`,
    fold,
    get text() {
      return fold.isOpen ? words.fewer : fold.start > 0 ? words.more : words.all;
    },
    press() {
      fold.isOpen = !fold.isOpen;
      void Scratch.vm.extensionManager.refreshBlocks();
    },
  };
}

/** A section that shows a few of its blocks, and a button for the rest. */
export function foldedSection({ id, label, color, groups, shown = [] }: Layout): Rig3DSection {
  const blocks = groups.flatMap((group) => group.blocks);
  const first = shown.map((opcode) => {
    const block = blocks.find((each) => each.opcode === opcode);
    if (!block) throw new Error(`The section "${id}" has no block "${opcode}".`);
    return block;
  });
  return {
    label,
    color,
    buttons: [foldButton(id, { start: first.length, isOpen: false })],
    blocks: [...new Set([...first, ...blocks])],
  };
}
