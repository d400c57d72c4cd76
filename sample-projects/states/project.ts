import { fileOf, putFiles, readStore, STORE_KEY } from "../../src/assets/store/store.ts";
import type { Sample } from "../../tools/sb3/source.ts";
import { meadow } from "../backdrop.ts";
import { seatedHero } from "./seated-hero.ts";

export default {
  title: { en: "States", zh: "状态" },
  description: {
    en: "Press 1 to sit, 2 to stand, 3 to walk, 4 to run and 5 to wave. The hero finds the way between them, and stands up before running.",
    zh: "按 1 坐下，2 站立，3 走路，4 跑步，5 挥手。英雄会自己找到状态之间的路线，跑步之前会先站起来。",
  },
  framerate: 60,
  highQualityPen: true,
  variables: { state: "", route: "" },
  monitors: [
    { name: "state", x: 5, y: 5 },
    { name: "route", x: 5, y: 32 },
  ],
  extensionStorage: {
    [STORE_KEY]: putFiles(readStore(undefined), [fileOf("hero.glb", await seatedHero())]),
  },
  stage: { costumes: [meadow] },
  sprites: [{ name: "Hero", scripts: new URL("hero.txt", import.meta.url) }],
} satisfies Sample;
