import { type NoValues, problemMakers } from "../../src/core/problem.ts";
import type { Catalogue } from "../../src/core/wording.ts";
import { flatMessages } from "../../src/formats/flat/problems.ts";
import { limitMessages } from "../../src/formats/limits.ts";
import { engineMessages } from "../conf-engine/problems.ts";

interface FlexProblems {
  "flat-text-broken": { detail: string };
  "not-flat-text": NoValues;
}

export const { failure } = problemMakers<FlexProblems>();

const flexMessages: Catalogue<FlexProblems> = {
  "flat-text-broken": {
    en: "The text of the model is broken or cut short ({detail}). Copy all of the exported .json file again.",
    zh: "模型的文本已损坏或不完整（{detail}）。请重新完整复制导出的 .json 文件。",
  },
  "not-flat-text": {
    en: "This is not the text of a .json file from the Blender exporter. For a .glb or .gltf file, use OmniGLB or Rig3D.",
    zh: "这不是 Blender 导出器生成的 .json 文件的文本。.glb 或 .gltf 文件请使用 OmniGLB 或 Rig3D。",
  },
};

export const messages: Catalogue = {
  ...engineMessages,
  ...limitMessages,
  ...flatMessages,
  ...flexMessages,
};
