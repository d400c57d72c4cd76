import { problemMakers } from "../../src/core/problem.ts";
import type { Catalogue } from "../../src/core/wording.ts";

interface CoreProblems {
  "nothing-playing": { name: string };
  "bad-lens": { fov: number; near: number; far: number };
  "image-not-decoded": { image: string };
}

export const { failure, warning } = problemMakers<CoreProblems>();

export const coreMessages: Catalogue<CoreProblems> = {
  "nothing-playing": {
    en: '"{name}" is not playing an animation. Use the "play animation" block first.',
    zh: "“{name}”没有在播放动画。请先使用“播放动画”积木。",
  },
  "bad-lens": {
    en: "The camera cannot have view angle {fov}, near {near} and far {far}. The angle must be between 0 and 180, near above 0, and far above near.",
    zh: "摄像机不能设为视角 {fov}、近 {near}、远 {far}。视角须在 0 到 180 之间，“近”须大于 0，“远”须大于“近”。",
  },
  "image-not-decoded": {
    en: 'The texture "{image}" is damaged, so it is left out. Save it again as PNG or JPEG.',
    zh: "贴图“{image}”已损坏，因此被略过。请把它重新保存为 PNG 或 JPEG。",
  },
};
