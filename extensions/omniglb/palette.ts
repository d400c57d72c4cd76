import { boneBlocks, toolBlocks, updateHierarchy } from "../conf-engine/bone-blocks.ts";
import { clipBlocks, findClip, getActiveAnimMatrix } from "../conf-engine/clip-blocks.ts";
import { fieldMenu, HEADINGS, MI, MSI } from "../conf-engine/declare.ts";
import { MORPHED_POSITION } from "../conf-engine/loaded-model.ts";
import { matrixBlocks } from "../conf-engine/matrix-blocks.ts";
import {
  BONE_INDICES,
  BONE_WEIGHTS,
  CURRENT,
  MESH_LABELS,
  meshBlocks,
  ORIGINAL,
} from "../conf-engine/mesh-blocks.ts";
import { modelBlocks } from "../conf-engine/model-blocks.ts";
import { choice, type Palette, text } from "../shared/block.ts";
import { block } from "./declare.ts";
import { materialKey } from "./material-facts.ts";
import { nodeBlocks, nodeMatrixBlocks } from "./node-blocks.ts";
import type { OmniModelRegistry } from "./omni-model-registry.ts";
import { getActiveAnimInfo, getNodeTransform, setNodeTransform } from "./transform-blocks.ts";
import { matrixReaders, trsBlocks } from "./trs-blocks.ts";

const meshMenu = fieldMenu("meshMenu", {
  ...MESH_LABELS,
  node_indices: BONE_INDICES,
  node_weights: BONE_WEIGHTS,
  normal: { en: "normals", zh: "法线" },
  color: { en: "colors", zh: "顶点颜色" },
  uv2: { en: "second UVs", zh: "第二套 UV" },
  [MORPHED_POSITION]: { en: "positions with animated morphs", zh: "带形变动画的顶点位置" },
  texture_data: { en: "texture data URL", zh: "贴图的 data URL" },
});

const poseMenu = fieldMenu("poseMenu", { current: CURRENT, original: ORIGINAL });

const materialMenu = fieldMenu("matPropMenu", {
  albedo: { en: "base color", zh: "基础色" },
  metallic: { en: "metallic", zh: "金属度" },
  roughness: { en: "roughness", zh: "粗糙度" },
  pbrTex: { en: "metallic and roughness texture", zh: "金属度和粗糙度贴图" },
  normal: { en: "normal texture", zh: "法线贴图" },
  emissive: { en: "emissive", zh: "自发光" },
});

const parseScene = block({
  opcode: "parseScene",
  type: "command",
  text: { en: "load GLB [STR] with id [MID]", zh: "加载 GLB [STR]，ID 为 [MID]" },
  help: {
    en: "Loads a model from a URL, a data URL, base64 or text, and waits for it.",
    zh: "从网址、data URL、base64 或文本加载模型，并等待加载完成。",
  },
  args: { STR: text(), MID: text("sample") },
  run: (registry, { STR, MID }) => registry.load(STR, MID),
});

const getMeshID = block({
  opcode: "getMeshID",
  type: "reporter",
  text: { en: "id of mesh [MSI] in model [MI]", zh: "模型 [MI] 中网格 [MSI] 的 ID" },
  help: { en: "A mesh's name.", zh: "网格的名称。" },
  args: { MI, MSI },
  run: (registry, { MI, MSI }) => registry.mesh(MI, MSI).name,
});

const getMaterialInfo = block({
  opcode: "getMaterialInfo",
  type: "reporter",
  text: {
    en: "material [PROP] of mesh [MSI] in model [MI]",
    zh: "模型 [MI] 中网格 [MSI] 的材质 [PROP]",
  },
  help: { en: "One fact about the material of a mesh.", zh: "网格的材质的一项信息。" },
  args: { MI, MSI, PROP: choice(materialMenu) },
  run: (registry, { MI, MSI, PROP }) =>
    registry.mesh(MI, MSI).facts.get(materialKey(PROP))?.() ?? "",
});

const getAnimationDuration = block({
  opcode: "getAnimationDuration",
  type: "reporter",
  text: { en: "length of animation [NAME] in model [MI]", zh: "模型 [MI] 中动画 [NAME] 的时长" },
  help: {
    en: "How many seconds an animation lasts, or the selected one if the name is empty.",
    zh: "动画有多少秒；名称留空表示所选动画。",
  },
  args: { MI, NAME: text() },
  miss: 0,
  run(registry, { MI, NAME }) {
    const loaded = registry.model(MI);
    return (NAME === "" ? loaded.playhead.clip : findClip(loaded, NAME))?.end ?? 0;
  },
});

const olderBlocks = [...boneBlocks, getActiveAnimMatrix, ...toolBlocks];

export const palette: Palette<OmniModelRegistry> = {
  id: "omniGLB",
  name: { en: "OmniGLB", zh: "OmniGLB" },
  color: "#1864ab",
  sections: [
    { label: HEADINGS.models, blocks: [parseScene, ...modelBlocks("sample")] },
    {
      label: HEADINGS.meshes,
      blocks: [...meshBlocks("sample_mesh_0", meshMenu, poseMenu), getMeshID, getMaterialInfo],
    },
    {
      label: { en: "Nodes", zh: "节点" },
      blocks: [
        ...nodeBlocks,
        getNodeTransform,
        setNodeTransform,
        ...nodeMatrixBlocks,
        updateHierarchy,
      ],
    },
    { label: HEADINGS.animation, blocks: [...clipBlocks, getAnimationDuration, getActiveAnimInfo] },
    {
      label: { en: "Position, rotation and scale (TRS)", zh: "位置、旋转和缩放（TRS）" },
      blocks: trsBlocks,
    },
    { label: { en: "Matrices", zh: "矩阵" }, blocks: [...matrixBlocks, ...matrixReaders] },
    { blocks: olderBlocks.map((older) => ({ ...older, hidden: true })) },
  ],
};
