// Shows changes that were made to the VM's blocks in the editor's workspace.
import { isSupported } from "../feature-check.ts";
import { SCRIPT_VIEW } from "./features.ts";

interface Workspace {
  readonly options: { readonly hasCategories?: boolean };
  readonly scale: number;
  readonly scrollbar: { set(x: number, y: number): void };
  undoStack_: unknown[];
  redoStack_: unknown[];
  getBlockById(id: string): { getRelativeToSurfaceXY(): { x: number; y: number } } | null;
  getMetrics(): { contentLeft: number; contentTop: number };
  getParentSvg(): SVGElement;
}

interface Blockly {
  readonly Workspace: { readonly WorkspaceDB_: Record<string, Workspace> };
}

/** In pixels, between the workspace's corner and a block that is scrolled to. */
const MARGIN = 32;

let blockly: Blockly | undefined;

/** Settles once the editor is shown, which on a project's page may be never. */
export async function connectScriptView(): Promise<void> {
  blockly = (await Scratch.gui!.getBlockly()) as Blockly;
}

/** Blockly's "main" workspace may be that of the "Make a Block" window, which has no palette. */
function scriptWorkspace(): Workspace | undefined {
  if (!blockly || !isSupported(SCRIPT_VIEW, "blockly", blockly)) return undefined;
  const all = Object.values(blockly.Workspace.WorkspaceDB_);
  const workspace = all.find(({ options }) => options?.hasCategories);
  return workspace && isSupported(SCRIPT_VIEW, "workspace", workspace) ? workspace : undefined;
}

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
export function scrollToBlock(id: string): void {
  const workspace = scriptWorkspace();
  if (!workspace) return;
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    const place = workspace.getBlockById(id)?.getRelativeToSurfaceXY();
    if (!place) return;
    const { contentLeft, contentTop } = workspace.getMetrics();
    const { scale, scrollbar } = workspace;
    scrollbar.set(place.x * scale - contentLeft - MARGIN, place.y * scale - contentTop - MARGIN);
  });
  observer.observe(workspace.getParentSvg());
}
