import { problemMakers } from "../../src/core/problem.ts";
import type { Catalogue } from "../../src/core/wording.ts";

interface BlockProblems {
  "unusable-number": { value: string; limit: number };
  "not-in-menu": { value: string; choices: string[] };
  "no-such-list": { name: string };
  internal: { detail: string };
}

export const { failure } = problemMakers<BlockProblems>();

export const blockMessages: Catalogue<BlockProblems> = {
  "unusable-number": {
    en: "{value} cannot be used here. Use a number between -{limit} and {limit}.",
    zh: "这里不能使用 {value}。请使用 -{limit} 到 {limit} 之间的数。",
  },
  "not-in-menu": {
    en: '"{value}" is not one of the choices. They are: {choices}.',
    zh: "“{value}”不是可选项。可选项有：{choices}。",
  },
  "no-such-list": {
    en: 'There is no list "{name}". Make it in the Variables category first.',
    zh: "没有名为“{name}”的列表。请先在“变量”分类中建立它。",
  },
  internal: {
    en: "Something unexpected went wrong ({detail}). Please report it, with your project.",
    zh: "发生了意外错误（{detail}）。请连同你的作品一起反馈。",
  },
};
