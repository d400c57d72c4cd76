import type { Sample } from "../../tools/sb3/source.ts";
import { meadow } from "../backdrop.ts";
import { storedModels } from "../stored-models.ts";

export default {
  title: { en: "Reach and look", zh: "伸手与注视" },
  description: {
    en: "The mouse moves a gem. The hero watches it and reaches for it, on top of his animation. Hold the mouse button to make him smile.",
    zh: "用鼠标移动宝石。英雄一边播放动画，一边看着它并伸手去拿。按住鼠标，他就会微笑。",
  },
  framerate: 60,
  highQualityPen: true,
  extensionStorage: await storedModels("hero", "gem"),
  stage: { costumes: [meadow] },
  sprites: [{ name: "Hero", scripts: new URL("hero.txt", import.meta.url) }],
} satisfies Sample;
