import { problemMakers } from "../../../src/core/problem.ts";
import type { Catalogue } from "../../../src/core/wording.ts";
import type { ArgumentProblems } from "../arguments/problems.ts";

interface PaintProblems {
  "clip-is-not-made": { name: string; clip: string };
}

export const { failure } = problemMakers<PaintProblems & ArgumentProblems>();

export const paintMessages: Catalogue<PaintProblems> = {
  "clip-is-not-made": {
    en: '"{name}" already has an animation "{clip}" from a file. Choose a new name for yours.',
    zh: "“{name}”已经有来自文件的动画“{clip}”。请给你的动画取一个新名称。",
  },
};
