import { fileOf, putFiles, readStore, STORE_KEY } from "../../src/assets/store/store.ts";
import type { Sample } from "../../tools/sb3/source.ts";
import { meadow } from "../backdrop.ts";
import { won } from "../game/sounds.ts";
import { buildAvatarFile } from "../models/avatar.ts";
import { buildModelFile } from "../models/index.ts";

const text = (name: string): URL => new URL(`${name}.txt`, import.meta.url);

const files = [
  fileOf("hero.glb", await buildModelFile("hero")),
  fileOf("avatar.vrm", await buildAvatarFile()),
];

export default {
  title: { en: "Feet and faces", zh: "双脚和表情" },
  description: {
    en: "The hero plants his feet on stairs and a slope. His friend watches, blinks, and sings when he reaches the top. Hold space to see him without planted feet.",
    zh: "英雄在楼梯和斜坡上把脚踩实。他的朋友看着他，会眨眼，还会在他登顶时唱歌。按住空格，看看双脚不贴地的样子。",
  },
  framerate: 60,
  highQualityPen: true,
  extensionStorage: { [STORE_KEY]: putFiles(readStore(undefined), files) },
  stage: { costumes: [meadow] },
  sprites: [
    { name: "Hero", scripts: text("hero") },
    { name: "Friend", scripts: text("friend"), sounds: [won] },
  ],
} satisfies Sample;
