import { readFile } from "node:fs/promises";
import { fileOf, putFiles, readStore, STORE_KEY } from "../../src/assets/store/store.ts";
import type { Sample } from "../../tools/sb3/source.ts";
import { ding, swish, thwack } from "../game/sounds.ts";
import { storedModels } from "../stored-models.ts";

const alarm = `<svg xmlns="http://www.w3.org/2000/svg" width="48" height="48">
<circle cx="24" cy="24" r="21" fill="#ffd43b" stroke="#7a4a00" stroke-width="4"/>
<path d="M24 12v14m0 9v1" stroke="#7a4a00" stroke-width="6" stroke-linecap="round"/></svg>`;

const FIREFLIES = "fireflies.particles.json";
const models = await storedModels("hero", "goblin", "sword", "gem", "rock", "tree");
const fireflies = fileOf(FIREFLIES, await readFile(new URL(FIREFLIES, import.meta.url)));

export default {
  title: { en: "Campfire", zh: "篝火" },
  description: {
    en: "Fire, smoke, magic, a sword's trail, sparks and dust, with a health bar and a name. Drag to walk round, and hear the gem move from ear to ear.",
    zh: "火焰、烟、魔法、剑光、火花和尘土，还有血条和名字。拖动鼠标绕着看，听宝石的声音从一只耳朵移到另一只。",
  },
  framerate: 60,
  highQualityPen: true,
  variables: { health: 100 },
  extensionStorage: { [STORE_KEY]: putFiles(readStore(models[STORE_KEY]), [fireflies]) },
  sprites: [
    {
      name: "Camp",
      visible: false,
      costumes: [{ name: "alarm", svg: alarm }],
      sounds: [ding, swish, thwack],
      scripts: new URL("camp.txt", import.meta.url),
    },
  ],
} satisfies Sample;
