import type { Sample } from "../../tools/sb3/source.ts";
import { storedModels } from "../stored-models.ts";

export default {
  title: { en: "Torches", zh: "火把" },
  description: {
    en: "Walk among 49 torches with the arrow keys, and click to look around. The sword is drawn on top, so it never sinks into a pillar.",
    zh: "用方向键在 49 支火把之间行走，点击后可环顾四周。剑显示在最前面，所以不会陷进柱子里。",
  },
  extensionStorage: await storedModels("goblin", "sword"),
  sprites: [
    { name: "Hall", scripts: new URL("hall.txt", import.meta.url) },
    { name: "Player", scripts: new URL("player.txt", import.meta.url) },
  ],
} satisfies Sample;
