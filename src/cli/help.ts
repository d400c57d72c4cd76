import type { Wording } from "../core/wording.ts";
import { MODEL_ONLY_ENDINGS } from "../formats/model-formats.ts";

/** What `rig3d --help` says of each command, argument and flag. */
export const HELP = {
  rig3d: {
    en: "Looks into 3D models, makes them smaller, and puts them into TurboWarp projects.",
    zh: "查看 3D 模型、压缩模型，并把模型放进 TurboWarp 作品。",
  },
  version: { en: "show the version", zh: "显示版本" },
  help: { en: "show help", zh: "显示帮助" },
  inspect: {
    en: "list what is in a model, and what would make it slow",
    zh: "列出模型的内容，以及会让它变慢的地方",
  },
  pack: {
    en: "apply a model's patch, and write a smaller .glb",
    zh: "应用模型的补丁，并写出更小的 .glb",
  },
  unpack: {
    en: "write a model as a folder of readable parts",
    zh: "把模型写成一个文件夹，里面是可读的各个部分",
  },
  new: { en: "make a project that plays a model", zh: "新建一个播放模型的作品" },
  add: { en: "store or replace a model in a project", zh: "在作品中存入或替换模型" },
  upgrade: {
    en: "put this version of the extensions into a project, in place of older ones",
    zh: "把作品中较旧的扩展换成当前版本",
  },
  serve: {
    en: "serve the extensions and a folder's models, which reload when saved",
    zh: "提供扩展和文件夹里的模型，模型保存后会自动重新加载",
  },
  model: {
    en: `a ${MODEL_ONLY_ENDINGS.join(", ")} or flat JSON file`,
    zh: `${MODEL_ONLY_ENDINGS.join("、")} 或扁平 JSON 文件`,
  },
  modelOrParts: {
    en: "a model file, or a folder made by unpack",
    zh: "模型文件，或由 unpack 生成的文件夹",
  },
  project: { en: "the .sb3 to change", zh: "要修改的 .sb3" },
  folder: {
    en: "where the models are (default: the current folder)",
    zh: "模型所在的文件夹（默认：当前文件夹）",
  },
  json: { en: "print JSON, for scripts", zh: "输出 JSON，供脚本使用" },
  packOutput: { en: "the .glb to write", zh: "要写出的 .glb" },
  unpackOutput: { en: "the folder to make", zh: "要创建的文件夹" },
  physics: {
    en: "include Rig3D Physics, and let the model walk and jump on a floor",
    zh: "带上 Rig3D 物理，让模型在地面上行走和跳跃",
  },
  newOutput: { en: "the .sb3 to write", zh: "要写出的 .sb3" },
  clip: {
    en: "keep only this animation; repeat to keep more",
    zh: "只保留这个动画；可重复使用以保留多个",
  },
  ktx2: {
    en: "write textures as KTX2, which takes less graphics memory (slow)",
    zh: "把贴图写成 KTX2，以占用更少的显存（较慢）",
  },
  noLevels: {
    en: "leave out the levels of detail, which makes the file smaller",
    zh: "不保存细节层次，让文件更小",
  },
  textureSize: {
    en: "shrink textures to at most this many pixels a side",
    zh: "把贴图的边长缩小到不超过这么多像素",
  },
  forcePatch: {
    en: "replace the stored patch even if it was edited in the project",
    zh: "即使保存的补丁在作品中被修改过，也替换它",
  },
  to: {
    en: "the stored character that gets an animation file's clips",
    zh: "由哪个已保存的人物得到动画文件中的动画",
  },
  force: { en: "replace the project if it exists", zh: "如果作品已存在，就覆盖它" },
  port: {
    en: "where to listen; 0 takes any free port (default: 8000)",
    zh: "监听的端口；0 表示任意空闲端口（默认：8000）",
  },
  allow: {
    en: "let the model use files from this folder too",
    zh: "也允许模型使用这个文件夹里的文件",
  },
} satisfies Record<string, Wording>;

/** By commander's own titles. */
export const HELP_TITLES: Record<string, Wording | undefined> = {
  "Usage:": { en: "Usage:", zh: "用法：" },
  "Arguments:": { en: "Arguments:", zh: "参数：" },
  "Options:": { en: "Options:", zh: "选项：" },
  "Commands:": { en: "Commands:", zh: "命令：" },
};
