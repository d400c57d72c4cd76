// Shows changes that were made to the VM's blocks in the editor's workspace.
import { isSupported } from "../feature-check.ts";
import { SCRIPT_VIEW } from "./features.ts";
import { scriptWorkspaceOf, type Workspaces } from "./workspaces.ts";

interface Block {
  getRelativeToSurfaceXY(): { x: number; y: number };
  getRootBlock(): Block;
  getSvgRoot(): SVGElement;
}

interface Workspace {
  readonly scale: number;
  readonly scrollbar: { set(x: number, y: number): void };
  undoStack_: unknown[];
  redoStack_: unknown[];
  getBlockById(id: string): Block | null;
  getMetrics(): { contentLeft: number; contentTop: number };
  getParentSvg(): SVGElement;
}

/** In pixels, between the workspace's corner and a block that is scrolled to. */
const MARGIN = 32;
/** How much of a script is left in view above such a block: about four blocks. */
const CONTEXT = 200;

let blockly: Workspaces<Workspace> | undefined;

/** Settles once the editor is shown, which on a project's page may be never. */
export async function connectScriptView(): Promise<void> {
  blockly = (await Scratch.gui!.getBlockly()) as Workspaces<Workspace>;
}

function scriptWorkspace(): Workspace | undefined {
  if (!blockly || !isSupported(SCRIPT_VIEW, "blockly", blockly)) return undefined;
  const workspace = scriptWorkspaceOf(blockly);
  return workspace && isSupported(SCRIPT_VIEW, "workspace", workspace) ? workspace : undefined;
}

/** False again once the user has gone back to the project's page. */
export const isEditorShown = (): boolean => scriptWorkspace()?.getParentSvg().isConnected ?? false;

/** The editor clears the history at each refresh. Blocks keep their ids, so it still applies. */
export function refreshKeepingUndo(): void {
  const workspace = scriptWorkspace();
  const history = workspace && {
    undoStack_: [...workspace.undoStack_],
    redoStack_: [...workspace.redoStack_],
  };
  Scratch.vm.refreshWorkspace();
  if (workspace) Object.assign(workspace, history);
}

/** Behind another tab the workspace has no size, so this waits until it is shown. */
export function scrollToBlock(id: string, { flash = false } = {}): void {
  const workspace = scriptWorkspace();
  if (!workspace) return;
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    const block = workspace.getBlockById(id);
    if (!block) return;
    const { x, y: top } = block.getRootBlock().getRelativeToSurfaceXY();
    const y = Math.max(top, block.getRelativeToSurfaceXY().y - CONTEXT);
    const { contentLeft, contentTop } = workspace.getMetrics();
    const { scale, scrollbar } = workspace;
    scrollbar.set(x * scale - contentLeft - MARGIN, y * scale - contentTop - MARGIN);
    const outline = flash ? block.getSvgRoot().querySelector(":scope > path") : null;
    outline?.animate([{ stroke: "#ff2d2d", strokeWidth: 8 }, {}], { duration: 700, iterations: 4 });
  });
  observer.observe(workspace.getParentSvg());
}
