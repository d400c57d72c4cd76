import { problemMakers } from "../../src/core/problem.ts";
import type { Catalogue } from "../../src/core/wording.ts";

interface CoreProblems {
  "nothing-loaded": { name: string };
  "model-not-loaded": { name: string };
  "no-actors": { name: string; names: readonly string[] };
  "no-such-model": { name: string; names: readonly string[] };
  "no-such-actor": { name: string; names: readonly string[] };
  "no-own-actor": { sprite: string };
  "actor-has-no-model": { name: string };
  "no-such-clip": { name: string; clip: string; names: readonly string[] };
  "no-clips": { name: string };
  "nothing-playing": { name: string };
  "no-such-node": { name: string; node: string; names: readonly string[] };
  "not-a-matrix": { text: string };
  "bad-lens": { fov: number; near: number; far: number };
  "image-not-decoded": { image: string };
}

export const { failure, warning } = problemMakers<CoreProblems>();

export const coreMessages: Catalogue<CoreProblems> = {
  "nothing-loaded": {
    en: 'There is no "{name}", because no model is loaded. Use the "load model" block first.',
    zh: "没有“{name}”，因为还没有加载任何模型。请先使用“加载模型”积木。",
  },
  "model-not-loaded": {
    en: 'The model "{name}" could not be loaded.',
    zh: "模型“{name}”未能加载。",
  },
  "no-actors": {
    en: 'There is no actor "{name}". Create it first, from one of these models: {names}.',
    zh: "没有名为“{name}”的演员。请先用这些模型之一创建它：{names}。",
  },
  "no-such-model": {
    en: 'There is no model "{name}". These are loaded: {names}.',
    zh: "没有名为“{name}”的模型。已加载的有：{names}。",
  },
  "no-such-actor": {
    en: 'There is no actor "{name}". Create it first, or use one of these: {names}.',
    zh: "没有名为“{name}”的演员。请先创建它，或使用其中之一：{names}。",
  },
  "no-own-actor": {
    en: 'The sprite "{sprite}" has no actor of its own yet. Use "create actor _myself_" first.',
    zh: "角色“{sprite}”还没有自己的演员。请先创建名为 _myself_ 的演员。",
  },
  "actor-has-no-model": {
    en: '"{name}" is an empty actor, with no model. Use an actor that was created from a model.',
    zh: "“{name}”是没有模型的空演员。请使用由模型创建的演员。",
  },
  "no-such-clip": {
    en: '"{name}" has no animation "{clip}". It has: {names}.',
    zh: "“{name}”没有动画“{clip}”。它有：{names}。",
  },
  "no-clips": {
    en: '"{name}" has no animations. Export the model again with its animations, or borrow some from another model.',
    zh: "“{name}”没有任何动画。请带上动画重新导出模型，或从别的模型借用动画。",
  },
  "nothing-playing": {
    en: '"{name}" is not playing an animation. Use the "play animation" block first.',
    zh: "“{name}”没有在播放动画。请先使用“播放动画”积木。",
  },
  "no-such-node": {
    en: '"{name}" has no bone or node "{node}". It has: {names}.',
    zh: "“{name}”没有骨骼或节点“{node}”。它有：{names}。",
  },
  "not-a-matrix": {
    en: '"{text}" is not a matrix. Use 16 ordinary numbers, with commas between them and square brackets around them.',
    zh: "“{text}”不是矩阵。请使用 16 个普通的数，用逗号隔开，并放在方括号里。",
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
