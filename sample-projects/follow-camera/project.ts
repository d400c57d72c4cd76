import type { Sample } from "../../tools/sb3/source.ts";
import { storedModels } from "../stored-models.ts";

export default {
  title: { en: "Follow camera", zh: "跟随摄像机" },
  description: {
    en: "Run with the arrow keys and collect the gems, which are copies of a prefab. Drag to look around, and scroll or pinch to zoom.",
    zh: "用方向键奔跑并收集宝石，每颗宝石都是预制体的副本。拖动可环视，滚动或双指捏合可缩放。",
  },
  variables: {
    score: 0,
  },
  monitors: [{ name: "score", x: 5, y: 5 }],
  extensionStorage: await storedModels("hero", "sword", "gem"),
  sprites: [
    { name: "Hero", scripts: new URL("hero.txt", import.meta.url) },
    { name: "Gem", scripts: new URL("gem.txt", import.meta.url) },
  ],
} satisfies Sample;
