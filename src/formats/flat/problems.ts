import { problemMakers } from "../../core/problem.ts";
import type { Catalogue, Wording } from "../../core/wording.ts";
import { ANY_IMAGE_TYPE } from "../images/image-types.ts";

/** `key` is a path into the file, such as `meshes[2].b_wt`. */
export interface FlatProblems {
  "flat-newer-version": { version: number; newest: number };
  "flat-not-object": { key: string };
  "flat-not-list": { key: string };
  "flat-not-text": { key: string };
  "flat-not-number": { key: string };
  "flat-not-boolean": { key: string };
  "flat-not-picture": { key: string };
  "flat-not-choice": { key: string; choices: readonly string[] };
  "flat-not-index": { key: string; value: number; least: number; most: number };
  "flat-wrong-length": { key: string; length: number; expected: number };
  "flat-wrong-multiple": { key: string; length: number; multiple: number };
  "flat-time-goes-back": { key: string };
  "flat-parent-loop": { key: string };
  "flat-bad-matrix": { key: string };
}

export const { failure } = problemMakers<FlatProblems>();

const damaged = (en: string, zh: string): Wording => ({
  en: `The JSON model is damaged: ${en}. Export it from Blender again.`,
  zh: `JSON 模型已损坏：${zh}。请从 Blender 重新导出。`,
});

export const flatMessages: Catalogue<FlatProblems> = {
  "flat-newer-version": {
    en: "The JSON model has version {version}, and this extension reads up to version {newest}. Update the extension.",
    zh: "JSON 模型的版本是 {version}，而此扩展最高只能读取版本 {newest}。请更新扩展。",
  },
  "flat-not-object": damaged(
    "{key} is missing or is not a JSON object",
    "{key} 缺失或不是 JSON 对象",
  ),
  "flat-not-list": damaged("{key} is missing or is not a list", "{key} 缺失或不是列表"),
  "flat-not-text": damaged("{key} should be text", "{key} 应该是文本"),
  "flat-not-number": damaged(
    "{key} is not a number, or is far too big",
    "{key} 不是数字，或者数值过大",
  ),
  "flat-not-boolean": damaged("{key} should be true or false", "{key} 应该是 true 或 false"),
  "flat-not-picture": damaged(
    `{key} is not a ${ANY_IMAGE_TYPE.en} picture in base64`,
    `{key} 不是 base64 格式的 ${ANY_IMAGE_TYPE.zh} 图片`,
  ),
  "flat-not-choice": damaged("{key} should be one of {choices}", "{key} 应该是 {choices} 之一"),
  "flat-not-index": damaged(
    "{key} is {value}, and should be a whole number from {least} to {most}",
    "{key} 是 {value}，应该是 {least} 到 {most} 之间的整数",
  ),
  "flat-wrong-length": damaged(
    "{key} has {length} items, and should have {expected}",
    "{key} 有 {length} 项，应该有 {expected} 项",
  ),
  "flat-wrong-multiple": damaged(
    "{key} has {length} items, and should have a multiple of {multiple}",
    "{key} 有 {length} 项，应该是 {multiple} 的倍数",
  ),
  "flat-time-goes-back": damaged("the time in {key} goes backwards", "{key} 中的时间倒退了"),
  "flat-parent-loop": damaged("{key} makes a bone its own ancestor", "{key} 让骨骼成了自己的祖先"),
  "flat-bad-matrix": damaged(
    "the matrix at {key} makes a bone flat or endlessly big",
    "{key} 处的矩阵把骨骼压扁了或变得无限大",
  ),
};
