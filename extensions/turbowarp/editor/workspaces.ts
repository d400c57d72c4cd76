export interface Workspaces<Workspace> {
  readonly Workspace: {
    readonly WorkspaceDB_: Record<string, Workspace & { options?: { hasCategories?: boolean } }>;
  };
}

/** Blockly's "main" workspace may be that of the "Make a Block" window, which has no palette. */
export const scriptWorkspaceOf = <Workspace>(
  blockly: Workspaces<Workspace>,
): Workspace | undefined =>
  Object.values(blockly.Workspace.WorkspaceDB_).find(({ options }) => options?.hasCategories);
