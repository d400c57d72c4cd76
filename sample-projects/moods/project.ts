import type { Costume, Sample } from "../../tools/sb3/source.ts";
import { storedModels } from "../stored-models.ts";

/** A panorama: its left and right edges meet behind the camera. */
const planets: Costume = {
  name: "planets",
  svg: `<svg xmlns="http://www.w3.org/2000/svg" width="720" height="360">
  <linearGradient id="air" x2="0" y2="1">
    <stop stop-color="#2b2a78"/><stop offset="0.36" stop-color="#3f8fb8"/>
    <stop offset="0.5" stop-color="#b6f2d9"/><stop offset="0.56" stop-color="#5c9a70"/>
  </linearGradient>
  <rect width="720" height="360" fill="url(#air)"/>
  ${[60, 200, 330, 470, 610]
    .map(
      (x, at) =>
        `<circle cx="${x}" cy="${160 - (at % 2) * 8}" r="${11 - (at % 3) * 3}" fill="${at % 2 ? "#ffd9a0" : "#ffb3d1"}"/>`,
    )
    .join("")}
</svg>`,
};

export default {
  title: { en: "Moods", zh: "氛围" },
  description: {
    en: "One block sets the sky, the light and bloom. Keys 1 to 4 choose day, sunset, night or studio, and 5 makes a costume the sky. Drag to look around.",
    zh: "一块积木就能设置天空、光照和泛光。按 1 到 4 键选择白天、黄昏、夜晚或摄影棚，按 5 把造型变成天空。拖动可以环顾四周。",
  },
  framerate: 60,
  extensionStorage: await storedModels("hero", "tree", "gem"),
  sprites: [
    {
      name: "Scene",
      scripts: new URL("scene.txt", import.meta.url),
      costumes: [planets],
      visible: false,
    },
  ],
} satisfies Sample;
