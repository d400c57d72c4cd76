// What only the editor's features need of TurboWarp. Each is checked when it is first used, so that
// a player or a packaged game never hears of them.
import type { HostFeature } from "../features.ts";

export const CLICK_PREVIEW: HostFeature = {
  name: { en: "Showing the effect of a clicked block", zh: "显示被点击的积木的效果" },
  needs: {
    runtime: ["flyoutBlocks._blocks", "prependListener", "threads"],
    thread: ["isKilled", "stackClick", "status", "target", "topBlock", "updateMonitor"],
  },
};

export const PALETTE_SCROLLING: HostFeature = {
  name: { en: "Scrolling the palette", zh: "滚动积木区" },
  needs: {
    blockly: [
      "Workspace.WorkspaceDB_",
      "BlockSvg.prototype.getRelativeToSurfaceXY",
      "BlockSvg.prototype.setGlowStack",
      "Flyout.prototype.getWorkspace",
      "Flyout.prototype.setScrollPos",
      "Toolbox.prototype.getCategoryLengthById",
      "WorkspaceSvg.prototype.getFlyout",
      "WorkspaceSvg.prototype.getTopBlocks",
    ],
  },
  patches: ["blockly.Toolbox.prototype.getCategoryLengthById"],
};

export const BLOCK_DEFINITIONS: HostFeature = {
  name: { en: "Showing tooltips on blocks", zh: "在积木上显示提示" },
  needs: { runtime: ["prependListener"] },
};

export const SCRIPT_VIEW: HostFeature = {
  name: { en: "Showing new scripts and keeping undo", zh: "显示新脚本并保留撤销记录" },
  needs: {
    blockly: ["Workspace.WorkspaceDB_"],
    workspace: [
      "getBlockById",
      "getMetrics",
      "getParentSvg",
      "redoStack_",
      "scale",
      "scrollbar.set",
      "undoStack_",
    ],
  },
};

export const SPRITE_EXPORTS: HostFeature = {
  name: { en: "Explaining what an exported sprite lacks", zh: "说明导出的角色缺少什么" },
  needs: { vm: ["exportSprite"] },
  patches: ["vm.exportSprite"],
};

export const NAME_LISTS: HostFeature = {
  name: { en: "Lists of names in blocks", zh: "积木中的名称列表" },
  needs: {
    blockly: [
      "Events.setGroup",
      "FieldTextInput.htmlInput_",
      "FieldTextInput.prototype.showEditor_",
      "Field.prototype.sourceBlock_",
      "WidgetDiv.dispose_",
      "hideChaff",
    ],
  },
  patches: ["blockly.FieldTextInput.prototype.showEditor_", "blockly.WidgetDiv.dispose_"],
};

export const PALETTE_DEFAULTS: HostFeature = {
  name: { en: "The project's names in the palette", zh: "在积木区显示作品中的名称" },
  needs: { blockly: ["VerticalFlyout.prototype.layout_", "Workspace.WorkspaceDB_"] },
  patches: ["blockly.VerticalFlyout.prototype.layout_"],
};

export const STAGE_NOTICES: HostFeature = {
  name: { en: "Showing errors over the stage", zh: "在舞台上显示错误" },
  needs: {
    renderer: ["addOverlay"],
    vm: ["editingTarget", "setEditingTarget"],
    thread: ["peekStack", "stackClick", "target"],
  },
};

export const EDITOR_FEATURES: readonly HostFeature[] = [
  CLICK_PREVIEW,
  PALETTE_SCROLLING,
  BLOCK_DEFINITIONS,
  SCRIPT_VIEW,
  SPRITE_EXPORTS,
  NAME_LISTS,
  PALETTE_DEFAULTS,
  STAGE_NOTICES,
];
