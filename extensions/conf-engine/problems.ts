import { problemMakers } from "../../src/core/problem.ts";
import type { Catalogue } from "../../src/core/wording.ts";

interface Numbered {
  index: number;
  count: number;
}

export interface TextProblems {
  "not-16-numbers": { text: string };
}

export interface EngineProblems extends TextProblems {
  "no-model-at": Numbered;
  "last-load-failed": { index: number };
  "no-mesh-at": Numbered;
  "no-bone-at": Numbered;
  "no-clip-named": { clip: string; names: readonly string[] };
  "no-clips-in-model": { id: string };
}

export const { failure } = problemMakers<EngineProblems>();

export const textMessages: Catalogue<TextProblems> = {
  "not-16-numbers": {
    en: '"{text}" is not a matrix. Use 16 numbers, with commas between them and square brackets around them.',
    zh: "“{text}”不是矩阵。请使用 16 个数，用英文逗号隔开，并放在方括号里。",
  },
};

export const engineMessages: Catalogue<EngineProblems> = {
  ...textMessages,
  "no-model-at": {
    en: "There is no model number {index}. Models loaded: {count}. Their numbers start at 0.",
    zh: "没有 {index} 号模型。已加载 {count} 个模型，编号从 0 开始。",
  },
  "last-load-failed": {
    en: "There is no model number {index}, and the last load failed.",
    zh: "没有 {index} 号模型，上一次加载失败了。",
  },
  "no-mesh-at": {
    en: "There is no mesh number {index}. Meshes in this model: {count}. Their numbers start at 0.",
    zh: "没有 {index} 号网格。这个模型有 {count} 个网格，编号从 0 开始。",
  },
  "no-bone-at": {
    en: "There is no bone or node number {index}. This model has {count}. Their numbers start at 0.",
    zh: "没有 {index} 号骨骼或节点。这个模型有 {count} 个，编号从 0 开始。",
  },
  "no-clip-named": {
    typed: "clip",
    en: 'The model has no animation "{clip}". It has: {names}.',
    zh: "模型没有动画“{clip}”。它有：{names}。",
  },
  "no-clips-in-model": {
    en: 'The model "{id}" has no animations. Export it again with its animations.',
    zh: "模型“{id}”没有任何动画。请带上动画重新导出。",
  },
};
