import type { Wording } from "../../src/core/wording.ts";

const HARMLESS: Wording = {
  en: "None is needed if the model looks right. If it does not, import it into Blender and export it again.",
  zh: "如果模型看起来正常，就不用处理。否则请把它导入 Blender 后重新导出。",
};

const BIND_MESH: Wording = {
  en: "In Blender, parent the mesh to the armature With Automatic Weights, and export both.",
  zh: "请在 Blender 中用“附带自动权重”把骨架设为网格的父级，并同时导出两者。",
};

const REKEY: Wording = {
  en: "If an animation looks wrong, import the model into Blender and export it with sampled animations.",
  zh: "如果动画看起来不对，请把模型导入 Blender，打开动画采样后重新导出。",
};

const REPLACE_IMAGE: Wording = {
  en: "Give the material a PNG or JPEG picture, and export again.",
  zh: "请给材质指定一张 PNG 或 JPEG 图片，然后重新导出。",
};

const SEE_CAUSE: Wording = {
  en: "The message goes on with the reason. Look that up on this page, and load the model again.",
  zh: "这条消息的后面会说明原因。请在本页查找该原因，解决后重新加载模型。",
};

/** For the messages that only say what happened. */
export const CURES: Record<string, Wording | undefined> = {
  "model-not-loaded": SEE_CAUSE,
  "last-load-failed": SEE_CAUSE,
  "numbers-not-finite": HARMLESS,
  "values-ignored": HARMLESS,
  "rotations-normalized": HARMLESS,
  "second-parent": HARMLESS,
  "primitive-empty": HARMLESS,
  "leftover-data": HARMLESS,
  "morphs-padded": HARMLESS,
  "weights-normalized": {
    en: "If a joint bends badly, use Weights > Normalize All in Blender's Weight Paint mode.",
    zh: "如果关节弯曲得不对，请在 Blender 的权重绘制模式中规格化全部权重。",
  },
  "influences-dropped": {
    en: "If a joint bends badly, use Weights > Limit Total with 4 in Blender's Weight Paint mode, and repaint it.",
    zh: "如果关节弯曲得不对，请在 Blender 的权重绘制模式中把每个顶点的权重个数限制为 4，再重新绘制权重。",
  },
  "skin-without-weights": BIND_MESH,
  "weights-without-skin": BIND_MESH,
  "uv-set-dropped": {
    en: "Put the material's textures on at most two UV maps.",
    zh: "请让这种材质的贴图最多使用两套 UV。",
  },
  "keys-out-of-order": REKEY,
  "keys-mismatched": REKEY,
  "channels-dropped": REKEY,
  "texture-without-image": REPLACE_IMAGE,
  "image-unreadable": REPLACE_IMAGE,
  "extension-ignored": {
    en: "Use only what [is read](models.md#what-is-read), or bake the effect into a texture.",
    zh: "请只使用[受支持的内容](models.md#what-is-read)，或把效果烘焙到贴图中。",
  },
};
