// Everything that the extensions need of TurboWarp beyond its documented interface. Each feature
// is an export of its own, so that an extension bundles only those that it uses.
import type { Wording } from "../../src/core/wording.ts";

/** Objects that exist from the start. */
export type Singleton = "vm" | "runtime" | "renderer";
/** Objects that may not exist yet. The first one of each kind is checked. */
export type InstanceKind =
  | "target"
  | "thread"
  | "skin"
  | "vectorSkin"
  | "list"
  | "soundBank"
  | "soundPlayer"
  | "blockly"
  | "workspace";

export interface HostFeature {
  readonly name: Wording;
  /** The members that it uses, as paths from the object that has them. */
  readonly needs: Readonly<Partial<Record<Singleton | InstanceKind, readonly string[]>>>;
  /** What it changes in TurboWarp's own objects. The architecture page says why. */
  readonly patches?: readonly string[];
}

export const STAGE_LAYER: HostFeature = {
  name: { en: "Drawing with the built-in renderer", zh: "用内置渲染器绘制" },
  needs: {
    renderer: [
      "exports.Skin",
      "dirty",
      "useHighQualityRender",
      "_allDrawables",
      "_allSkins",
      "_groupOrdering",
      "_layerGroups.pen.groupIndex",
      "_nativeSize",
      "_nextSkinId",
    ],
    skin: ["emitWasAltered", "_silhouette.update", "_texture"],
  },
  patches: ["renderer._groupOrdering", "renderer._layerGroups", "renderer._allSkins"],
};

export const LIVE_SKINS: HostFeature = {
  name: { en: "Showing 3D pictures on sprites", zh: "在角色上显示 3D 画面" },
  needs: {
    renderer: ["exports.Skin", "updateDrawableSkinId", "_allSkins", "_nativeSize", "_nextSkinId"],
    skin: ["emitWasAltered", "_setTexture", "_silhouette.unlazy", "_texture"],
  },
  patches: ["renderer._allSkins", "renderer.updateDrawableSkinId"],
};

export const COSTUME_PIXELS: HostFeature = {
  name: { en: "Using costumes as textures", zh: "把造型用作贴图" },
  needs: {
    renderer: ["exports.SVGSkin", "_allSkins"],
    skin: [
      "updateSilhouette",
      "_silhouette.unlazy",
      "_silhouette._colorData",
      "_silhouette._height",
      "_silhouette._width",
    ],
    vectorSkin: ["_svgImage"],
  },
};

export const CLONES: HostFeature = {
  name: { en: "Giving each clone an actor", zh: "为每个克隆体复制演员" },
  needs: { target: ["makeClone"] },
  patches: ["target.makeClone"],
};

export const EVENT_HATS: HostFeature = {
  name: { en: "Starting scripts on events", zh: "由事件启动脚本" },
  needs: {
    runtime: ["redrawRequested", "sequencer.activeThread", "sequencer.stepThread"],
    thread: ["isKilled", "stack", "stackClick", "status", "target", "topBlock", "warpTimer"],
  },
};

export const TURBO_ROUNDS: HostFeature = {
  name: { en: "Clearing between pictures in turbo mode", zh: "在加速模式下逐幅清除画面" },
  needs: { runtime: ["sequencer.stepThread", "threads", "turboMode"] },
  patches: ["runtime.sequencer.stepThread"],
};

export const FRAME_TIME: HostFeature = {
  name: {
    en: "Counting a frame's seconds once in a fast loop",
    zh: "在快速循环中只计一次每帧的秒数",
  },
  needs: {
    runtime: ["redrawRequested", "sequencer.stepThread", "turboMode"],
    thread: ["peekStack", "target", "topBlock"],
  },
  patches: ["runtime.sequencer.stepThread"],
};

export const SIMPLE3D_BATCHING: HostFeature = {
  name: { en: "Drawing with Simple3D", zh: "用 Simple3D 绘制" },
  needs: { runtime: ["resetAllCaches", "_primitives"], renderer: ["draw"] },
  patches: ["runtime._primitives", "renderer.draw"],
};

export const SPATIAL_SOUND: HostFeature = {
  name: { en: "Playing sounds from actors", zh: "从演员那里播放声音" },
  needs: {
    soundBank: [
      "audioEngine.audioContext",
      "audioEngine.getInputNode",
      "getSoundEffects",
      "playerTargets",
      "playSound",
      "soundEffects",
      "soundPlayers",
    ],
    soundPlayer: ["buffer", "isPlaying", "isStarting", "outputNode", "stop"],
  },
  patches: ["soundBank.soundPlayers"],
};

export const PAUSE: HostFeature = {
  name: { en: "Pausing with the pause button", zh: "随暂停按钮暂停" },
  needs: { runtime: ["ioDevices.clock._paused"] },
};

export const STOP: HostFeature = {
  name: { en: "Stopping with the stop button", zh: "随停止按钮停止" },
  needs: { runtime: ["threads"], thread: ["isKilled", "status", "updateMonitor"] },
};

export const SCRIPT_READING: HostFeature = {
  name: { en: "Adapting to the project's blocks", zh: "根据作品中的积木自动调整" },
  needs: { target: ["blocks._blocks"] },
};

export const SCRIPT_EDITING: HostFeature = {
  name: { en: "Adding and updating scripts", zh: "添加和更新脚本" },
  needs: {
    vm: ["editingTarget", "refreshWorkspace"],
    target: ["blocks.createBlock", "blocks.resetCache", "blocks._blocks"],
  },
};

export const LIST_MONITORS: HostFeature = {
  name: { en: "Updating lists that are shown on the stage", zh: "刷新舞台上显示的列表" },
  needs: { list: ["_monitorUpToDate"] },
};

export const FRAME_PACING: HostFeature = {
  name: { en: "Skipping frames on a slow graphics card", zh: "显卡较慢时跳帧" },
  needs: {
    runtime: ["frameLoop.running", "_renderInterpolatedPositions"],
    renderer: ["draw", "_snapshotCallbacks"],
  },
  patches: ["renderer.draw", "runtime._renderInterpolatedPositions"],
};

export const NEWEST_COPY: HostFeature = {
  name: { en: "Saving the newest version of the extension", zh: "保存扩展的最新版本" },
  needs: {
    vm: [
      "extensionManager._loadedExtensions",
      "extensionManager._registerExtensionInfo",
      "extensionManager.getExtensionURLs",
      "installTargets",
    ],
    runtime: ["resetAllCaches", "_blockInfo"],
  },
  patches: [
    "vm.extensionManager._registerExtensionInfo",
    "vm.extensionManager.getExtensionURLs",
    "vm.installTargets",
  ],
};

export const TOUCH_CONTROLS: HostFeature = {
  name: { en: "Showing the touch controls", zh: "显示触摸摇杆和按钮" },
  needs: { renderer: ["addOverlay", "removeOverlay"] },
};

export const LIP_SYNC: HostFeature = {
  name: { en: "Moving a mouth with a sprite's sounds", zh: "让嘴随角色的声音动" },
  needs: {
    soundBank: ["audioEngine.DECAY_DURATION", "playerTargets", "soundPlayers"],
    soundPlayer: ["buffer", "isPlaying", "outputNode", "playbackRate", "startingUntil"],
  },
};

/** The whole table, but for the editor's. Rig3D uses all of it. */
export const HOST_FEATURES: readonly HostFeature[] = [
  STAGE_LAYER,
  LIVE_SKINS,
  COSTUME_PIXELS,
  CLONES,
  EVENT_HATS,
  TURBO_ROUNDS,
  FRAME_TIME,
  SIMPLE3D_BATCHING,
  SPATIAL_SOUND,
  PAUSE,
  STOP,
  SCRIPT_READING,
  SCRIPT_EDITING,
  LIST_MONITORS,
  FRAME_PACING,
  NEWEST_COPY,
  TOUCH_CONTROLS,
  LIP_SYNC,
];
