import { problemMakers } from "../../../src/core/problem.ts";
import type { Catalogue } from "../../../src/core/wording.ts";

interface PaintProblems {
  "no-such-material": { name: string; material: string; names: readonly string[] };
  "no-such-picture": { picture: string; names: readonly string[] };
  "not-a-picture": { picture: string };
  "clip-is-not-made": { name: string; clip: string };
}

export const { failure } = problemMakers<PaintProblems>();

export const paintMessages: Catalogue<PaintProblems> = {
  "no-such-material": {
    en: '"{name}" has no material "{material}". Leave the name empty for all of them. It has: {names}.',
    zh: "“{name}”没有材质“{material}”。名称留空表示全部材质。它有：{names}。",
  },
  "no-such-picture": {
    en: 'There is no costume or stored image "{picture}". Use a web address, or one of these: {names}.',
    zh: "没有名为“{picture}”的造型或已存图片。请使用网址，或其中之一：{names}。",
  },
  "not-a-picture": {
    en: '"{picture}" is not a picture that can be used. Use a PNG, JPEG or WebP file, or a costume that is not empty.',
    zh: "“{picture}”不是可用的图片。请使用 PNG、JPEG、WebP 文件，或不是空白的造型。",
  },
  "clip-is-not-made": {
    en: '"{name}" already has an animation "{clip}" from a file. Choose a new name for yours.',
    zh: "“{name}”已经有来自文件的动画“{clip}”。请给你的动画取一个新名称。",
  },
};
