import { problemMakers } from "../../src/core/problem.ts";
import type { Catalogue } from "../../src/core/wording.ts";

interface TurboWarpProblems {
  "turbowarp-changed": { feature: string; members: readonly string[] };
}

export const { failure } = problemMakers<TurboWarpProblems>();

export const turboWarpMessages: Catalogue<TurboWarpProblems> = {
  "turbowarp-changed": {
    en: '"{feature}" is turned off, because this version of TurboWarp has no {members}. Load the newest version of this extension. If that does not help, please report it.',
    zh: "“{feature}”已关闭，因为这个版本的 TurboWarp 没有 {members}。请加载此扩展的最新版本。如果仍然不行，请反馈。",
  },
};
