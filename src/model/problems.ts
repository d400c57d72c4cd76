import { problemMakers } from "../core/problem.ts";
import type { Catalogue } from "../core/wording.ts";

export interface ModelProblems {
  "names-made-unique": { names: string[] };
  "too-many-handles": { limit: number };
}

export const { failure, warning } = problemMakers<ModelProblems>();

export const modelMessages: Catalogue<ModelProblems> = {
  "names-made-unique": {
    en: "Some animations, bones or materials share a name with another part. Use these names in blocks: {names}.",
    zh: "有些动画、骨骼或材质与其他部分重名。在积木中请使用这些名称：{names}。",
  },
  "too-many-handles": {
    en: "The model has more than {limit} moving pieces. Join some of its meshes.",
    zh: "模型的可动部件超过了 {limit} 个。请合并一些网格。",
  },
};
