import type { Sample, SpriteSource } from "../../tools/sb3/source.ts";
import { MODEL_NAMES } from "../models/index.ts";
import { storedModels } from "../stored-models.ts";
import * as art from "./costumes.ts";
import { ding, horn, jump, lost, ouch, swish, thwack, won } from "./sounds.ts";

const text = (name: string): URL => new URL(`${name}.txt`, import.meta.url);
const zeros = (...names: string[]): Record<string, number> =>
  Object.fromEntries(names.map((name) => [name, 0]));

/** A sprite that shows only during a game. */
const overlay = (sprite: SpriteSource, script: string): SpriteSource => ({
  ...sprite,
  visible: false,
  scripts: [text(script), text("only-in-play")],
});

export default {
  title: art.TITLE,
  description: {
    en: "A whole game in blocks. Arrows or WASD run, Shift walks, X swings the sword and space jumps. On a touch screen, drag to run.",
    zh: "完全用积木做成的游戏。方向键或 WASD 跑动，按住 Shift 走路，X 挥剑，空格跳跃。在触摸屏上，拖动手指即可跑动。",
  },
  featured: true,
  framerate: 60,
  highQualityPen: true,
  extensionStorage: await storedModels(...MODEL_NAMES),
  sprites: [
    {
      name: "Game",
      scripts: text("game"),
      costumes: art.banners,
      sounds: [horn, won, lost],
      visible: false,
    },
    { name: "World", scripts: text("world"), variables: zeros("planted", "part") },
    {
      name: "Hero",
      scripts: text("hero"),
      sounds: [swish, jump, ouch],
      variables: zeros("upward speed"),
    },
    {
      name: "Goblin",
      scripts: text("goblin"),
      costumes: [art.star],
      sounds: [thwack],
      visible: false,
      variables: zeros("life", "speed", "reach", "push"),
    },
    { name: "Pickup", scripts: text("pickup"), sounds: [ding], variables: zeros("gone at") },
    { name: "Pain", scripts: text("pain"), costumes: [art.redEdges], visible: false },
    overlay({ name: "Hearts", costumes: art.hearts, x: -165, y: 160 }, "hearts"),
    {
      name: "Score",
      scripts: text("score"),
      costumes: art.digits,
      visible: false,
      variables: zeros("place"),
    },
    overlay({ name: "Stick", costumes: [art.ring] }, "stick"),
    overlay({ name: "Knob", costumes: [art.knob], variables: zeros("step") }, "knob"),
    overlay({ name: "Sword button", costumes: [art.swordButton], x: 196, y: -104 }, "sword-button"),
    overlay({ name: "Jump button", costumes: [art.jumpButton], x: 144, y: -144 }, "jump-button"),
  ],
} satisfies Sample;
