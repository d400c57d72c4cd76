import { isSupported } from "../feature-check.ts";
import { spriteBlocksOf } from "../project-blocks.ts";
import { STAGE_NOTICES } from "./features.ts";

interface Workspace {
  readonly scale: number;
  readonly scrollbar: { set(x: number, y: number): void };
  getParentSvg(): SVGElement | null;
  getMetrics(): Record<"contentLeft" | "contentTop" | "viewHeight", number>;
  getBlockById(id: string): {
    getRelativeToSurfaceXY(): { x: number; y: number };
    getRootBlock(): { getRelativeToSurfaceXY(): { x: number } };
    getSvgRoot(): SVGElement;
  } | null;
}

/** A block of the project, or with `clicked` perhaps one in the palette. */
export interface BlockPlace {
  readonly id: string;
  /** The sprite or the stage. For a clone, it is the original. */
  readonly target: VM.Target;
  /** Whether the user ran its script by clicking on it. */
  readonly clicked: boolean;
}

/** In pixels, between the workspace's left edge and a script that is scrolled to. */
const MARGIN = 40;

/** The block that a thread is running, or waiting for. */
export function placeOf(thread: VM.Thread | undefined): BlockPlace | undefined {
  if (!thread || !isSupported(STAGE_NOTICES, "thread", thread)) return undefined;
  const id = thread.peekStack();
  return id
    ? { id, target: thread.target.sprite.clones[0], clicked: thread.stackClick }
    : undefined;
}

export const isInProject = ({ id, target }: BlockPlace): boolean =>
  Scratch.vm.runtime.targets.includes(target) && id in spriteBlocksOf(target);

/** The editor's stage and scripts, once the user has entered the editor. */
export class EditorView {
  private constructor(private readonly blockly: { getMainWorkspace(): Workspace | null }) {}

  /** Never settles on a player's page, unless the user goes on to the editor. */
  static async open(): Promise<EditorView | undefined> {
    const blockly = (await Scratch.gui?.getBlockly()) as EditorView["blockly"] | undefined;
    return blockly && isSupported(STAGE_NOTICES, "blockly", blockly)
      ? new EditorView(blockly)
      : undefined;
  }

  /** False again once the user has gone back to the project's page. */
  get isShown(): boolean {
    return this.workspace?.getParentSvg()?.isConnected ?? false;
  }

  private get workspace(): Workspace | null {
    const workspace = this.blockly.getMainWorkspace();
    return workspace && isSupported(STAGE_NOTICES, "workspace", workspace) ? workspace : null;
  }

  /** Lays an element over the stage, in CSS pixels. */
  layOverStage(element: HTMLElement): void {
    const renderer = Scratch.vm.renderer as unknown as {
      addOverlay(element: HTMLElement, mode: string): void;
    };
    renderer.addOverlay(element, "manual");
  }

  /** Goes to a block's sprite, scrolls to the block, and makes its outline flash. */
  async reveal({ id, target }: BlockPlace): Promise<void> {
    const { vm } = Scratch;
    // The first tab is the one with the code.
    document.querySelector<HTMLElement>('[role="tablist"] [role="tab"]')?.click();
    if (vm.editingTarget !== target) vm.setEditingTarget(target.id);
    // A tab that has just been shown has no size until it is laid out.
    await new Promise(requestAnimationFrame);
    const { workspace } = this;
    const block = workspace?.getBlockById(id);
    if (!workspace || !block) return;
    const { contentLeft, contentTop, viewHeight } = workspace.getMetrics();
    workspace.scrollbar.set(
      block.getRootBlock().getRelativeToSurfaceXY().x * workspace.scale - contentLeft - MARGIN,
      block.getRelativeToSurfaceXY().y * workspace.scale - contentTop - viewHeight / 3,
    );
    const outline = block.getSvgRoot().querySelector(":scope > path");
    const flash = { stroke: "#ff2d2d", strokeWidth: 8 };
    outline?.animate([flash, {}], { duration: 700, iterations: 4 });
  }
}
