import { boneBlocks, toolBlocks, updateHierarchy } from "../conf-engine/bone-blocks.ts";
import { clipBlocks, getActiveAnimMatrix } from "../conf-engine/clip-blocks.ts";
import { block, fieldMenu, HEADINGS } from "../conf-engine/declare.ts";
import {
  BONE_INDICES,
  BONE_WEIGHTS,
  CURRENT,
  MESH_LABELS,
  meshBlocks,
  ORIGINAL,
} from "../conf-engine/mesh-blocks.ts";
import { modelBlocks } from "../conf-engine/model-blocks.ts";
import type { ModelRegistry } from "../conf-engine/model-registry.ts";
import { type Palette, text } from "../shared/block.ts";
import { readScene } from "./read-scene.ts";

const meshMenu = fieldMenu("meshMenu", {
  ...MESH_LABELS,
  bone_indices: BONE_INDICES,
  bone_weights: BONE_WEIGHTS,
});

const poseMenu = fieldMenu("poseMenu", { 当前: CURRENT, 初始: ORIGINAL });

const parseScene = block({
  opcode: "parseScene",
  type: "command",
  text: { en: "load model from JSON [STR]", zh: "从 JSON [STR] 加载模型" },
  help: {
    en: "Loads flat JSON text, under the `model_id` that is in it.",
    zh: "加载扁平 JSON 文本，用其中的 `model_id` 作为 ID。",
  },
  args: { STR: text("{}") },
  run(registry, { STR }) {
    try {
      registry.put(readScene(STR));
    } catch (error) {
      throw registry.noteFailedLoad(error);
    }
  },
});

export const palette: Palette<ModelRegistry> = {
  id: "flexGLTF",
  name: { en: "FlexGLTF", zh: "FlexGLTF" },
  color: "#087f5b",
  sections: [
    { label: HEADINGS.models, blocks: [parseScene, ...modelBlocks("model_1")] },
    { label: HEADINGS.meshes, blocks: meshBlocks("", meshMenu, poseMenu) },
    { label: { en: "Bones", zh: "骨骼" }, blocks: [...boneBlocks, updateHierarchy] },
    { label: HEADINGS.animation, blocks: [...clipBlocks, getActiveAnimMatrix] },
    { label: { en: "Tools", zh: "工具" }, blocks: toolBlocks },
  ],
};
