import type { Sample } from "../../tools/sb3/source.ts";
import { meadow } from "../backdrop.ts";
import { storedModels } from "../stored-models.ts";

export default {
  title: { en: "Blends and layers", zh: "混合与动画层" },
  description: {
    en: "The slider blends standing, walking and running. Space attacks with the arms alone, and the goblin flinches at its marker. With C, he borrows the cheer of the hero.",
    zh: "拖动滑块，在站立、走路和跑步之间混合。按空格键只用上半身攻击，到达标记时哥布林会缩一下。按 C 键，哥布林会借用英雄的欢呼动画。",
  },
  framerate: 60,
  highQualityPen: true,
  variables: {
    speed: 1.2,
    hits: 0,
  },
  monitors: [
    { name: "speed", x: 5, y: 5, slider: { min: 0, max: 4 } },
    { name: "hits", x: 380, y: 5 },
  ],
  extensionStorage: await storedModels("hero", "goblin"),
  stage: { costumes: [meadow] },
  sprites: [{ name: "Hero", scripts: new URL("hero.txt", import.meta.url) }],
} satisfies Sample;
