import { problemMakers } from "../core/problem.ts";
import type { Catalogue } from "../core/wording.ts";

export interface ModelProblems {
  "names-made-unique": { names: string[] };
  "too-many-handles": { limit: number };
}

export const { failure, warning } = problemMakers<ModelProblems>();

export const modelMessages: Catalogue<ModelProblems> = {
  "names-made-unique": {
    en: "Some names were missing or used twice. Use these instead: {names}.",
    zh: "有些名称缺失或重复。请改用这些名称：{names}。",
  },
  "too-many-handles": {
    en: "The model has more than {limit} moving pieces. Join some of its meshes.",
    zh: "模型的可动部件超过了 {limit} 个。请合并一些网格。",
  },
};
