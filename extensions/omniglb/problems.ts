import { type NoValues, problemMakers } from "../../src/core/problem.ts";
import type { Catalogue } from "../../src/core/wording.ts";

interface OmniProblems {
  "not-a-trs": { text: string };
  "no-model-text": NoValues;
  "not-a-model-source": { text: string };
}

export const { failure } = problemMakers<OmniProblems>();

export const omniMessages: Catalogue<OmniProblems> = {
  "not-a-trs": {
    en: '"{text}" is not a TRS. Use 10 numbers in square brackets: 3 for position, 4 for rotation and 3 for scale.',
    zh: "“{text}”不是 TRS。请使用放在方括号里的 10 个数：位置 3 个，旋转 4 个，缩放 3 个。",
  },
  // Rig3D's own sentence offers stored files, which OmniGLB does not have.
  "not-a-model-source": {
    en: '"{text}" is not a model. Give the data URL or the URL of a .glb file.',
    zh: "“{text}”不是模型。请填入 .glb 文件的 data URL 或网址。",
  },
  "no-model-text": {
    en: "There is nothing to load. Give the data URL or the URL of a .glb file.",
    zh: "没有可加载的内容。请填入 .glb 文件的 data URL 或网址。",
  },
};
